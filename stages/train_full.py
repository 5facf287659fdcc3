"""Fit `full`."""

from clauserank.core.settings import Params
from clauserank.data.clause_types import ClauseTypes
from clauserank.data.tables import LabelledSet
from clauserank.encoders.text_encoder import TextEncoder
from clauserank.ranking.fit.experts import Experts
from clauserank.ranking.fit.labelled import read_questions
from clauserank.ranking.fit.model import fit_model
from clauserank.ranking.fit.settings import FitSettings
from stages.common import DATA, MODELS, run


def main() -> None:
    settings, clause_types = Params().get("full.fit", FitSettings), ClauseTypes()
    training, held_out = (
        read_questions(LabelledSet.read(DATA / "full" / "split" / name), clause_types)
        for name in ("train", "validation")
    )
    experts, encoder = Experts(training, clause_types, settings.first_stage), TextEncoder(MODELS / "full" / "encoder")
    model = fit_model(training, held_out, experts, clause_types.rewordings("train"), encoder, settings)
    model.save(MODELS / "full" / "tuned")


if __name__ == "__main__":
    run(main)
