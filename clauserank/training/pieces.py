"""A text that is longer than a model can read is read in pieces."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, TypeVar

import torch
from tokenizers import Tokenizer

from clauserank.core.errors import ClauseRankError
from clauserank.training import devices

T = TypeVar("T")


@lru_cache(maxsize=2)
def plain_tokenizer(model: Any) -> Tokenizer:
    """A copy of the model's tokenizer that never truncates, for measuring text."""
    tokenizer = Tokenizer.from_str(model.tokenizer.backend_tokenizer.to_str())
    tokenizer.no_truncation()
    tokenizer.no_padding()
    return tokenizer


def check_length(model: Any, name: str, length: int) -> None:
    limit = model[0].auto_model.config.max_position_embeddings
    if length > limit:
        raise ClauseRankError(f"encoder.{name} is {length}, and the model reads at most {limit} tokens")


def flatten(groups: Sequence[Sequence[T]]) -> tuple[list[T], torch.Tensor]:
    """All the pieces, and the group that each came from."""
    owners = [number for number, group in enumerate(groups) for _ in group]
    return [piece for group in groups for piece in group], torch.tensor(owners, device=devices.device())


def best_piece(scores: torch.Tensor, owners: torch.Tensor) -> torch.Tensor:
    """A passage scores as its best piece does. Pieces run along the last axis."""
    best = scores.new_zeros(*scores.shape[:-1], int(owners[-1]) + 1)
    return best.scatter_reduce(-1, owners.expand_as(scores), scores, "amax", include_self=False)
