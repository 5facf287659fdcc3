"""The real graph under real DVC, on tiny models."""

import shutil

import pytest

from clauserank import Contracts
from clauserank.core.files import folder_digests, read_json, write_text
from clauserank.core.settings import Params
from clauserank.pipeline.project import set_params
from tests.data import SAMPLE, folder_files
from tests.fake_hub import fake_hub
from tests.projects import commit, make_project, run_graph, shell, stages_run

AFTER_TRAINING = {
    family: {"check", f"train@{family}", f"score_tuned@{family}", f"publish@{family}"}
    for family in ("reranker", "colbert")
}


@pytest.fixture(scope="module")
def built(tmp_path_factory, tiny_models):
    """A finished run. It is made in this process, which is quicker; test_kills.py shows that DVC's is the same."""
    root = tmp_path_factory.mktemp("graph")
    project, environment = make_project(root, tiny_models)
    run_graph(project, environment)
    shell(project, "dvc", "commit", "--force")
    commit(project)
    return root


@pytest.fixture
def project(built, tmp_path, monkeypatch):
    """A copy of the finished run, for each test to change."""
    monkeypatch.setenv("CLAUSERANK_MIRROR", "../mirror")
    return shutil.copytree(built, tmp_path / "copy") / "project"


def append(file, line):
    write_text(file, f"{file.read_text()}\n{line}\n")


def test_a_second_repro_runs_nothing_and_a_comment_only_the_check(project):
    assert stages_run(shell(project, "dvc", "repro")) == []
    append(project / "clauserank/core/errors.py", "# A comment.")
    assert stages_run(shell(project, "dvc", "repro")) == ["check"]
    printed = shell(project, "clauserank", "results").stdout
    assert all(system in printed for system in ("bm25", "reranker_tuned", "colbert_tuned", "minilm", "Passed"))
    assert read_json(project / "metrics/mleb/not_measured.json") == {"questions": 0}


def test_every_system_is_measured_on_the_contract_questions(project):
    figures = {file.stem: read_json(file)["test"] for file in (project / "metrics/contract_questions").iterdir()}
    assert {"bm25", "minilm", "minilm_reranked", "colbert_tuned", "colbert_small_tuned", "full"} <= figures.keys()
    assert {"all", "lay", "lawyer", "kind0", "kind1"} == figures["full"].keys()
    assert {"hit@1", "presence_auroc", "absent_called_absent"} <= figures["full"]["all"].keys()
    assert "absent_called_absent" not in figures["bm25"]["all"]
    contracts = Contracts(SAMPLE / "documents", project / "models/full/release")
    assert len(contracts.search("Who feeds the goats?")) == 5


def test_a_new_learning_rate_reruns_only_what_follows_training(project):
    done = shell(project, "dvc", "exp", "run", "-S", "reranker.cpu.train.learning_rate=3e-2")
    evaluated = {f"evaluate@{name}" for name in Params(project / "params.yaml").values["benchmarks"]}
    assert set(stages_run(done)) == AFTER_TRAINING["reranker"] | evaluated | {"report"}

    table = shell(project, "dvc", "metrics", "diff", "--md").stdout.strip().splitlines()
    assert any("reranker_tuned.json" in row and "test.all.ndcg@10" in row for row in table)
    assert len(table) <= 30

    shell(project, "dvc", "plots", "diff")
    assert "metrics/reranker/curve.csv" in (project / "dvc_plots/index.html").read_text()


def test_a_temporary_colbert_experiment_leaves_the_reranker_and_the_workspace_alone(project):
    before = folder_digests(project / "metrics")
    # The edit makes the fetch run again, so it must find the mirror from the temporary copy.
    append(project / "clauserank/data/fetching.py", "ADDED = 1")
    changes = ["-S", "colbert.cpu.train.learning_rate=3e-2"]
    done = shell(
        project, "dvc", "exp", "run", "--temp", "--name", "trial", *changes, "publish@colbert", "publish@reranker"
    )
    assert set(stages_run(done)) == {"fetch"} | AFTER_TRAINING["colbert"]
    assert folder_digests(project / "metrics") == before
    assert "colbert/verdict.json" in shell(project, "dvc", "metrics", "diff", "HEAD", "trial").stdout


