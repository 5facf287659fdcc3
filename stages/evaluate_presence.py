"""Test the confidence of `full`: on clause types that have labels of absence, on general questions, and on nonsense."""

import pandas as pd

from clauserank.core.files import write_csv, write_json
from clauserank.data.clause_types import ClauseTypes
from clauserank.data.tables import LabelledSet
from clauserank.encoders.text_encoder import TextEncoder
from clauserank.evaluation.calibration import confidences, off_topic, reliability, summarise_presence
from clauserank.evaluation.slices import rewording
from clauserank.index.searcher import Searcher
from clauserank.ranking.fit.labelled import read_questions
from clauserank.ranking.model import Model
from stages.common import DATA, METRICS, MODELS, Params, stage


@stage
def main(params: Params) -> None:
    encoder = TextEncoder(MODELS / "full" / "encoder", texts_remembered=8192)
    searcher, clause_types = Searcher(Model.load(MODELS / "full" / "tuned"), encoder), ClauseTypes()
    test, sources = LabelledSet.read(DATA / "full" / "split" / "test"), params.get("full.general_sources", list[str])
    questions, texts = read_questions(test, clause_types, sources), clause_types.rewordings("test")
    general = [item for item in questions if not item.clause_type]
    lacking = {item.clause_type for item in questions if item.clause_type and not len(item.evidence)}
    original = [item for item in questions if item.clause_type in lacking]
    reworded = [item._replace(ask=rewording(item.question_id, item.clause_type, texts)) for item in original]
    slices = {"original": original, "reworded": [item for item in reworded if item.ask], "general": general}
    slices["off_topic"] = off_topic(clause_types.off_topic("test"), general or questions)
    tables = {name: confidences(searcher, asked) for name, asked in slices.items()}
    summaries = {name: summarise_presence(table) for name, table in tables.items()}
    write_json(METRICS / "full" / "presence.json", {"test": summaries})
    write_csv(METRICS / "full" / "reliability.csv", reliability(pd.concat([tables["original"], tables["general"]])))
