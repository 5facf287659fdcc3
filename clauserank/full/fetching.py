"""Fetching the sentence encoder of `full`, which is published as an ONNX file."""

import shutil
from pathlib import Path

from clauserank.base_models import ORIGIN_FILE, BaseModel, locate
from clauserank.core.errors import ClauseRankError
from clauserank.core.files import write_json


class OnnxBaseModel(BaseModel):
    file: str


def fetch_encoder(model: OnnxBaseModel, target: Path) -> dict[str, str]:
    files = {model.file: "model.onnx", "tokenizer.json": "tokenizer.json"}
    folder, origin = locate(model, list(files))
    write_json(target / ORIGIN_FILE, origin | {"licence": model.licence})
    for name, copy in files.items():
        if not (folder / name).is_file():
            raise ClauseRankError(f"{model.name} has no file {name}")
        shutil.copyfile(folder / name, target / copy)
    return origin
