"""A project that `init` made, on its own labels."""

import csv
import shutil
from pathlib import Path

import pytest

from clauserank import ClauseRankError, Contracts, build_index
from clauserank.core.files import digest, read_json, write_text
from clauserank.core.settings import Params
from clauserank.pipeline.project import create_project, set_params, upgrade_project
from clauserank.pipeline.results import describe_results
from clauserank.ranking.model import Model
from tests.data import CONTRACTS, FORMAT_1, ROOT, folder_files
from tests.projects import commit, run, run_graph, shell, stages_run, use_tiny_models

MARKER = "zyxquorvath"
MARKUP = "<script>alert(1)</script>"


@pytest.fixture(scope="module")
def own_project(tmp_path_factory, tiny_models):
    """A new project's whole run, with a marker in every file name and contract, and some labels of absence."""
    project = tmp_path_factory.mktemp("own")
    create_project(project, sample=True)
    use_tiny_models(project, tiny_models)
    folder = project / "inputs" / "contracts"
    for file in list((folder / "documents").iterdir()):
        file.with_name(f"{MARKER} {file.name}").write_text(file.read_text().replace("\n\n", f" {MARKER} {MARKUP}\n\n"))
        file.unlink()
    header, *labels = csv.reader((folder / "labels.csv").read_text().splitlines())
    asked = {(name, question) for name, question, _ in labels}
    common = ["Can a party terminate for convenience?", "How long is my data kept?"]
    labels += [[name, question, ""] for name in CONTRACTS for question in common if (name, question) not in asked]
    with (folder / "labels.csv").open("w", newline="") as file:
        csv.writer(file).writerows([header, *([f"{MARKER} {name}", *rest] for name, *rest in labels)])
    set_params(
        project / "params.yaml", {"reranker.cpu.encoder.int8_on_cpu": False, "full.encoder": str(FORMAT_1 / "release")}
    )
    run_graph(project, {})
    return project


def test_nothing_of_the_contracts_reaches_git_or_a_release(own_project):
    tracked = shell(own_project, "git", "ls-files", "-z", "--others", "--exclude-standard").stdout.split("\0")[:-1]
    files = {name: (own_project / name).read_bytes() for name in tracked}
    for name in ("reranker", "colbert", "full"):
        files |= {
            f"{name}/{key}": data for key, data in folder_files(own_project / "models" / name / "release").items()
        }
    assert not any(name.startswith("clauserank/shipped/") for name in tracked)
    assert {"metrics/contracts/full.json", "full/full.safetensors", "colbert/README.md"} <= files.keys()
    assert [name for name, data in files.items() if MARKER in name or MARKER.encode() in data.lower()] == []


def test_the_report_shows_misses_and_keeps_markup_as_text(own_project):
    page = (own_project / "reports" / "report.html").read_text()
    assert MARKER in page
    assert "&lt;script&gt;" in page
    assert "<script" not in page
    assert "http" not in page.replace("http-equiv", "")
    assert "may be chance" in page


def test_a_release_of_full_is_searched_and_stated_absence_is_used(own_project):
    contracts = Contracts(own_project / "inputs/contracts/documents", model=own_project / "models/full/release")
    hits = contracts.search("How long is my data kept?", top_k=4)
    assert [hit.text for hit in hits] == [contracts.text(hit.document)[hit.start : hit.end] for hit in hits]
    assert read_json(own_project / "metrics/full/absent.json")["train"]["clause_types"] == 2


@pytest.fixture
def copy(own_project, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(own_project, tmp_path / "copy"))


@pytest.mark.usefixtures("online")
def test_a_colbert_release_is_searched_with_the_shipped_models_index(own_project, folder):
    index, release = build_index(folder).path, own_project / "models/colbert/release"
    shipped, own = (Contracts(index, model).search("Who feeds the goats?") for model in (None, release))
    assert [hit.score for hit in shipped] != [hit.score for hit in own]
    with pytest.raises(ClauseRankError, match="give a release of `full`"):
        Contracts(folder, own_project / "models/reranker/release")


def test_only_the_training_rewordings_can_change_the_model(copy):
    def trained():
        run("train_full tuned")
        return digest(Path("models/full/tuned"))

    write_text(
        Path("labels/clause_types.yaml"), "warranty: {about: a, aliases: {contracts: ['What warranty is given?']}}"
    )
    for split in ("train", "validation", "test"):
        write_text(Path(f"labels/rewordings/{split}.yaml"), f"warranty: [a {split} wording]")
    before = trained()
    for split in ("validation", "test"):
        write_text(Path(f"labels/rewordings/{split}.yaml"), "warranty: [what do they promise]")
    assert trained() == before
    write_text(Path("labels/rewordings/train.yaml"), "warranty: [what do they promise]")
    assert trained() != before
    with pytest.raises(ClauseRankError, match=r"test\.yaml: 'what do they promise' is in train\.yaml too"):
        run("check")


