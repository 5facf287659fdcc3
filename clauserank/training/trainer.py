"""sentence-transformers' trainer, adapted to a planned schedule and to safe checkpoints."""

import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any

import safetensors.torch
import torch
from datasets import Dataset
from sentence_transformers.base.sampler import DefaultBatchSampler
from transformers import PrinterCallback
from transformers.trainer import TRAINER_STATE_NAME

from clauserank.core.errors import ClauseRankError
from clauserank.core.files import read_json, write_json
from clauserank.training import checkpoints, devices, processes
from clauserank.training.schedule import Example
from clauserank.training.settings import TrainSettings

BatchLoss = Callable[[Any, list[Example]], torch.Tensor]


def build_trainer(
    base: Any, model: Any, examples: list[Example], loss: BatchLoss, settings: TrainSettings[Any], folder: Path
) -> Any:
    """A trainer that makes one pass over `examples`, which hold every epoch in order."""
    arguments = base.training_args_class(
        output_dir=str(folder),
        num_train_epochs=1,
        per_device_train_batch_size=settings.batch_size,
        gradient_accumulation_steps=settings.accumulation,
        learning_rate=settings.learning_rate,
        lr_scheduler_type="linear",
        warmup_steps=settings.warmup,
        weight_decay=settings.weight_decay,
        max_grad_norm=settings.max_grad_norm,
        seed=settings.seed,
        use_cpu=devices.device() == "cpu",
        # For the gradient scaler. The families set the precision of their own forward passes.
        fp16=devices.precision() == "fp16" and devices.device() == "cuda",
        batch_sampler=_in_order,
        dataloader_pin_memory=False,
        logging_steps=1,
        save_strategy="no",
        disable_tqdm=True,
        report_to="none",
    )
    # With several GPUs in sight the trainer would multiply the batch size by their number.
    arguments._n_gpu = min(1, arguments.n_gpu)
    trainer = type("Trainer", (_Overrides, base), {})(
        model=model,
        args=arguments,
        train_dataset=Dataset.from_dict({"example": range(len(examples))}),
        data_collator=_Collator(),
        loss=_Loss(model, examples, loss, settings),
    )
    trainer.remove_callback(PrinterCallback)
    return trainer


def _in_order(dataset: Dataset, batch_size: int, **_: Any) -> DefaultBatchSampler:
    return DefaultBatchSampler(torch.utils.data.SequentialSampler(dataset), batch_size=batch_size, drop_last=False)


class _Collator:
    valid_label_columns = ()

    def __call__(self, batch: list[dict[str, int]]) -> dict[str, list[int]]:
        return {"examples": [row["example"] for row in batch]}


class _Loss(torch.nn.Module):
    def __init__(self, model: Any, examples: list[Example], loss: BatchLoss, settings: TrainSettings[Any]) -> None:
        super().__init__()
        self.model, self.examples, self.loss = model, examples, loss
        self.dropout, self.seed = settings.dropout, settings.seed

    def forward(self, numbers: list[int], labels: None, **_: Any) -> torch.Tensor:
        self.model.train(self.dropout)
        # Seeded by position, so that a checkpoint needs no random state.
        torch.manual_seed((self.seed * len(self.examples) + numbers[0]) * processes.count() + processes.rank())
        loss = self.loss(self.model, [self.examples[number] for number in numbers])
        if not loss.isfinite():
            raise ClauseRankError(
                f"the loss is {loss.item()} at example {numbers[0]}; lower train.learning_rate, "
                "or try CLAUSERANK_PRECISION=fp32"
            )
        return loss


class _Overrides:
    """Joins the processes' gradients, and replaces the parts that write pickles or quote training text in a card."""

    def collect_features(self, inputs: dict[str, list[int]]) -> tuple[list[int], None]:
        return inputs["examples"], None

    def add_model_card_callback(self, *_: Any) -> None:
        pass

    def training_step(self: Any, *arguments: Any, **options: Any) -> torch.Tensor:
        loss = super().training_step(*arguments, **options)  # type: ignore[misc]
        if self.accelerator.sync_gradients:
            processes.sum_gradients(list(self.model.parameters()))
        return loss

    def _save_checkpoint(self: Any, *_: Any, **__: Any) -> None:
        if not processes.is_first():
            return
        folder = Path(self.args.output_dir) / f"step-{self.state.global_step:09}"
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        safetensors.torch.save_model(self.model, str(folder / "model.safetensors"))
        checkpoints.save_optimizer(self.optimizer, folder)
        write_json(folder / "scheduler.json", self.lr_scheduler.state_dict())
        if self.accelerator.scaler:
            write_json(folder / "scaler.json", self.accelerator.scaler.state_dict())
        self.state.save_to_json(folder / TRAINER_STATE_NAME)
        checkpoints.seal(folder)
        checkpoints.prune(folder.parent)

    def _load_from_checkpoint(self: Any, checkpoint: str) -> None:
        safetensors.torch.load_model(self.model, Path(checkpoint) / "model.safetensors")

    def _load_optimizer_and_scheduler(self: Any, checkpoint: str) -> None:
        checkpoints.load_optimizer(self.optimizer, Path(checkpoint))
        self.lr_scheduler.load_state_dict(read_json(Path(checkpoint) / "scheduler.json"))

    def _load_scaler(self: Any, checkpoint: str) -> None:
        if self.accelerator.scaler:
            self.accelerator.scaler.load_state_dict(read_json(Path(checkpoint) / "scaler.json"))

    def _load_rng_state(self, *_: Any) -> None:
        pass
