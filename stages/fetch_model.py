"""Fetch a family's base model, or the encoder of `full`."""

from clauserank.core.files import write_json
from clauserank.encoders.pretrained import BaseModel, OnnxBaseModel, fetch_model
from stages.common import METRICS, MODELS, Params, stage


@stage
def main(params: Params, system: str) -> None:
    if system == "full":
        origin = fetch_model(params.get("full.encoder", OnnxBaseModel), MODELS / "full" / "encoder")
    else:
        origin = fetch_model(params.recipe(system, "model", BaseModel), MODELS / system / "base")
    write_json(METRICS / system / "base_model.json", origin)
