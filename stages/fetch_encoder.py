"""Fetch the sentence encoder of `full`."""

from clauserank.core.files import write_json
from clauserank.core.settings import Params
from clauserank.encoders.pretrained import OnnxBaseModel
from clauserank.pipeline.base_models import fetch_model
from stages.common import METRICS, MODELS, run


def main() -> None:
    origin = fetch_model(Params().get("full.encoder", OnnxBaseModel), MODELS / "full" / "encoder")
    write_json(METRICS / "full" / "base_model.json", origin)


if __name__ == "__main__":
    run(main)
