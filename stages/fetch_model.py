"""Fetch a family's base model."""

from clauserank.core.files import write_json
from clauserank.encoders.pretrained import BaseModel, fetch_model
from stages.common import METRICS, MODELS, Params, stage


@stage
def main(params: Params, family: str) -> None:
    origin = fetch_model(params.recipe(family, "model", BaseModel), MODELS / family / "base")
    write_json(METRICS / family / "base_model.json", origin)