def test_a_bad_parameter_stops_the_first_stage(project):
    set_params(project / "params.yaml", {"colbert.cpu.train.epoch": 3, "reranker.cpu.chunk.tokens": 200})
    done = shell(project, "dvc", "repro", check=False)
    assert done.returncode != 0
    assert stages_run(done) == ["check"]
    assert "colbert.cpu.train.epoch: unknown key" in done.stderr


def test_push_and_pull_restore_the_model_in_a_clone(project):
    shell(project, "dvc", "remote", "add", "--default", "store", str(project.parent / "store"))
    shell(project, "git", "commit", "--all", "--message", "Add a remote")
    shell(project, "dvc", "push")
    shell(project.parent, "git", "clone", "project", "clone")
    clone = project.parent / "clone"
    assert not (clone / "models").exists()
    shell(clone, "dvc", "pull")
    assert folder_digests(clone / "models") == folder_digests(project / "models")
    assert (clone / "models/reranker/release/model.safetensors").is_file()


def test_upload_is_private_and_refuses_what_is_stale(project):
    with fake_hub() as hub:
        environment = {"HF_ENDPOINT": hub.url, "HF_TOKEN": "test", "HF_HUB_OFFLINE": "0", "HF_HUB_DISABLE_XET": "1"}

        def push(*arguments):
            return shell(project, "clauserank", "push", *arguments, check=False, **environment)

        release = project / "models/reranker/release"
        append(project / "clauserank/index/searcher.py", "ADDED = 1")
        assert push("team/new").returncode == 0
        assert hub.repositories["team/new"] == {"private": True, "files": folder_files(release)}

        hub.repositories["team/open"] = {"private": False, "files": {"old.bin": b""}}
        assert "team/open is public" in push("team/open").stderr
        assert hub.repositories["team/open"]["files"] == {"old.bin": b""}
        assert push("team/open", "--public").returncode == 0
        assert hub.repositories["team/open"]["files"] == folder_files(release)

        hub.refuse_commits = True
        assert "can be run again" in push("team/full").stderr

        hub.refuse_commits, hub.hang_up = False, True
        hub.repositories["team/new"]["files"] = {"earlier.txt": b""}
        assert "can be run again" in push("team/new").stderr
        assert hub.repositories["team/new"]["files"] == {"earlier.txt": b""}

        set_params(project / "params.yaml", {"reranker.cpu.train.epochs": 9})
        append(project / "clauserank/data/mining.py", "ADDED = 1")
        assert "stale: mine_negatives@reranker, publish@reranker, train@reranker" in push("team/stale").stderr
        write_text(release / "notes.txt", "a contract")
        assert "notes.txt" in push("team/stale").stderr
        assert "team/stale" not in hub.repositories


def test_a_climb_uses_validation_only_and_resumes(project):
    climb = project.parent / "climb.yaml"
    climb.write_text("{family: colbert, recipe: cpu, start: {}, steps: [{train.learning_rate: 1.0e-2}]}")
    first = shell(project, "clauserank", "climb", str(climb))
    assert stages_run(first) == ["check", "check", "train@colbert"]
    table = [row for row in first.stdout.splitlines() if row.startswith("| ") and "climb-" in row]
    assert len(table) == 2
    shown = shell(project, "dvc", "exp", "show", "--csv").stdout
    assert all(row.split("|")[-2].strip() in shown for row in table)
    assert Params(project / "params.yaml").get("colbert.cpu.train.learning_rate", float) != 1e-2

    again = shell(project, "clauserank", "climb", str(climb))
    assert stages_run(again) == []
    assert all(row in again.stdout for row in table)
