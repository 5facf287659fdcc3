"""Fetch a family's base model."""

from clauserank.core.files import write_json
from clauserank.core.settings import Params
from clauserank.encoders.pretrained import BaseModel
from clauserank.pipeline.base_models import fetch_model
from stages.common import METRICS, MODELS, run


def main(family: str) -> None:
    origin = fetch_model(Params().recipe(family, "model", BaseModel), MODELS / family / "base")
    write_json(METRICS / family / "base_model.json", origin)


if __name__ == "__main__":
    run(main)
