"""The `train`, `retrieve` and `validation` sections of a recipe."""

from typing import Any, Generic, Self, TypeVar

from pydantic import NonNegativeFloat, NonNegativeInt, PositiveFloat, PositiveInt, model_validator

from clauserank.core.settings import Name, Settings, Share

LossT = TypeVar("LossT", bound=Any)


class Group(Settings):
    positives: PositiveInt
    negatives: PositiveInt


class Run(Settings):
    positives: PositiveInt
    negatives: NonNegativeInt


class TrainSettings(Settings, Generic[LossT]):
    loss: LossT
    group: Group | None
    examples_per_epoch: dict[Name, NonNegativeInt]
    epochs: PositiveInt
    batch_size: PositiveInt
    accumulation: PositiveInt
    learning_rate: PositiveFloat
    warmup: Share
    weight_decay: NonNegativeFloat
    max_grad_norm: PositiveFloat
    dropout: bool
    freeze_word_embeddings: bool
    seed: NonNegativeInt
    runs: dict[Name, Run] = {}  # noqa: RUF012
    low_rank: PositiveInt | None = None

    @model_validator(mode="after")
    def _suits_the_loss(self) -> Self:
        if self.group is None and self.loss.needs_groups:
            raise ValueError(f"the {self.loss.name} loss compares passages, so `group` cannot be null")
        if self.warmup == 1:
            raise ValueError("warmup must be less than 1")
        return self


class RetrieveSettings(Settings):
    depth: PositiveInt | None


class ValidationSettings(Settings):
    questions: PositiveInt | None
    seed: int
