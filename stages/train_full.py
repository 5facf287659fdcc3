"""Fit `full`, on all of its training contracts or without those of a mini benchmark, or without some clause types."""

import random

from clauserank.core.files import read_json, write_json
from clauserank.data.clause_types import ClauseTypes
from clauserank.data.tables import LabelledSet
from clauserank.encoders.text_encoder import TextEncoder
from clauserank.ranking.fit.experts import Experts
from clauserank.ranking.fit.labelled import read_questions
from clauserank.ranking.fit.model import fit_model
from clauserank.ranking.fit.settings import FitSettings, UnseenSettings
from stages.common import DATA, MODELS, Params, stage


@stage
def main(params: Params, output: str) -> None:
    """`output` is `tuned` for the model itself, or `refits` for those that tests need."""
    clause_types, settings, folder = ClauseTypes(), params.get("full.fit", FitSettings), MODELS / "full" / output
    shared = clause_types.rewordings("train"), TextEncoder(MODELS / "full" / "encoder"), settings
    splits = [LabelledSet.read(DATA / "full" / "split" / name) for name in ("train", "validation")]
    training, held_out = (read_questions(split, clause_types) for split in splits)
    experts, folds = Experts(training, clause_types, settings.first_stage), {}
    if output == "tuned":
        return fit_model(training, held_out, experts, *shared).save(folder)

    unseen = params.get("full.unseen", UnseenSettings)
    shuffled = random.Random(unseen.seed).sample(experts.types, len(experts.types))
    for fold in range(min(unseen.folds, len(shuffled))):
        hidden = shuffled[fold :: unseen.folds]
        rest = [[item for item in questions if item.clause_type not in hidden] for questions in (training, held_out)]
        if all(any(len(item.evidence) for item in questions) for questions in rest):
            fit_model(rest[0], rest[1], experts, *shared).save(folder / f"unseen-{fold}")
            folds[f"unseen-{fold}"] = hidden
        else:
            print("Too few clause types to hide these and still fit, so the unseen slices leave them out.")
    for name, kept_out in read_json(DATA / "full" / "split" / "kept_out.json").items():
        training, held_out = (read_questions(split.without(kept_out), clause_types) for split in splits)
        experts = Experts(training, clause_types, settings.first_stage)
        fit_model(training, held_out, experts, *shared).save(folder / name)
    return write_json(folder / "hidden.json", folds)
