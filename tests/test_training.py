"""The train and publish stages, run in this process."""

import importlib
import os
import re
import shutil
import signal
from itertools import count, takewhile
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from safetensors.numpy import load_file
from sentence_transformers import CrossEncoder

from clauserank.core.errors import ClauseRankError, exit_on_error
from clauserank.core.files import digest, read_json
from clauserank.data.tables import BENCHMARK_RUNS, EXAMPLES, Collection
from clauserank.evaluation.benchmarks import PreparedBenchmark, read_runs
from clauserank.pipeline.project import set_params
from clauserank.pipeline.upload import check_release
from clauserank.training import loop
from clauserank.training.schedule import TrainingSet, plan
from clauserank.training.settings import Group, Run, TrainSettings
from tests.data import CLAUSES, SAMPLE, folder_files
from tests.faults import in_child, kill_at_write, limit_file_size
from tests.projects import free_port, make_project, prepare, run, shell

FAMILIES = ["reranker", "colbert"]
PARAMS = Path("params.yaml")


@pytest.fixture(scope="module")
def prepared(tmp_path_factory, tiny_models):
    project, environment = make_project(tmp_path_factory.mktemp("training"), tiny_models)
    changes = {f"{family}.cpu.train.dropout": True for family in FAMILIES}
    set_params(project / PARAMS, changes | {"reranker.cpu.encoder.int8_on_cpu": False})
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(project)
        patch.setenv(*environment.popitem())
        prepare(*FAMILIES)
        run(*(f"prepare_benchmark {name}" for name in ("legalbench_rag", "acord", "contract_questions", "claudette")))
        run(*(f"{script} {family}" for family in FAMILIES for script in ("train", "select_tests")))
    return project


@pytest.fixture(autouse=True)
def project(prepared, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(prepared, tmp_path / "project"))
    monkeypatch.setenv("CLAUSERANK_CHECKPOINT_SECONDS", "0")


def train(family, stop_at=None):
    """Run the train stage, and return how many batches it trained on."""
    module = importlib.import_module(f"clauserank.families.{family}.training")
    real, batches = module.loss, []

    def loss(*arguments):
        if len(batches) == stop_at:
            raise KeyboardInterrupt
        batches.append(arguments[1])
        return real(*arguments)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(module, "loss", loss)
        if stop_at is None:
            run(f"train {family}")
        else:
            with pytest.raises(KeyboardInterrupt):
                run(f"train {family}")
    return len(batches)


def outputs(project, family):
    return digest(project / "models" / family / "tuned"), (project / "metrics" / family / "curve.csv").read_text()


@pytest.mark.parametrize("family", FAMILIES)
@pytest.mark.parametrize("stop_at", [2, 4, 7])
def test_a_resumed_run_equals_an_unbroken_one(prepared, family, stop_at):
    shutil.rmtree(f"models/{family}/tuned")
    train(family, stop_at)
    suffixes = {file.suffix for file in Path(".checkpoints").rglob("*") if file.is_file()}
    assert suffixes == {".json", ".safetensors"}
    assert train(family) == 8 - stop_at
    assert outputs(Path(), family) == outputs(prepared, family)
    assert not list(Path(".checkpoints", family).iterdir())


def killed_at(write):
    def work():
        kill_at_write(write, lambda: os.kill(os.getpid(), signal.SIGKILL))
        train("reranker")

    return in_child(work) == -signal.SIGKILL


def test_kills_all_through_training_change_nothing(prepared):
    """Each rerun gets a few writes further, so the kills fall in checkpoints, epoch ends and the final copy."""
    shutil.rmtree("models/reranker/tuned")
    kills = sum(1 for _ in takewhile(killed_at, count(9, 4)))
    assert kills >= 6
    assert outputs(Path(), "reranker") == outputs(prepared, "reranker")


def test_a_full_disk_is_a_clear_error_and_loses_no_checkpoint(prepared):
    train("reranker", stop_at=6)

    def work():
        limit_file_size(20_000)
        with pytest.raises(SystemExit, match="no room to write"), exit_on_error():
            train("reranker")

    assert in_child(work) == 0
    assert train("reranker") == 2
    assert outputs(Path(), "reranker") == outputs(prepared, "reranker")


