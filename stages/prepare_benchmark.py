"""Write one benchmark's test questions, passages and BM25 runs, which every system shares."""

from clauserank.data import mini
from clauserank.data.bm25 import retrieve
from clauserank.data.clause_types import ClauseTypes
from clauserank.data.splitting import SplitSettings, select_test, with_unanswered
from clauserank.data.tables import DOCUMENTS, EVIDENCE, QUESTIONS, LabelledSet
from clauserank.evaluation.benchmarks import PreparedBenchmark, write_runs
from clauserank.evaluation.passages import cut_and_judge
from clauserank.evaluation.settings import Benchmark
from clauserank.evaluation.slices import bm25_runs
from clauserank.pipeline.plan import Plan
from stages.common import DATA, Params, stage


@stage
def main(params: Params, name: str) -> None:
    benchmark = params.get(f"benchmarks.{name}", Benchmark)
    # DVC needs every declared output, and no selected recipe may read the source.
    test = LabelledSet(DOCUMENTS.frame([]), QUESTIONS.frame([]), EVIDENCE.frame([]))
    if Plan.read().tested[name]:
        labelled, size = LabelledSet.read(DATA / "labelled" / benchmark.source), benchmark.mini_questions_per_domain
        test = mini.select(labelled, size) if size else select_test(labelled, params.get("split", SplitSettings))
        if benchmark.measures_presence:
            test = with_unanswered(test, labelled)
    collection = cut_and_judge(test, benchmark.windows)
    PreparedBenchmark(collection, retrieve(collection, benchmark.depth)).write(DATA / "benchmarks" / name)
    write_runs(f"bm25/{name}", ((name, *run) for run in bm25_runs(collection, ClauseTypes(), benchmark.depth)))
