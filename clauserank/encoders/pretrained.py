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


class Baseline(BaseModel):
    query_prompt: str
    # A cross-encoder for its best passages, which makes a second system.
    reranker: Pretrained | None = None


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

    folder, origin = locate(model)
    names = (path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())
    wanted = list(filter_repo_objects(names, allow_patterns=WANTED, ignore_patterns=UNWANTED))
    if not any(name.endswith(".safetensors") for name in wanted):
        raise ClauseRankError(f"{model.name} has no safetensors weights, and pickled weights are not loaded")
    for name in wanted:
        (target / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(folder / name, target / name)
    write_json(target / "origin.json", origin | {"licence": model.licence})
    return origin


def copy_origin(base: Path, target: Path) -> None:
    """What a release must say of the model that it was made from."""
    for file in [*base.glob("origin.json"), *base.glob("LICENSE*"), *base.glob("NOTICE*")]:
        shutil.copyfile(file, target / file.name)
