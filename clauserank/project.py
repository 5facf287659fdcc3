"""Creating a pipeline project."""

import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML

from clauserank import dvc_cli
from clauserank.core.errors import ClauseRankError
from clauserank.core.settings import read_yaml

_PACKAGE = Path(__file__).parent
# A wheel carries the project's files inside the package; a checkout has them beside it.
_TEMPLATE = _PACKAGE / "template" if (_PACKAGE / "template").is_dir() else _PACKAGE.parent
TEMPLATE_FILES = (
    "dvc.yaml",
    "params.yaml",
    "stages",
    "climbs",
    "wordings",
    "inputs/README.md",
    ".gitignore",
    ".gitattributes",
    ".dvcignore",
    ".dvc/config",
)


def create_project(folder: Path, sample: bool) -> None:
    """A Git and DVC repository with its own copy of the library, so that DVC sees the code that runs."""
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise ClauseRankError(f"{folder} already exists; choose a new or empty folder")
    folder.mkdir(parents=True, exist_ok=True)
    dvc_cli.run(folder, "git", "init", "--quiet")
    for name in TEMPLATE_FILES:
        _copy(_TEMPLATE / name, folder / name)
    _copy(_PACKAGE, folder / "clauserank", "template", "sample")
    # Instead of `dvc init`, which would report its use before our config could turn that off.
    (folder / ".dvc" / ".gitignore").write_text("/config.local\n/tmp\n/cache\n")
    if sample:
        _copy(_PACKAGE / "sample" / "contracts", folder / "inputs" / "contracts")
        # Git keeps only a pointer to the folder, which `dvc repro` updates when the contracts change.
        dvc_cli.run(folder, "dvc", "add", "inputs/contracts")
        set_params(folder / "params.yaml", read_yaml(_PACKAGE / "sample" / "params.yaml"))


def set_params(file: Path, changes: Mapping[str, Any]) -> None:
    """Set dotted keys in a params.yaml, keeping its comments."""
    yaml = YAML()
    yaml.width = 200
    values = yaml.load(file)
    for key, value in changes.items():
        *parents, name = key.split(".")
        section = values
        for parent in parents:
            section = section.get(parent)
            if not isinstance(section, dict):
                raise ClauseRankError(f"{file} has no section {parent!r}, which {key} needs")
        section[name] = value
    yaml.dump(values, file)


def _copy(source: Path, target: Path, *left_out: str) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    if source.is_dir():
        shutil.copytree(source, target, ignore=shutil.ignore_patterns("__pycache__", *left_out))
    else:
        shutil.copyfile(source, target)
