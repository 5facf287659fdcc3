"""Convert the base cross-encoder to ONNX, for `full`."""

import shutil
import tempfile
from pathlib import Path

from clauserank.families.reranker.scoring.int8 import export
from clauserank.families.reranker.scoring.model import load
from clauserank.families.reranker.settings import Encoder
from stages.common import MODELS, run


def main() -> None:
    base, target = MODELS / "reranker" / "base", MODELS / "full" / "parts" / "cross_encoder"
    target.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        model = load(base, Encoder(max_length=512, int8_on_cpu=True)).to("cpu")
        shutil.copyfile(export(model, Path(scratch)), target / "model.onnx")
    for name in ("tokenizer.json", "origin.json"):
        shutil.copyfile(base / name, target / name)


if __name__ == "__main__":
    run(main)
