"""Pretrained models as params.yaml names them: finding them, and copying one with a record of which it was."""

import shutil
from collections.abc import Sequence
from pathlib import Path

from clauserank.core.errors import ClauseRankError
from clauserank.core.files import digest, write_json
from clauserank.core.hub import download
from clauserank.core.settings import Settings

# No .bin or .pt files: they are pickles.
WANTED = ["*.json", "*.txt", "*.model", "*.safetensors", "LICENSE*", "NOTICE*"]
UNWANTED = ["onnx/*", "openvino/*", ".*"]


class Pretrained(Settings):
    name: str
    revision: str | None


class BaseModel(Pretrained):
    licence: str


class OnnxBaseModel(BaseModel):
    file: str


class Baseline(BaseModel):
    query_prompt: str


def locate(model: Pretrained, files: Sequence[str] = ()) -> tuple[Path, dict[str, str]]:
    """A folder that holds the model, or the given files of it, and its name and resolved revision."""
    if (folder := Path(model.name).expanduser()).is_dir():
        origin = {"name": folder.resolve().name, "revision": f"local:{digest(folder)}"}
    else:
        patterns = {} if files else {"allow_patterns": WANTED, "ignore_patterns": UNWANTED}
        folder = download(model.name, model.revision, files, **patterns)
        origin = {"name": model.name, "revision": folder.name}
    if missing := [name for name in files if not (folder / name).is_file()]:
        raise ClauseRankError(f"{model.name} has no file {missing[0]}")
    return folder, origin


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
    write_json(target / "origin.json", origin | {"licence": model.licence})
    return origin
