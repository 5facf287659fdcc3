"""Test the confidence of `full`, on the clause types that have labels of absence."""

from clauserank.core.files import write_csv, write_json
from clauserank.data.clause_types import ClauseTypes
from clauserank.data.tables import LabelledSet
from clauserank.encoders.text_encoder import TextEncoder
from clauserank.evaluation.presence import confidences, reliability, summarise_presence
from clauserank.evaluation.slices import rewording
from clauserank.index.searcher import Searcher
from clauserank.ranking.fit.labelled import read_questions
from clauserank.ranking.model import Model
from stages.common import DATA, METRICS, MODELS, Params, stage


@stage
def main(params: Params) -> None:
    searcher = Searcher(Model.load(MODELS / "full" / "tuned"), TextEncoder(MODELS / "full" / "encoder"))
    questions = read_questions(LabelledSet.read(DATA / "full" / "split" / "test"), clause_types := ClauseTypes())
    lacking = {item.clause_type for item in questions if not len(item.evidence)}
    original, texts = [item for item in questions if item.clause_type in lacking], clause_types.rewordings("test")
    reworded = [item._replace(ask=rewording(item.question_id, item.clause_type, texts)) for item in original]
    tables = {"original": confidences(searcher, original)}
    tables["reworded"] = confidences(searcher, [item for item in reworded if item.ask])
    summaries = {name: summarise_presence(table) for name, table in tables.items()}
    write_json(METRICS / "full" / "presence.json", {"test": summaries})
    write_csv(METRICS / "full" / "reliability.csv", reliability(tables["original"]))
