"""Measure `full` on the validation questions of its success benchmark's source, as labelled and reworded."""

from clauserank.core.files import figure, write_json
from clauserank.data.clause_types import ClauseTypes
from clauserank.data.tables import LabelledSet
from clauserank.encoders.text_encoder import TextEncoder
from clauserank.evaluation.measures import evaluate
from clauserank.evaluation.passages import cut_and_judge
from clauserank.evaluation.runs import search_run
from clauserank.evaluation.settings import Benchmark
from clauserank.evaluation.slices import conditions
from clauserank.index.searcher import Searcher
from clauserank.ranking.fit.labelled import analyse_documents
from clauserank.ranking.model import Model
from stages.common import DATA, METRICS, MODELS, Params, stage


@stage
def main(params: Params) -> None:
    figures = {}
    benchmark = params.get(f"benchmarks.{params.get('full.success.benchmark', str)}", Benchmark)
    searcher = Searcher(Model.load(MODELS / "full" / "tuned"), TextEncoder(MODELS / "full" / "encoder"))
    split = LabelledSet.read(DATA / "full" / "split" / "validation")
    split = split.without(split.documents.loc[split.documents["source"] != benchmark.source, "document_id"])
    collection, contracts = cut_and_judge(split, benchmark.windows), analyse_documents(split)
    answered = collection.asked_as({key: collection.question_text[key] for key in split.evidence["question_id"]})
    for condition, asked in conditions(answered, ClauseTypes(), "validation") if len(answered.questions) else []:
        results = evaluate(search_run(searcher, asked, contracts, benchmark.depth), asked, asked.questions, ["ndcg@10"])
        figures[f"{condition}_ndcg@10".lstrip("_")] = figure(results["value"].mean())
    clause_types = len(searcher.model.first_stage.types.sizes)
    write_json(METRICS / "full" / "training.json", {"clause_types": clause_types, "validation": figures})