@pytest.mark.parametrize(("family", "stages"), [("reranker", ["train", "score"]), ("colbert", ["train"])])
def test_two_processes_give_the_results_of_one(family, stages):
    changes = {"dropout": False, "accumulation": 2, "learning_rate": 1e-3}
    set_params(PARAMS, {f"{family}.cpu.train.{key}": value for key, value in changes.items()})

    def results(start):
        for stage in stages:
            start(stage, family, *["tuned"] * (stage == "score"))
        weights = load_file(f"models/{family}/tuned/model.safetensors")
        # A key's bias cannot change attention, so its gradient is rounding noise, which Adam scales up.
        found = [
            weight.ravel() for name, weight in weights.items() if not name.endswith(("key.bias", "classifier.bias"))
        ]
        found.append(pd.read_csv(f"metrics/{family}/curve.csv")["loss"][1:])
        if "score" in stages:
            scores = BENCHMARK_RUNS.read(Path(f"data/runs/{family}_tuned.parquet"))["score"]
            found.append(scores - scores.mean())
        shutil.rmtree(f"models/{family}/tuned")
        return np.concatenate(found)

    def launched(stage, *arguments):
        launcher = "torchrun --nproc-per-node 2 --master-addr 127.0.0.1 --master-port " + str(free_port())
        done = shell(Path(), "python", "-m", f"stages.{stage}", *arguments, CLAUSERANK_LAUNCHER=launcher)
        assert done.stdout.count("2 processes share this stage") == 1
        assert done.stdout.count("Epoch 1:") == (stage == "train")

    alone = results(lambda *command: run(" ".join(command)))
    assert results(launched) == pytest.approx(alone, abs=2e-4)


@pytest.mark.parametrize(("damaged", "batches"), [("step-*6/optimizer.safetensors", 3), ("epoch-1/record.json", 8)])
def test_a_damaged_checkpoint_is_not_used(prepared, damaged, batches):
    train("reranker", stop_at=6)
    [file] = Path(".checkpoints/reranker").glob(f"*/{damaged}")
    file.write_bytes(file.read_bytes()[:-5])
    assert train("reranker") == batches
    assert outputs(Path(), "reranker") == outputs(prepared, "reranker")


@pytest.mark.parametrize("change", ["parameter", "data", "code"])
def test_a_checkpoint_of_another_run_is_never_resumed(change):
    train("reranker", stop_at=6)
    if change == "parameter":
        set_params(PARAMS, {"reranker.cpu.train.weight_decay": 0.02})
    elif change == "data":
        path = Path("data/reranker/examples/mined.parquet")
        EXAMPLES.write(EXAMPLES.read(path)[:-1], path)
    else:
        Path("clauserank/families/reranker/training.py").write_text("EDITED = 1")
    assert train("reranker") == 8


def test_the_best_epoch_is_saved_not_the_last(monkeypatch):
    set_params(PARAMS, {"reranker.cpu.train.epochs": 3})
    figures, weights = iter([0.9, 0.3, 0.6, 0.5]), []

    def validate(self, family, folder, encoder):
        weights.append(digest(folder / "model.safetensors"))
        return {"ndcg@10": next(figures)}

    monkeypatch.setattr(loop.Validation, "__call__", validate)
    train("reranker")
    assert len(set(weights)) == 4
    assert digest(Path("models/reranker/tuned/model.safetensors")) == weights[2]
    assert read_json(Path("metrics/reranker/training.json"))["best_epoch"] == 2


def test_weights_that_do_not_load_back_are_an_error(monkeypatch):
    module = loop.scoring("reranker")
    monkeypatch.setattr(module, "save", lambda model, folder: shutil.copytree("models/reranker/base", folder))
    with pytest.raises(ClauseRankError, match="are not those of epoch"):
        train("reranker")


@pytest.mark.parametrize(
    ("family", "loss"),
    [
        ("reranker", "listwise"),
        ("reranker", "bce"),
        ("colbert", "graded"),
        ("colbert", "contrastive"),
        ("colbert", "ranked"),
    ],
)
def test_each_loss_falls(family, loss):
    changes = {"loss.name": loss, "epochs": 3, "learning_rate": 1e-2, "dropout": False, "freeze_word_embeddings": False}
    changes |= {"examples_per_epoch": {"contract_questions": 0}, "batch_size": 8}
    set_params(PARAMS, {f"{family}.cpu.train.{key}": value for key, value in changes.items()})
    train(family)
    losses = pd.read_csv(f"metrics/{family}/curve.csv")["loss"]
    assert losses[3] < losses[1] * 0.99


