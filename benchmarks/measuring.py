"""Timing a process, with the peak memory of all that it starts."""

import json
import os
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import psutil

BIN = Path(sys.executable).parent
# CI=true stops OpenVINO's telemetry.
_ENVIRONMENT = {"PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}", "CI": "true", "HF_HUB_DISABLE_TELEMETRY": "1"}


class Run(NamedTuple):
    seconds: float
    gigabytes: float
    result: Any

    def part(self, timed: dict[str, Any]) -> "Run":
        """Work that the process timed itself."""
        return Run(timed["seconds"], self.gigabytes, timed["value"])


class Row(NamedTuple):
    job: str
    input: str
    ours: Run
    peer_name: str = ""
    peer: Run | None = None
    quality: str = ""


def measured(*command: Any, folder: Path | None = None, expected_status: int = 0) -> Run:
    """The result is what the command printed; if it is expected to fail, what it printed as an error."""
    start, peak, done = time.perf_counter(), 0, threading.Event()
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    process = psutil.Popen(
        [str(part) for part in command], cwd=folder, env=os.environ | _ENVIRONMENT, text=True, **pipes
    )

    def watch() -> None:
        nonlocal peak
        while not done.wait(0.1 if time.perf_counter() - start < 10 else 0.5):
            with suppress(psutil.Error):
                peak = max(peak, sum(own.memory_info().rss for own in [process, *process.children(recursive=True)]))

    threading.Thread(target=watch, daemon=True).start()
    printed, errors = process.communicate()
    done.set()
    if process.returncode != expected_status:
        sys.exit(f"{' '.join(map(str, command))} ended with status {process.returncode}:\n{errors[-4000:]}")
    return Run(time.perf_counter() - start, peak / 1e9, errors if expected_status else printed)


def side(name: str, python: str | Path = sys.executable, **task: Any) -> Run:
    """Run a function of benchmarks/sides, named as `module.function`."""
    module, function = name.split(".")
    with tempfile.TemporaryDirectory() as folder:
        given, found = Path(folder, "task.json"), Path(folder, "result.json")
        given.write_text(json.dumps(task, default=str))
        run = measured(python, "-m", f"benchmarks.sides.{module}", function, given, found)
        return run._replace(result=json.loads(found.read_bytes()))
