"""Search the benchmarks that list `shipped` with the model in the package, as a baseline for a project's own."""

from clauserank.core.settings import Params
from clauserank.evaluation.benchmarks import PreparedBenchmark, write_runs
from clauserank.evaluation.runs import search_run
from clauserank.evaluation.settings import Benchmark
from clauserank.index.models import load_model
from clauserank.pipeline.plan import Plan
from clauserank.ranking.fit.labelled import analyse_documents
from stages.common import DATA, run


def main() -> None:
    runs = []
    for name in Plan.read().benchmarks("shipped"):
        collection = PreparedBenchmark.read(DATA / "benchmarks" / name).collection
        depth, contracts = Params().get(f"benchmarks.{name}", Benchmark).depth, analyse_documents(collection.labelled)
        scored = search_run(load_model(None).searcher, collection, contracts, depth)
        runs.append((name, "", scored.assign(system="shipped")))
    write_runs("shipped", runs)


if __name__ == "__main__":
    run(main)
