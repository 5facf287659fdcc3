"""The small ColBERT's own parameters."""

from typing import ClassVar, Literal

from pydantic import NonNegativeFloat, NonNegativeInt, PositiveFloat

from clauserank.core.settings import Settings
from clauserank.families.colbert.settings import Encoder

__all__ = ["Encoder", "Loss"]


class Weights(Settings):
    """Of each term, beside the teacher's scores."""

    labels: NonNegativeFloat
    matches: NonNegativeFloat
    vectors: NonNegativeFloat


class Loss(Settings):
    name: Literal["distilled"]
    temperature: PositiveFloat
    weights: Weights
    borrowed_questions: NonNegativeInt
    needs_groups: ClassVar[bool] = True
