"""Measure `full` on the validation questions of each benchmark's source, as labelled and reworded."""

import pandas as pd

from clauserank.core.files import write_json
from clauserank.data.clause_types import ClauseTypes
from clauserank.data.subsets import answered, of_sources
from clauserank.data.tables import RUN, LabelledSet
from clauserank.encoders.text_encoder import TextEncoder
from clauserank.evaluation.benchmarks import PreparedBenchmark
from clauserank.evaluation.passages import cut_and_judge
from clauserank.evaluation.runs import search_run
from clauserank.evaluation.settings import Benchmark
from clauserank.evaluation.slices import conditions
from clauserank.evaluation.summary import summarise_systems
from clauserank.index.searcher import Searcher
from clauserank.pipeline.plan import Plan
from clauserank.ranking.fit.labelled import analyse_documents
from clauserank.ranking.model import Model
from stages.common import DATA, METRICS, MODELS, Params, stage


@stage
def main(params: Params) -> None:
    encoder, figures = TextEncoder(MODELS / "full" / "encoder", texts_remembered=8192), {}
    searcher = Searcher(Model.load(MODELS / "full" / "tuned"), encoder)
    for name in Plan.read().benchmarks("full"):
        benchmark = params.get(f"benchmarks.{name}", Benchmark)
        split = of_sources(LabelledSet.read(DATA / "full" / "split" / "validation"), [benchmark.source])
        if benchmark.mini_questions_per_domain or split.evidence.empty:
            continue
        split = split if benchmark.measures_presence else answered(split)
        collection, contracts = cut_and_judge(split, benchmark.windows), analyse_documents(split)
        runs = [
            search_run(searcher, asked, contracts, benchmark.depth).assign(condition=condition)
            for condition, asked in conditions(collection, ClauseTypes(), "validation")
        ]
        results = PreparedBenchmark(collection, RUN.frame([])).measure(pd.concat(runs), benchmark.measures)
        slices = summarise_systems(results, benchmark.measures)["full"]
        figures[name] = {key: slices[key] for key in ("all", "lay", "reworded") if key in slices}
    clause_types = len(searcher.model.first_stage.types.sizes)
    write_json(METRICS / "full" / "training.json", {"clause_types": clause_types, "validation": figures})
