"""DVC hashes only what dvc.yaml declares, so the declarations must cover the imports."""

import ast
from functools import cache
from pathlib import Path

import pytest
from dvc.repo import Repo

from tests.data import ROOT

with Repo(str(ROOT)) as repository:
    STAGES = {
        stage.addressing: (stage.cmd.split(), [Path(dependency.def_path) for dependency in stage.deps])
        for stage in repository.index.stages
    }


def files_of(module):
    """The project's files that importing the module executes."""
    parts = module.split(".")
    stems = [Path(*parts[:length]) for length in range(1, len(parts) + 1)]
    candidates = [file for stem in stems for file in (stem.with_suffix(".py"), stem / "__init__.py")]
    return {file for file in candidates if (ROOT / file).is_file()}


@cache
def named_modules(file, family):
    return list(_named_modules(file, family))


def _named_modules(file, family):
    """Imports anywhere in the file, and module names built with an f-string."""
    tree = ast.parse((ROOT / file).read_text())
    tree.body = [node for node in tree.body if not ast.unparse(node).startswith("if TYPE_CHECKING")]
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.JoinedStr):
            name = "".join(part.value if isinstance(part, ast.Constant) else "*" for part in node.values)
            if name.startswith("clauserank.families."):
                yield name.replace("*", family)
            elif name.startswith("clauserank."):
                found = ROOT.glob(name.replace(".", "/") + ".py")
                yield from (".".join(path.relative_to(ROOT).with_suffix("").parts) for path in found)


def imported_files(module, family):
    seen, waiting = set(), files_of(module)
    while waiting:
        seen.add(file := waiting.pop())
        waiting |= {found for name in named_modules(file, family) for found in files_of(name)} - seen
    return seen


@pytest.mark.parametrize("stage", sorted(STAGES))
def test_every_imported_module_is_a_dependency(stage):
    command, dependencies = STAGES[stage]
    # The baselines share a module with the families, and never ask it for one. The ablation asks for both.
    families = {"score_baselines": ["none"], "ablate_full": ["reranker", "colbert"]}
    name, _, family = stage.partition("@")
    files = set().union(*(imported_files(command[2], own) for own in families.get(name, [family])))
    assert Path("clauserank/core/errors.py") in files
    assert [file for file in files if not any(file.is_relative_to(path) for path in dependencies)] == []


@pytest.mark.parametrize("stage", [name for name in sorted(STAGES) if name.startswith(("train", "mine"))])
def test_training_reads_nothing_of_the_test_set(stage):
    data = [path for path in STAGES[stage][1] if path.parts[0] == "data"]
    assert data
    assert {path.stem for path in data} <= {"train", "validation", "examples"}


def test_the_library_imports_neither_dvc_nor_the_stages():
    files = [file.relative_to(ROOT) for file in (ROOT / "clauserank").rglob("*.py")]
    packages = {name.partition(".")[0] for file in files for name in named_modules(file, "")}
    assert "pandas" in packages
    assert not packages & {"dvc", "stages", "pickle"}