def test_a_loss_that_is_not_finite_stops_training():
    set_params(PARAMS, {"reranker.cpu.train.learning_rate": 1e30})
    with pytest.raises(ClauseRankError, match="the loss is nan"):
        train("reranker")


@pytest.mark.parametrize("group", [None, Group(positives=2, negatives=3)])
def test_an_epoch_holds_every_positive_in_batches_of_one_source(group):
    data = TrainingSet(Collection.read(Path("data/colbert/passages/train")), Path("data/colbert/examples"))
    settings = TrainSettings.model_construct(
        group=group, examples_per_epoch={}, epochs=2, batch_size=3, accumulation=4, seed=1
    )
    first, second = plan(data, settings)
    assert len(first) == len(second)
    assert len(first) % 12 == 0
    trained = {(example.question, passage) for example in first for passage in example.positives}
    assert trained == {(question, passage) for passage, asked in data.positive_for.items() for question in asked}
    assert all(data.grades(example.question, passage) == 0 for example in first for passage in example.negatives)
    for start in range(0, len(first), 3):
        assert len({example.question.partition(":")[0] for example in first[start : start + 3]}) == 1


def test_runs_hold_each_positive_once_beside_its_neighbours():
    data = TrainingSet(Collection.read(Path("data/colbert/passages/train")), Path("data/colbert/examples"))
    options = {"examples_per_epoch": {"acord": 0}, "epochs": 2, "batch_size": 1, "accumulation": 1, "seed": 1}
    settings = TrainSettings.model_construct(
        group=None, runs={"contract_questions": Run(positives=3, negatives=2)}, **options
    )
    first, second = plan(data, settings)
    positives = sorted(passage for passage in data.positive_for if passage.startswith("contract_questions"))
    assert sorted(passage for example in first for passage in example.positives) == positives
    assert {example.positives for example in first} != {example.positives for example in second}
    for example in first:
        assert len({passage.partition("#")[0] for passage in example.passages}) == 1
        assert len(set(example.passages)) == len(example.passages) > len(example.positives)
        # A run may go on from a contract's end to its start.
        assert sum(np.diff(list(map(positives.index, example.positives))) != 1) <= 1


def publish(family):
    run(f"score_baselines {family}", f"score {family} base", f"score {family} tuned", f"publish {family}")
    return Path("models", family, "release")


@pytest.mark.parametrize(("family", "benchmark"), [("reranker", "legalbench_rag"), ("colbert", "acord")])
def test_a_release_holds_its_own_figures_and_no_contract_text(tiny_models, family, benchmark):
    files = folder_files(publish(family))
    assert {"README.md", "LICENSE", "NOTICE", "model.safetensors", "release.json"} <= files.keys()
    results = PreparedBenchmark.read(Path("data/benchmarks", benchmark)).measure(
        read_runs(benchmark, [family]), ["ndcg@10"]
    )
    tuned = results[(results["system"] == f"{family}_tuned") & (results["condition"] == "")]["value"]
    assert re.search(
        rf"{family}_tuned \| all \| {len(tuned)} .*\| {round(tuned.mean(), 4)} ", files["README.md"].decode()
    )
    assert b"The Atticus Project" in files["NOTICE"] or b"Pipitone" in files["NOTICE"]

    def phrases(content):
        words = re.findall(rb"[A-Za-z]+", content)
        return set(zip(*(words[start:] for start in range(8)), strict=False))

    sample = set().union(
        *(phrases(content) for folder in (SAMPLE, CLAUSES) for content in folder_files(folder).values())
    )
    for name, content in files.items():
        assert name == "LICENSE" or not phrases(content) & sample, name
        assert str(tiny_models).encode() not in content, name


def test_plain_sentence_transformers_ranks_with_a_release():
    model = CrossEncoder(str(publish("reranker")))
    assert len({hit["score"] for hit in model.rank("Which law governs?", ["Ohio law.", "Fees are due."])}) == 2


def test_a_failed_run_records_its_verdict_and_cannot_be_uploaded():
    set_params(PARAMS, {"reranker.cpu.success.min_gain": 2.0})
    assert list(folder_files(publish("reranker"))) == ["release.json"]
    assert read_json(Path("metrics/reranker/verdict.json"))["passed"] is False
    with pytest.raises(ClauseRankError, match=r"failed the success rule: .* must gain 2\.0"):
        check_release(Path(), "reranker")
