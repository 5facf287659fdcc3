"""Fine-tuning: train, validate each epoch, resume after a kill, and keep the best epoch."""

import hashlib
import importlib
import json
import os
import shutil
import time
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from statistics import fmean
from typing import Any

import pandas as pd
import torch

from clauserank.core.errors import ClauseRankError
from clauserank.core.files import read_json, text_digest, write_json
from clauserank.core.progress import progress
from clauserank.core.settings import parse
from clauserank.training import checkpoints, devices, processes
from clauserank.training.low_rank import merged, train_low_rank
from clauserank.training.optimiser import Optimiser
from clauserank.training.schedule import Example, TrainingSet, plan
from clauserank.training.scoring import scoring
from clauserank.training.settings import TrainSettings
from clauserank.training.validation import MEASURE, Validation

PACKAGES = ("sentence-transformers", "transformers", "torch", "tokenizers", "onnxruntime")


@dataclass(frozen=True)
class Job:
    family: str
    base: Path
    encoder: Any
    settings: TrainSettings[Any]
    data: TrainingSet
    validation: Validation


def weights_digest(model: torch.nn.Module) -> str:
    digest = hashlib.sha256()
    for name, tensor in sorted(model.state_dict().items()):
        digest.update(name.encode())
        digest.update(tensor.detach().cpu().contiguous().numpy())
    return digest.hexdigest()


def train(job: Job, output: Path, checkpoint_root: Path, inputs: Any) -> tuple[pd.DataFrame, int] | None:
    """Save the best epoch's model to `output`; return the curve and that epoch's number, in the first process.

    `inputs` identifies the data and the code. A run resumes only where they and the settings are the same.
    """
    versions = {package: version(package) for package in PACKAGES}
    conditions = {"device": devices.device(), "precision": devices.precision(), "versions": versions}
    run = inputs, job.encoder.model_dump(), job.settings.model_dump(), conditions
    folder = checkpoint_root / text_digest(json.dumps(run, sort_keys=True))[:20]
    _run_epochs(job, folder)
    if not processes.is_first():
        return None

    records = [read_json(folder / f"epoch-{epoch}" / "record.json") for epoch in range(job.settings.epochs + 1)]
    curve = pd.DataFrame([record["figures"] for record in records])
    # The earliest of the best trained epochs. Epoch 0 is the base model.
    best = int(curve[MEASURE][1:].idxmax())
    shutil.rmtree(output, ignore_errors=True)
    shutil.copytree(folder / f"epoch-{best}" / "model", output)
    if (digest := weights_digest(scoring(job.family).load(output, job.encoder))) != records[best]["weights_sha256"]:
        raise ClauseRankError(f"the weights saved in {output} are not those of epoch {best}")
    write_json(output / "training.json", {"epoch": best, "weights_sha256": digest} | conditions)
    shutil.rmtree(folder)
    return curve, best


def _run_epochs(job: Job, folder: Path) -> None:
    variable = "CLAUSERANK_CHECKPOINT_SECONDS"
    interval, saved_at = parse(float, os.environ.get(variable) or 120, "the environment", variable), time.monotonic()
    model = scoring(job.family).load(job.base, job.encoder)
    model[0].auto_model.get_input_embeddings().requires_grad_(not job.settings.freeze_word_embeddings)
    if job.settings.low_rank:
        torch.manual_seed(job.settings.seed)
        train_low_rank(model, job.settings.low_rank)
    examples = [example for epoch in plan(job.data, job.settings) for example in epoch]
    step_size = job.settings.batch_size * job.settings.accumulation
    steps, epoch_steps = len(examples) // step_size, len(examples) // step_size // job.settings.epochs
    optimiser = Optimiser(model, job.settings, steps)

    if not (losses := checkpoints.resume(folder, optimiser, epoch_steps)):
        _finish_epoch(job, model, folder, 0, None)
    for step in progress(range(len(losses), steps), "Training", steps, len(losses)):
        firsts = range(step * step_size, (step + 1) * step_size, job.settings.batch_size)
        losses.append(fmean(optimiser.backward(_loss(job, model, examples, first)) for first in firsts))
        optimiser.step(step)
        epoch, within = divmod(len(losses), epoch_steps)
        if not within:
            _finish_epoch(job, model, folder, epoch, fmean(losses[-epoch_steps:]))
        if processes.is_first() and (not within or time.monotonic() - saved_at >= interval):
            checkpoints.save(folder, optimiser, losses)
            saved_at = time.monotonic()


def _loss(job: Job, model: Any, examples: list[Example], first: int) -> torch.Tensor:
    family, settings = job.family, job.settings
    model.train(settings.dropout)
    # Seeded by position, so that a checkpoint needs no random state.
    torch.manual_seed((settings.seed * len(examples) + first) * processes.count() + processes.rank())
    batch = examples[first : first + settings.batch_size]
    loss = importlib.import_module(f"clauserank.families.{family}.training").loss(model, batch, job.data, settings.loss)
    if not loss.isfinite():
        raise ClauseRankError(
            f"the loss is {loss.item()} at example {first}; lower train.learning_rate, or try CLAUSERANK_PRECISION=fp32"
        )
    return loss


def _finish_epoch(job: Job, model: Any, run_folder: Path, epoch: int, loss: float | None) -> None:
    """Validation reads the saved files, so its figure belongs to what would be released."""
    folder, model = run_folder / f"epoch-{epoch}", merged(model)
    if processes.is_first():
        shutil.rmtree(folder, ignore_errors=True)
        scoring(job.family).save(model, folder / "model")
    processes.wait()
    figures = job.validation(job.family, folder / "model", job.encoder)
    if processes.is_first():
        record = {"weights_sha256": weights_digest(model), "figures": {"epoch": epoch, "loss": loss, **figures}}
        write_json(folder / "record.json", record)
        checkpoints.seal(folder)
        print(f"Epoch {epoch}: validation", ", ".join(f"{name} {value:.4f}" for name, value in figures.items()))
