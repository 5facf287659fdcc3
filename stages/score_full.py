"""Search the benchmarks of `shipped`; or those of `full`, reworded too."""

from clauserank.data.clause_types import ClauseTypes
from clauserank.encoders.text_encoder import TextEncoder
from clauserank.evaluation.benchmarks import PreparedBenchmark, write_runs
from clauserank.evaluation.runs import search_run
from clauserank.evaluation.settings import Benchmark
from clauserank.evaluation.slices import conditions
from clauserank.index.models import load_model
from clauserank.index.searcher import Searcher
from clauserank.pipeline.plan import Plan
from clauserank.ranking.fit.labelled import analyse_documents
from clauserank.ranking.model import Model
from stages.common import DATA, MODELS, Params, stage


@stage
def main(params: Params, system: str) -> None:
    runs, models = [], MODELS / "full"
    for name in Plan.read().benchmarks(system):
        benchmark = params.get(f"benchmarks.{name}", Benchmark)
        collection = PreparedBenchmark.read(DATA / "benchmarks" / name).collection
        if system == "shipped":
            searcher, slices = load_model(None).searcher, {"": collection}
        else:
            folder = models / "refits" / name if benchmark.mini_questions_per_domain else models / "tuned"
            searcher = Searcher(Model.load(folder), TextEncoder(models / "encoder", texts_remembered=8192))
            slices = dict(conditions(collection, ClauseTypes()))
        contracts = analyse_documents(collection.labelled)
        for condition, asked in slices.items():
            runs.append(
                (name, condition, search_run(searcher, asked, contracts, benchmark.depth).assign(system=system))
            )
    write_runs(system, runs)
