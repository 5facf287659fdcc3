"""Test the model that ships with clauserank, as a baseline for a project's own."""

from clauserank.core.settings import Params
from clauserank.core.tables import RESULTS
from clauserank.evaluation.summary import Benchmark
from clauserank.full.fitting.cases import read_cases
from clauserank.full.settings import DataSettings
from clauserank.full.testing.slices import answerable, measure, search
from clauserank.searching.models import load_model
from stages.common import run
from stages.full_inputs import benchmark_collection
from stages.full_results import FOLDER


def main() -> None:
    params, results = Params(), RESULTS.frame([])
    if params.get("full.compare_with_shipped", bool):
        data = params.get("full.data", DataSettings)
        collection = benchmark_collection(data, "test")
        cases = answerable(read_cases(collection.labelled), collection)
        measures = params.get(f"benchmarks.{data.benchmark}", Benchmark).measures
        results = measure(search(load_model(None).searcher, cases), collection, measures).assign(system="shipped")
    RESULTS.write(results, FOLDER / "shipped.parquet")


if __name__ == "__main__":
    run(main)
