"""Write one benchmark's figures: a file for each system."""

from clauserank.core.files import write_json
from clauserank.core.settings import Params
from clauserank.core.tables import RESULTS
from clauserank.evaluation.summary import Benchmark, summarise_systems
from stages.common import DATA, METRICS, run
from stages.full_results import with_full


def main(name: str) -> None:
    params = Params()
    benchmark = params.get(f"benchmarks.{name}", Benchmark)
    results, slices = RESULTS.read(DATA / benchmark.family / "results" / f"{name}.parquet"), None
    if params.get("full.data.benchmark", str) == name:
        results, slices = with_full(results)
    if results.empty:
        # DVC needs every declared output, and the recipe may leave a benchmark out.
        write_json(METRICS / name / "not_measured.json", {"questions": 0})
    for system, figures in summarise_systems(results, benchmark.measures, slices).items():
        write_json(METRICS / name / f"{system}.json", {"test": figures})


if __name__ == "__main__":
    run(main)
