"""Search the benchmarks of `shipped`; or those of `full`, reworded too, and on clause types that it never saw."""

from functools import partial

from clauserank.core.files import read_json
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
from clauserank.ranking.questions import separate
from stages.common import DATA, MODELS, Params, stage

UNSEEN = {"": "unseen", "reworded": "unseen_reworded"}


@stage
def main(params: Params, system: str) -> None:
    clause_types, runs, refits = ClauseTypes(), [], MODELS / "full" / "refits"
    for name in Plan.read().benchmarks(system):
        benchmark = params.get(f"benchmarks.{name}", Benchmark)
        collection = PreparedBenchmark.read(DATA / "benchmarks" / name).collection
        search = partial(search_run, contracts=analyse_documents(collection.labelled), depth=benchmark.depth)
        if system == "shipped":
            runs.append((name, "", search(load_model(None).searcher, collection).assign(system=system)))
            continue
        encoder, slices = TextEncoder(MODELS / "full" / "encoder"), dict(conditions(collection, clause_types))
        is_mini = bool(benchmark.mini_questions_per_domain)
        searcher = Searcher(Model.load(refits / name if is_mini else MODELS / "full" / "tuned"), encoder)
        runs += [(name, condition, search(searcher, asked)) for condition, asked in slices.items()]

        types = {key: clause_types.of(separate(text).ask) for key, text in collection.question_text.items()}
        for fold, hidden in () if is_mini else read_json(refits / "hidden.json").items():
            searcher = Searcher(Model.load(refits / fold), encoder)
            for condition in UNSEEN.keys() & slices.keys():
                texts = {key: text for key, text in slices[condition].question_text.items() if types[key] in hidden}
                runs.append((name, UNSEEN[condition], search(searcher, collection.asked_as(texts))))
    write_runs(system, runs)