def test_full_fits_on_a_subset_of_features_when_no_question_recurs(copy):
    changes = {"experts.min_documents": 99, "ranker.without": ["shape", "match.phrases"]}
    set_params(Path("params.yaml"), {f"full.fit.first_stage.{key}": value for key, value in changes.items()})
    run("train_full tuned", "train_full refits", "validate_full", "score_full full")
    assert read_json(Path("metrics/full/training.json"))["clause_types"] == 0
    assert read_json(Path("metrics/full/training.json"))["validation"]["contracts"]["all"]["ndcg@10"] > 0.3
    assert len(Model.load(Path("models/full/tuned")).first_stage.ranker.features) == 81 - 10 - 1


def test_full_is_released_without_any_family(copy):
    for name in ("data", "models", "metrics"):
        shutil.rmtree(name)
    run_graph(Path(), {}, "publish_full")
    assert [folder.name for folder in Path("models").iterdir()] == ["full"]
    assert Path("models/full/release/full.safetensors").is_file()
    assert "missing or out of date" in next(describe_results(Path()))


def test_results_never_show_a_table_that_is_older_than_a_release(copy):
    assert "| full " in next(describe_results(Path()))
    set_params(Path("params.yaml"), {"full.fit.first_stage.ranker.trees": 1})
    run("train_full tuned", "score_full full", "publish_full")
    note, *_, verdict = describe_results(Path())
    assert "out of date" in note
    assert f"full {read_json(Path('metrics/full/verdict.json'))['systems']['full']:.4f}" in verdict


def test_slips_in_the_labels_folder_are_named(copy, capsys):
    write_text(Path("labels/clause_types.yaml"), "cap: {about: a, aliases: {contracts: [Is there a kap]}}")
    run("split_full")
    assert "no question of contracts is worded 'Is there a kap'" in capsys.readouterr().out
    with pytest.raises(ClauseRankError, match="governing_law is not the name of a clause type"):
        run("check")
    write_text(Path("labels/rewordings/mine.yaml"), "cap: [a]")
    with pytest.raises(ClauseRankError, match=r"mine\.yaml would not be read"):
        run("check")
    write_text(Path("labels/clause_types.yaml"), "cap: 1\ncap: 2")
    with pytest.raises(ClauseRankError, match=r"clause_types\.yaml, line 2: found duplicate key \"cap\"[^\n]*$"):
        run("check")


def test_dvc_sees_the_contracts_of_a_new_project(tmp_path):
    create_project(project := tmp_path / "project", sample=True)
    shell(project, "dvc", "remote", "add", "--default", "store", str(tmp_path / "store"))
    commit(project)
    assert stages_run(shell(project, "dvc", "exp", "run", "--temp", "fetch")) == ["check", "fetch"]

    write_text(project / "inputs/contracts/documents/new.txt", "A new contract.")
    shell(project, "dvc", "repro", "fetch")
    shell(project, "dvc", "push")
    commit(project)
    shell(tmp_path, "git", "clone", "project", "clone")
    for name in ("inputs/contracts", "clauserank/shipped"):
        assert not (tmp_path / "clone" / name).exists()
        shell(tmp_path / "clone", "dvc", "pull", f"{name}.dvc")
        assert folder_files(tmp_path / "clone" / name) == folder_files(project / name)


def test_an_upgrade_replaces_the_library_and_keeps_what_is_the_users(tmp_path):
    create_project(tmp_path, sample=True)
    shutil.rmtree(tmp_path / "labels")
    shutil.copyfile(FORMAT_1 / "params.yaml", tmp_path / "params.yaml")
    write_text(tmp_path / "metrics/full/intervals.csv", "Of a stage that is gone.")
    files = {"clauserank/full/old.py": "", "clauserank/api.py": "", "clauserank/data/readers/ours.py": "OURS = 1"}
    for name, text in (files | {".gitignore": "/inputs/*\n!/inputs/*.dvc\n/drafts\n__pycache__/\n"}).items():
        write_text(tmp_path / name, text)
    with pytest.raises(ClauseRankError, match="commit these first"):
        upgrade_project(tmp_path)

    commit(tmp_path)
    assert "gpu_workload: unknown key" in upgrade_project(tmp_path)
    assert not (tmp_path / "clauserank/full").exists()
    assert not (tmp_path / "metrics").exists()
    assert (tmp_path / "clauserank/api.py").read_bytes() == (ROOT / "clauserank/api.py").read_bytes()
    assert (tmp_path / "clauserank/data/readers/ours.py").read_text() == "OURS = 1"
    assert Params(tmp_path / "params.yaml").values["full"]["data"]["sources"] == ["contracts"]
    assert {"/drafts", "/inputs/?*", "/inputs/*"} - set((tmp_path / ".gitignore").read_text().split()) == {"/inputs/*"}

    set_params(tmp_path / "params.yaml", {"split.seed": 7})
    commit(tmp_path)
    assert upgrade_project(tmp_path) == ""
    assert shell(tmp_path, "git", "status", "--short", "--untracked-files=no").stdout == ""
