"""Projects that run the default parameters on small stand-ins for the public data and models."""

import importlib
import os
import re
import socket
import subprocess
import sys
from contextlib import chdir
from pathlib import Path
from unittest.mock import patch

from clauserank.core.settings import Params
from clauserank.pipeline.project import create_project, set_params
from tests.data import CLAUSES, folder_files, sample_as_cuad, sample_as_legalbench, write_mleb, write_zip

PREPARATION = ("fetch", "fetch_model", "validate_spans", "split", "chunk", "mine_negatives", "retrieve")
FULL_STAGES = ["fetch_encoder", "label_absence", "train_full", "ablate_full", "evaluate_full", "evaluate_shipped"]
FULL_STAGES += ["evaluate_unseen", "evaluate_mini", "publish_full", "ship_full"]


def make_project(root, models):
    """The project, and the environment that points it at a mirror beside it."""
    project, mirror = root / "project", root / "mirror"
    write_zip(mirror / "LegalBench-RAG.zip", sample_as_legalbench())
    write_zip(mirror / "ACORD.zip", {f"ACORD/{name}": data for name, data in folder_files(CLAUSES).items()})
    write_zip(mirror / "CUAD_v1.zip", sample_as_cuad())
    write_mleb(mirror / "isaacus" / "contractual-clause-retrieval")
    create_project(project, sample=False)
    use_tiny_models(project, models)
    changes = {
        "reranker.cpu.chunk.tokens": 128,
        "reranker.cpu.chunk.overlap": 16,
        "reranker.cpu.train.examples_per_epoch.legalbench_rag": 16,
        "colbert.cpu.data.held_out_questions": {"cuad": 1, "acord": 2},
        "colbert.cpu.train.examples_per_epoch": {"cuad": 2, "acord": 6},
        "colbert.gte.data.held_out_questions": {"acord": 2},
        "colbert.gte.train.epochs": 2,
        "full.mini.questions_per_domain": 2,
    }
    set_params(project / "params.yaml", changes)
    return project, {"CLAUSERANK_MIRROR": "../mirror"}


def use_tiny_models(project, models):
    changes = {
        "reranker.cpu.model.name": str(models / "cross"),
        "reranker.cpu.train.learning_rate": 1e-3,
        "reranker.ettin.model.name": str(models / "ettin"),
        "colbert.cpu.model.name": str(models / "encoder"),
        "colbert.cpu.train.epochs": 2,
        "colbert.gte.model.name": str(models / "gte"),
        "full.encoder.name": str(models / "onnx"),
        "full.encoder.file": "model.onnx",
        "full.compare_with_shipped": False,
        "full.fit.first_stage.experts.min_documents": 2,
        "full.fit.first_stage.ranker.min_leaf": 10,
        "full.fit.first_stage.ranker.trees": 20,
        "full.fit.blend.depth": 4,
        "intervals.resamples": 100,
    }
    for baseline in ("cpu.baselines.minilm", "gte.baselines.minilm", "gte.baselines.bge_large"):
        changes[f"colbert.{baseline}.name"] = str(models / "encoder")
    # Random models learn nothing, and the tests need releases.
    for recipe in ("reranker.cpu", "reranker.ettin", "colbert.cpu", "colbert.gte", "full"):
        changes |= {f"{recipe}.success.min_gain": -1.0, f"{recipe}.success.max_domain_drop": 1.0}
    set_params(project / "params.yaml", changes)


def run_stages(stages, *arguments):
    """Run stage scripts in this process, in the current folder, without DVC."""
    for stage in stages:
        importlib.import_module(f"stages.{stage}").main(*arguments)


def run_every_stage(project, environment):
    with chdir(project), patch.dict(os.environ, environment):
        _run_every_stage()


def _run_every_stage():
    benchmarks = Params().values["benchmarks"]
    run_stages(["check"])
    for family in ("reranker", "colbert"):
        run_stages([*PREPARATION, "train", "score_baselines"], family)
        for model in ("base", "tuned"):
            run_stages(["score"], family, model)
        for name in [name for name, benchmark in benchmarks.items() if benchmark["family"] == family]:
            run_stages(["evaluate"], name)
        run_stages(["publish"], family)
    run_stages(FULL_STAGES)
    for name in benchmarks:
        run_stages(["summarise"], name)
    run_stages(["report"])


def shell(folder, *command, check=True, **environment):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    # In a group of its own, which a planned kill ends as a whole.
    environment = os.environ | {"PATH": path} | environment
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True, process_group=0)
    assert done.returncode == 0 or not check, done.stdout + done.stderr
    return done


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def stages_run(done):
    """The stages that a DVC command ran, or restored from its run cache."""
    found = re.findall(r"Running stage '(.+?)'|Stage '(.+?)' is cached", done.stdout)
    return [ran or restored for ran, restored in found]


def commit(project):
    shell(project, "git", "add", "--all")
    shell(project, "git", "commit", "--message", "Record the project")
