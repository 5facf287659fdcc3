"""Fetching a base model, and recording exactly which one it was."""

import shutil
from pathlib import Path

from clauserank.core.errors import ClauseRankError
from clauserank.core.files import write_json
from clauserank.encoders.pretrained import UNWANTED, WANTED, BaseModel, OnnxBaseModel, locate

ORIGIN_FILE = "origin.json"


def fetch_model(model: BaseModel, target: Path) -> dict[str, str]:
    from huggingface_hub.utils import filter_repo_objects  # type: ignore[attr-defined]

    if isinstance(model, OnnxBaseModel):
        copies = {model.file: "model.onnx", "tokenizer.json": "tokenizer.json"}
        folder, origin = locate(model, list(copies))
    else:
        folder, origin = locate(model)
        names = (path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())
        copies = {name: name for name in filter_repo_objects(names, allow_patterns=WANTED, ignore_patterns=UNWANTED)}
        if not any(name.endswith(".safetensors") for name in copies):
            raise ClauseRankError(f"{model.name} has no safetensors weights, and pickled weights are not loaded")
    for name, copy in copies.items():
        (target / copy).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(folder / name, target / copy)
    write_json(target / ORIGIN_FILE, origin | {"licence": model.licence})
    return origin
