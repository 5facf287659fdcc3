"""Fit `full`, on all of its training contracts or without those of each mini benchmark."""

from clauserank.core.files import read_json, write_json
from clauserank.data.clause_types import ClauseTypes
from clauserank.data.tables import LabelledSet
from clauserank.encoders.text_encoder import TextEncoder
from clauserank.ranking.fit.experts import Experts
from clauserank.ranking.fit.labelled import read_questions
from clauserank.ranking.fit.model import Wordings, fit_model
from clauserank.ranking.fit.settings import FitSettings
from stages.common import DATA, MODELS, Params, stage


@stage
def main(params: Params, output: str) -> None:
    """`output` is `tuned` for the model itself, or `refits` for those that mini benchmarks test."""
    clause_types, settings, folder = ClauseTypes(), params.get("full.fit", FitSettings), MODELS / "full" / output
    encoder, general = TextEncoder(MODELS / "full" / "encoder"), params.get("full.general_sources", list[str])
    wordings = Wordings(clause_types.rewordings("train"), clause_types.off_topic("train"))
    splits = [LabelledSet.read(DATA / "full" / "split" / name) for name in ("train", "validation")]
    fits = {"": []} if output == "tuned" else read_json(DATA / "full" / "split" / "kept_out.json")
    for name, kept_out in fits.items():
        training, held_out = (read_questions(split.without(kept_out), clause_types, general) for split in splits)
        experts = Experts(training, clause_types, settings.first_stage)
        fit_model(training, held_out, experts, wordings, encoder, settings).save(folder / name)
    if output == "refits":
        # DVC needs the folder, even if no benchmark does.
        write_json(folder / "benchmarks.json", list(fits))
