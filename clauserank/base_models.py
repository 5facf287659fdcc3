"""Fetching a base model, and recording exactly which one it was."""

import shutil
from pathlib import Path

from clauserank.core.errors import ClauseRankError
from clauserank.core.files import digest, write_json
from clauserank.core.settings import Settings

ORIGIN_FILE = "origin.json"
# No .bin or .pt files: they are pickles.
_WANTED = ["*.json", "*.txt", "*.model", "*.safetensors", "LICENSE*", "NOTICE*"]
_UNWANTED = ["onnx/*", "openvino/*", ".*"]


class BaseModel(Settings):
    name: str
    revision: str | None
    licence: str


def locate(model: BaseModel, files: list[str] | None = None) -> tuple[Path, dict[str, str]]:
    """A folder that holds the model, or the given files of it, and its name and resolved revision."""
    local = Path(model.name).expanduser()
    if local.is_dir():
        return local, {"name": local.resolve().name, "revision": f"local:{digest(local)}"}
    from huggingface_hub import snapshot_download

    try:
        ignored = None if files else _UNWANTED
        folder = Path(
            snapshot_download(
                model.name, revision=model.revision, allow_patterns=files or _WANTED, ignore_patterns=ignored
            )
        )
    except (OSError, ValueError) as error:
        raise ClauseRankError(
            f"{model.name} is not a folder, and https://huggingface.co/{model.name} "
            f"(revision {model.revision or 'main'}) cannot be downloaded: {error}"
        ) from error
    return folder, {"name": model.name, "revision": folder.name}


def fetch_model(model: BaseModel, target: Path) -> dict[str, str]:
    from huggingface_hub.utils import filter_repo_objects  # type: ignore[attr-defined]

    folder, origin = locate(model)
    names = (path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())
    wanted = list(filter_repo_objects(names, allow_patterns=_WANTED, ignore_patterns=_UNWANTED))
    if not any(name.endswith(".safetensors") for name in wanted):
        raise ClauseRankError(f"{model.name} has no safetensors weights, and pickled weights are not loaded")
    for name in wanted:
        (target / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(folder / name, target / name)
    write_json(target / ORIGIN_FILE, origin | {"licence": model.licence})
    return origin
