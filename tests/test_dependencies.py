"""Which stages an edit reaches. Each depends on a digest of the code that it imports."""

import ast
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from dvc.repo import Repo

from clauserank.core.code_digest import SourceTree
from clauserank.core.files import folder_digests, write_text
from clauserank.pipeline.plan import write_digests
from tests.data import ROOT

with Repo(str(ROOT)) as repository:
    STAGES = {
        stage.addressing: (stage.cmd.split(), [Path(dependency.def_path) for dependency in stage.deps])
        for stage in repository.index.stages
    }
TRAINING = {"train@reranker", "train@colbert", "train@colbert_small", "teach@colbert_small"}
TRAINING |= (FULL := {"export_encoder", "train_full", "refit_full"})


def digests(project):
    write_digests(project, ["reranker", "colbert", "colbert_small"], project / "data/code")
    return folder_digests(project / "data/code")


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    project = tmp_path_factory.mktemp("source")
    for name in ("clauserank", "stages"):
        shutil.copytree(ROOT / name, project / name, ignore=shutil.ignore_patterns("__pycache__", "shipped", "sample"))
    return project, digests(project)


def reached(source, edits):
    """The stages whose code changes when each file is rewritten by its function."""
    project, before = source
    originals = {project / name: (project / name).read_text(encoding="utf-8") for name in edits}
    for (file, text), edit in zip(originals.items(), edits.values(), strict=True):
        write_text(file, edit(text))
    changed = {Path("data/code", name) for name, _ in digests(project).items() - before.items()}
    for file, text in originals.items():
        write_text(file, text)
    return {name for name, (_, dependencies) in STAGES.items() if changed.intersection(dependencies)}


def add_code(text):
    return f"{text}\nADDED = 1\n"


def test_comments_docstrings_and_layout_reach_no_stage(source):
    def rewrite(text):
        return f"# A comment.\n{ast.unparse(ast.parse(text))}".replace('"""', '"""Reworded. ', 1)

    assert reached(source, {file.relative_to(source[0]): rewrite for file in source[0].rglob("*.py")}) == set()


def test_an_edit_to_search_or_to_a_report_retrains_nothing(source):
    patterns = ["index/*.py", "output/*.py", "evaluation/report/*.py", "api.py", "cli.py"]
    files = [file.relative_to(ROOT) for pattern in patterns for file in (ROOT / "clauserank").glob(pattern)]
    stages = reached(source, dict.fromkeys(files, add_code))
    assert {"score_full", "report"} <= stages
    assert not stages & TRAINING


@pytest.mark.parametrize(
    ("file", "retrained"),
    [
        ("core/workers.py", FULL),
        ("ranking/features/shape.py", {"train_full", "refit_full"}),
        ("families/colbert/training.py", {"train@colbert", "train@colbert_small"}),
        ("families/colbert_small/training.py", {"train@colbert_small"}),
        ("training/optimiser.py", {"train@colbert", "train@colbert_small", "train@reranker"}),
        ("core/errors.py", TRAINING),
    ],
)
def test_an_edit_retrains_what_imports_it(source, file, retrained):
    assert reached(source, {f"clauserank/{file}": add_code}) & TRAINING == retrained


def test_a_reader_is_a_dependency_although_it_is_imported_by_name(source):
    assert "validate_spans" in reached(source, {"clauserank/data/readers/cuad.py": add_code})


def test_the_digest_covers_all_that_python_imports():
    script = "import sys, stages.score_full; print(*(m.__file__ for n, m in sys.modules.items() if 'clauserank' in n))"
    files = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True).stdout.split()
    assert len(files) > 30
    assert {Path(file).relative_to(ROOT) for file in files} <= SourceTree(ROOT).imported_files("stages.score_full")


def test_a_digest_is_the_same_on_every_python(tmp_path):
    write_text(
        tmp_path / "stages/a.py", "class A:\n    def f(self, x: int = 0, *y) -> str:\n        return f'{x:>{y}}é'\n"
    )
    assert SourceTree(tmp_path).digest("stages.a") == "f77fcf50dbf12a9a7ca945c101ea0dae"


@pytest.mark.parametrize("stage", sorted(STAGES.keys() - {"check"}))
def test_each_stage_depends_on_its_own_digest_and_on_no_module(stage):
    command, dependencies = STAGES[stage]
    [digest] = [path.name for path in dependencies if path.parent == Path("data/code")]
    assert digest in (script := command[2].removeprefix("stages."), f"{script}@{stage.partition('@')[2]}")
    assert not any(path.suffix == ".py" for path in dependencies)


@pytest.mark.parametrize("stage", sorted(TRAINING))
def test_training_depends_on_no_test_label(stage):
    inputs = [path for path in STAGES[stage][1] if path.parts[0] in ("data", "labels") and path.parts[1:2] != ("code",)]
    assert inputs
    assert {path.stem for path in inputs} <= {
        "train",
        "validation",
        "passages",
        "examples",
        "mined",
        "clause_types",
        "kept_out",
    }


def test_the_library_imports_neither_dvc_nor_the_stages():
    texts = (file.read_text(encoding="utf-8") for file in (ROOT / "clauserank").rglob("*.py"))
    packages = {name for text in texts for name in re.findall(r"^ *(?:from|import) (\w+)", text, re.MULTILINE)}
    assert "pandas" in packages
    assert not packages & {"dvc", "stages", "pickle"}
