"""Pretrained models as params.yaml names them: a folder, or a repository on the Hub."""

from collections.abc import Sequence
from pathlib import Path

from clauserank.core.errors import ClauseRankError
from clauserank.core.files import digest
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
