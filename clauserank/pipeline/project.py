"""Creating a pipeline project, and giving it a newer library."""

import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML

from clauserank.core.errors import ClauseRankError
from clauserank.core.files import write_text
from clauserank.core.settings import Params, read_yaml
from clauserank.pipeline import dvc_cli

_PACKAGE = Path(__file__).parent.parent
_SAMPLE = _PACKAGE / "sample"
# A wheel carries the project's files inside the package; a checkout has them beside it.
_TEMPLATE = _PACKAGE / "template" if (_PACKAGE / "template").is_dir() else _PACKAGE.parent
# `upgrade` replaces the first kind, and leaves the second to the user.
LIBRARY_FILES = ["clauserank", "stages", "dvc.yaml"]
USER_FILES = ["params.yaml", "climbs", "labels", "inputs/README.md"]
USER_FILES += [".gitignore", ".gitattributes", ".dvcignore", ".dvc/config"]
_SHIPPED = "clauserank/shipped"
_RUN_FILES = ["metrics", "dvc.lock"]
# Where users add readers and families of their own.
_EXTENSIONS = ("data/readers", "families")


def create_project(folder: Path, sample: bool) -> None:
    """A Git and DVC repository with its own copy of the library, so that DVC sees the code that runs."""
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise ClauseRankError(f"{folder} already exists; choose a new or empty folder")
    # It will hold contracts in several places, DVC's cache among them.
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    dvc_cli.run(folder, "git", "init", "--quiet")
    _copy_missing(folder)
    # Instead of `dvc init`, which would report its use before our config could turn that off.
    (folder / ".dvc" / ".gitignore").write_text("/config.local\n/tmp\n/cache\n")
    if sample:
        shutil.copytree(_SAMPLE / "contracts", folder / "inputs" / "contracts")
        set_params(folder / "params.yaml", read_yaml(_SAMPLE / "params.yaml"))
    # Git keeps only a pointer to each folder, which `dvc repro` updates when the contracts change.
    dvc_cli.run(folder, "dvc", "add", _SHIPPED, *["inputs/contracts"] * sample)


def _copy_missing(folder: Path) -> None:
    for name in LIBRARY_FILES + USER_FILES:
        source, target = _PACKAGE if name == "clauserank" else _TEMPLATE / name, folder / name
        target.parent.mkdir(exist_ok=True)
        if source.is_dir() and (name in LIBRARY_FILES or not target.exists()):
            left_out = shutil.ignore_patterns("__pycache__", "template", "sample", "shipped.dvc")
            shutil.copytree(source, target, ignore=left_out, dirs_exist_ok=True)
        elif not target.exists():
            shutil.copyfile(source, target)


def upgrade_project(folder: Path) -> str:
    """Returns why params.yaml had to be reset, if it had. Only committed files are replaced, so Git can undo it all."""
    library = folder / "clauserank"
    if not (library.is_dir() and (folder / "dvc.yaml").is_file()):
        raise ClauseRankError(f"{folder.resolve()} is not a project that `clauserank init` made")
    if library.samefile(_PACKAGE) or (library / "sample").exists():
        raise ClauseRankError(f"{folder.resolve()} is clauserank's own source; update it with Git")
    replaced = [*LIBRARY_FILES, *_RUN_FILES, "params.yaml", ".gitignore"]
    if edited := dvc_cli.run(folder, "git", "status", "--short", "--", *replaced):
        raise ClauseRankError(f"commit these first, so that the upgrade can lose nothing:\n{edited.rstrip()}")
    params, faults = Params(folder / "params.yaml"), ""
    added = [path for name in _EXTENSIONS for path in (library / name).glob("[!_]*")]
    kept = [f":!{path.relative_to(folder)}" for path in added if not (_PACKAGE / path.relative_to(library)).exists()]
    dvc_cli.run(folder, "git", "rm", "-rq", "--", *LIBRARY_FILES, *kept)
    shutil.rmtree(folder / _SHIPPED, ignore_errors=True)
    _copy_missing(folder)
    dvc_cli.run(folder, "git", "reset", "--quiet", "--", *LIBRARY_FILES, f":!{_SHIPPED}/")
    # The user's lines stay, as they may guard contracts. `/inputs/*` hides the pointers there from DVC.
    lines = [line for root in (_TEMPLATE, folder) for line in (root / ".gitignore").read_text("utf-8").splitlines()]
    write_text(folder / ".gitignore", "".join(f"{line}\n" for line in dict.fromkeys(lines) if line != "/inputs/*"))
    try:
        dvc_cli.run(folder, "python", "-m", "stages.check")
    except ClauseRankError as error:
        if " in params.yaml:" not in str(error):
            raise
        # The last run had stages and figures that no later one would replace.
        dvc_cli.run(folder, "git", "rm", "-rq", "--ignore-unmatch", "--", *_RUN_FILES)
        shutil.copyfile(_TEMPLATE / "params.yaml", params.file)
        if "contracts" in params.values.get("sources", {}):
            set_params(Path(params.file), read_yaml(_SAMPLE / "params.yaml"))
        faults = str(error).partition("error: ")[2]
    dvc_cli.run(folder, "dvc", "add", _SHIPPED)
    return faults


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
