"""Search each benchmark of `full`: with the questions as labelled, reworded, and on clause types that it never saw."""

from clauserank.core.files import read_json
from clauserank.core.settings import Params
from clauserank.data.clause_types import ClauseTypes
from clauserank.encoders.text_encoder import TextEncoder
from clauserank.evaluation.benchmarks import PreparedBenchmark, write_runs
from clauserank.evaluation.runs import search_run
from clauserank.evaluation.settings import Benchmark
from clauserank.evaluation.slices import conditions
from clauserank.index.searcher import Searcher
from clauserank.pipeline.plan import Plan
from clauserank.ranking.fit.labelled import analyse_documents
from clauserank.ranking.model import Model
from clauserank.ranking.questions import separate
from stages.common import DATA, MODELS, run

UNSEEN = {"": "unseen", "reworded": "unseen_reworded"}


def main() -> None:
    params, clause_types, runs, refits = Params(), ClauseTypes(), [], MODELS / "full" / "refits"
    encoder = TextEncoder(MODELS / "full" / "encoder")
    for name in Plan.read().benchmarks("full"):
        benchmark = params.get(f"benchmarks.{name}", Benchmark)
        is_mini = bool(benchmark.mini_questions_per_domain)
        collection = PreparedBenchmark.read(DATA / "benchmarks" / name).collection
        contracts, slices = analyse_documents(collection.labelled), dict(conditions(collection, clause_types))
        searcher = Searcher(Model.load(refits / name if is_mini else MODELS / "full" / "tuned"), encoder)
        runs += [(name, key, search_run(searcher, asked, contracts, benchmark.depth)) for key, asked in slices.items()]

        types = {key: clause_types.of(separate(text).ask) for key, text in collection.question_text.items()}
        for fold, hidden in () if is_mini else read_json(refits / "hidden.json").items():
            searcher = Searcher(Model.load(refits / fold), encoder)
            for condition in UNSEEN.keys() & slices.keys():
                texts = {key: text for key, text in slices[condition].question_text.items() if types[key] in hidden}
                scored = search_run(searcher, collection.asked_as(texts), contracts, benchmark.depth)
                runs.append((name, UNSEEN[condition], scored))
    write_runs("full", runs)


if __name__ == "__main__":
    run(main)
