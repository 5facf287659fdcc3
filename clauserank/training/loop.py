"""Fine-tuning: train, validate each epoch, resume after a kill, and keep the best epoch."""

import hashlib
import importlib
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
from transformers import TrainerCallback, TrainerControl, TrainerState

from clauserank.core.errors import ClauseRankError
from clauserank.core.files import read_json, write_json
from clauserank.core.progress import progress
from clauserank.core.settings import parse
from clauserank.training import checkpoints, devices, processes
from clauserank.training.schedule import TrainingSet, plan
from clauserank.training.scoring import scoring
from clauserank.training.settings import TrainSettings
from clauserank.training.trainer import build_trainer
from clauserank.training.validation import MEASURE, Validation

RECORD_FILE = "training.json"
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
    family = job.family
    versions = {package: version(package) for package in PACKAGES}
    conditions = {"device": devices.device(), "precision": devices.precision(), "versions": versions}
    settings = job.encoder.model_dump(), job.settings.model_dump()
    folder = checkpoint_root / checkpoints.fingerprint(inputs, settings, conditions)

    module = importlib.import_module(f"clauserank.families.{family}.training")
    torch.manual_seed(job.settings.seed)
    model = scoring(family).load(job.base, job.encoder)
    model[0].auto_model.get_input_embeddings().requires_grad_(not job.settings.freeze_word_embeddings)
    epochs = plan(job.data, job.settings)
    trainer = build_trainer(
        module.Trainer,
        model,
        [example for epoch in epochs for example in epoch],
        lambda model, batch: module.loss(model, batch, job.data, job.settings.loss),
        job.settings,
        folder,
    )
    watcher = _Epochs(job, model, folder, len(epochs[0]) // (job.settings.batch_size * job.settings.accumulation))
    trainer.add_callback(watcher)
    if processes.is_first():
        watcher.discard_what_cannot_resume()
    processes.wait()
    checkpoint = checkpoints.latest(folder)
    trainer.train(resume_from_checkpoint=str(checkpoint) if checkpoint else None)
    if not processes.is_first():
        return None

    best = watcher.best()
    shutil.rmtree(output, ignore_errors=True)
    shutil.copytree(watcher.epoch_folder(best["epoch"]) / "model", output)
    if weights_digest(scoring(family).load(output, job.encoder)) != best["weights_sha256"]:
        raise ClauseRankError(f"the weights saved in {output} are not those of epoch {best['epoch']}")
    write_json(output / RECORD_FILE, {"epoch": best["epoch"], "weights_sha256": best["weights_sha256"]} | conditions)
    curve = watcher.curve(trainer.state)
    shutil.rmtree(folder)
    return curve, best["epoch"]


class _Epochs(TrainerCallback):
    """Saves and validates the model as each epoch ends, and asks for checkpoints."""

    def __init__(self, job: Job, model: Any, folder: Path, steps: int) -> None:
        self.job, self.model, self.folder, self.steps = job, model, folder, steps
        seconds = os.environ.get("CLAUSERANK_CHECKPOINT_SECONDS") or "120"
        self.checkpoint_seconds = parse(float, seconds, "the environment", "CLAUSERANK_CHECKPOINT_SECONDS")
        self.saved_at = time.monotonic()

    def epoch_folder(self, epoch: int) -> Path:
        return self.folder / f"epoch-{epoch}"

    def record(self, epoch: int) -> dict[str, Any]:
        record: dict[str, Any] = read_json(self.epoch_folder(epoch) / "record.json")
        return record

    def best(self) -> dict[str, Any]:
        """The earliest of the best trained epochs."""
        records = (self.record(epoch) for epoch in range(1, self.job.settings.epochs + 1))
        return max(records, key=lambda record: record["validation"][MEASURE])

    def discard_what_cannot_resume(self) -> None:
        checkpoint = checkpoints.latest(self.folder)
        finished = int(checkpoint.name.removeprefix("step-")) // self.steps if checkpoint else 0
        if checkpoint and all(checkpoints.is_sealed(self.epoch_folder(epoch)) for epoch in range(finished + 1)):
            print(f"Resuming from {checkpoint}.")
        else:
            shutil.rmtree(self.folder, ignore_errors=True)

    def curve(self, state: TrainerState) -> pd.DataFrame:
        """A row an epoch. Epoch 0 is the base model, which has no loss."""
        losses = [entry["loss"] for entry in state.log_history if "loss" in entry]
        return pd.DataFrame(
            {"epoch": epoch, "loss": fmean(losses[(epoch - 1) * self.steps : epoch * self.steps]) if epoch else None}
            | self.record(epoch)["validation"]
            for epoch in range(self.job.settings.epochs + 1)
        )

    def on_train_begin(self, args: Any, state: TrainerState, control: TrainerControl, **_: Any) -> None:
        if state.global_step == 0:
            self._finish_epoch(0)
        self.bar = progress(None, "Training", total=state.max_steps, initial=state.global_step)

    def on_step_end(self, args: Any, state: TrainerState, control: TrainerControl, **_: Any) -> None:
        self.bar.update()
        epoch, step = divmod(state.global_step, self.steps)
        if step == 0:
            self._finish_epoch(epoch)
        if step == 0 or time.monotonic() - self.saved_at >= self.checkpoint_seconds:
            control.should_save, self.saved_at = True, time.monotonic()

    def on_train_end(self, args: Any, state: TrainerState, control: TrainerControl, **_: Any) -> None:
        self.bar.close()

    def _finish_epoch(self, epoch: int) -> None:
        """Validation reads the saved files, so its figure belongs to what would be released."""
        folder = self.epoch_folder(epoch)
        if processes.is_first():
            shutil.rmtree(folder, ignore_errors=True)
            scoring(self.job.family).save(self.model, folder / "model")
        processes.wait()
        figures = self.job.validation(self.job.family, folder / "model", self.job.encoder)
        if not processes.is_first():
            return
        record = {"epoch": epoch, "weights_sha256": weights_digest(self.model), "validation": figures}
        write_json(folder / "record.json", record)
        checkpoints.seal(folder)
        print(f"Epoch {epoch}: validation", ", ".join(f"{name} {value:.4f}" for name, value in figures.items()))
