"""Encode a family's training texts with the tuned model of its teacher."""

import torch

from clauserank.data.tables import Collection
from clauserank.families.colbert.scoring import load
from clauserank.families.colbert.settings import Encoder
from clauserank.families.colbert_small.teacher import teach
from clauserank.training.schedule import TrainingSet
from stages.common import DATA, MODELS, Params, stage


@stage
def main(params: Params, family: str, teacher: str) -> None:
    encoder = params.recipe(family, "encoder", Encoder)
    model = load(MODELS / teacher / "tuned", encoder)
    data = TrainingSet(Collection.read(DATA / family / "passages" / "train"), DATA / family / "examples")
    with torch.no_grad():
        teach(model, data, encoder.int8_on_cpu)
