"""`python -m benchmarks [JOB ...]` prints a table of times. Without a name it runs all but the slow jobs."""

import os
import platform
import sys
import tempfile
from pathlib import Path

from benchmarks import against_peers, at_scale, reading
from benchmarks.measuring import Row
from clauserank.core.workers import cores
from clauserank.training import devices

JOBS = {
    job.__name__: job
    for job in (
        *(against_peers.search, against_peers.pairs, against_peers.training, against_peers.colbert),
        *(against_peers.preparing, at_scale.index, at_scale.labels, at_scale.limits),
        *(reading.reading, reading.ocr, at_scale.repro),
    )
}
SLOW = ("ocr", "repro")
COLUMNS = ("Job", "Input", "Peer", "Time, ours / peer", "Ratio", "Peak GB", "Quality")


def _time(seconds: float) -> str:
    if seconds < 0.5:
        return f"{seconds * 1000:.{int(seconds < 0.01)}f} ms"
    return f"{seconds:.{int(seconds < 100)}f} s" if seconds < 1000 else f"{seconds / 60:.0f} min"


def _cells(row: Row) -> list[str]:
    runs = [row.ours, row.peer] if row.peer else [row.ours]
    ratio = f"{row.peer.seconds / row.ours.seconds:.3g}" if row.peer else ""
    times, memory = " / ".join(_time(run.seconds) for run in runs), " / ".join(f"{run.gigabytes:.1f}" for run in runs)
    return [row.job, row.input, row.peer_name, times, ratio, memory, row.quality]


def main(names: list[str]) -> None:
    if unknown := set(names) - JOBS.keys():
        sys.exit(f"there is no job {', '.join(unknown)}; choose from {', '.join(JOBS)}")
    if not (names and set(names) <= {"reading", *SLOW}) and not Path(against_peers.COLBERT).is_dir():
        sys.exit("the benchmarks use the pipeline's data and models; run `make repro` or `dvc pull` first")
    device = f"{devices.device()} in {devices.precision()}"
    print(f"{platform.machine()}, {cores()} cores, {device}, load {os.getloadavg()[0]:.1f}\n")
    print(f"| {' | '.join(COLUMNS)} |\n{'|---' * len(COLUMNS)}|")
    for name in names or [name for name in JOBS if name not in SLOW]:
        with tempfile.TemporaryDirectory() as scratch:
            for row in JOBS[name](Path(scratch)):
                print(f"| {' | '.join(_cells(row))} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
