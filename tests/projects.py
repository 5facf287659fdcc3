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

import networkx
from dvc.repo import Repo

from clauserank.core.settings import Params
from clauserank.pipeline.project import create_project, set_params
from tests.data import (
    CLAUSES,
    folder_files,
    sample_as_cuad,
    sample_as_legalbench,
    write_contract_questions,
    write_mleb,
    write_zip,
)


def make_project(root, models):
    """The project, and the environment that points it at a mirror beside it."""
    project, mirror = root / "project", root / "mirror"
    write_zip(mirror / "LegalBench-RAG.zip", sample_as_legalbench())
    write_zip(mirror / "ACORD.zip", {f"ACORD/{name}": data for name, data in folder_files(CLAUSES).items()})
    write_zip(mirror / "CUAD_v1.zip", sample_as_cuad())
    write_mleb(mirror / "isaacus" / "contractual-clause-retrieval")
    create_project(project, sample=False)
    write_contract_questions(project / "labels" / "contract_questions", mirror / "Contracts.zip")
    use_tiny_models(project, models)
    changes = {
        "reranker.cpu.chunk.tokens": 128,
        "reranker.cpu.chunk.overlap": 16,
        "reranker.cpu.train.examples_per_epoch.legalbench_rag": 16,
        "colbert.cpu.train.examples_per_epoch": {"contract_questions": 2, "acord": 6},
        "colbert.cpu.train.low_rank": 4,
        "colbert_small.cpu.train.examples_per_epoch": {"contract_questions": 8},
        "colbert.gte.data.held_out_questions": {"acord": 2},
        "colbert.gte.train.epochs": 2,
        "benchmarks.legalbench_rag.windows.tokens": 128,
        "benchmarks.legalbench_rag.windows.overlap": 16,
        "benchmarks.legalbench_rag_mini.mini_questions_per_domain": 2,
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
        "colbert_small.cpu.model.name": str(models / "encoder"),
        "colbert_small.cpu.train.epochs": 2,
        "colbert_small.cpu.encoder.int8_on_cpu": False,
        "colbert.cpu.baselines.minilm.reranker.name": str(models / "cross"),
        "full.vectors.epochs": 2,
        "full.fit.first_stage.experts.min_documents": 2,
        "full.fit.first_stage.ranker.min_leaf": 10,
        "full.fit.first_stage.ranker.trees": 20,
        "full.fit.general.depth": 4,
        "intervals.resamples": 100,
    }
    for name, benchmark in Params(project / "params.yaml").values["benchmarks"].items():
        # The shipped model is slow beside the tiny ones.
        changes[f"benchmarks.{name}.systems"] = [system for system in benchmark["systems"] if system != "shipped"]
        if benchmark["windows"]:
            changes[f"benchmarks.{name}.windows.tokenizer.name"] = str(models / "cross")
    for baseline in ("cpu.baselines.minilm", "gte.baselines.minilm", "gte.baselines.bge_large"):
        changes[f"colbert.{baseline}.name"] = str(models / "encoder")
    # Random models learn nothing, and the tests need releases.
    for recipe in ("reranker.cpu", "reranker.ettin", "colbert.cpu", "colbert.gte", "colbert_small.cpu", "full"):
        changes |= {f"{recipe}.success.min_gain": -1.0, f"{recipe}.success.max_domain_drop": 1.0}
    set_params(project / "params.yaml", changes)


def run(*commands):
    """Run stage scripts, such as "train reranker", in this process and the current folder, without DVC."""
    for script, *arguments in map(str.split, commands):
        importlib.import_module(f"stages.{script}").main(Params(), *arguments)


def prepare(*families):
    run("check", "fetch", "validate_spans")
    run(
        *(f"{script} {family}" for family in families for script in ("fetch_model", "split", "chunk", "mine_negatives"))
    )


def run_graph(project, environment, *targets):
    """Run these stages and those before them, or all, as `run` does."""
    with Repo(str(project)) as repository:
        graph = repository.index.graph
    wanted = [stage for stage in graph if not targets or stage.addressing in targets]
    needed = {earlier for stage in wanted for earlier in [stage, *networkx.descendants(graph, stage)]}
    stages = [stage for stage in networkx.dfs_postorder_nodes(graph) if stage in needed and stage.cmd]
    with chdir(project), patch.dict(os.environ, environment):
        run(*(stage.cmd.removeprefix("python -m stages.") for stage in stages))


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
