"""Write one benchmark's test questions, passages and BM25 candidates, which every system shares."""

from clauserank.core.settings import Params
from clauserank.data import mini
from clauserank.data.bm25 import retrieve
from clauserank.data.splitting import SplitSettings, select_test
from clauserank.data.tables import DOCUMENTS, EVIDENCE, QUESTIONS, LabelledSet
from clauserank.evaluation.benchmarks import PreparedBenchmark, cut_and_judge
from clauserank.evaluation.settings import Benchmark
from clauserank.pipeline.plan import Plan
from stages.common import DATA, run


def main(name: str) -> None:
    params = Params()
    benchmark = params.get(f"benchmarks.{name}", Benchmark)
    # DVC needs every declared output, and no selected recipe may read the source.
    test = LabelledSet(DOCUMENTS.frame([]), QUESTIONS.frame([]), EVIDENCE.frame([]))
    if Plan.read().tested[name]:
        labelled, size = LabelledSet.read(DATA / "labelled" / benchmark.source), benchmark.mini_questions_per_domain
        test = mini.select(labelled, size) if size else select_test(labelled, params.get("split", SplitSettings))
    collection = cut_and_judge(test, benchmark.windows)
    PreparedBenchmark(collection, retrieve(collection, benchmark.depth)).write(DATA / "benchmarks" / name)


if __name__ == "__main__":
    run(main)
