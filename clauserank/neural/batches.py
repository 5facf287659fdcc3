"""Running texts of any length through a model with a length limit."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import Any, TypeVar

import torch
from tokenizers import Tokenizer

from clauserank.core.errors import ClauseRankError
from clauserank.neural import hardware

T = TypeVar("T")

# Small batches stay in a CPU's cache and need little padding; a GPU wants large ones.
_CHARACTERS_A_BATCH = {"cpu": 6_000, "mps": 30_000, "cuda": 120_000}


@cache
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
    return [piece for group in groups for piece in group], torch.tensor(owners, device=hardware.device())


def best_piece(scores: torch.Tensor, owners: torch.Tensor) -> torch.Tensor:
    """A passage scores as its best piece does. Pieces run along the last axis."""
    best = scores.new_zeros(*scores.shape[:-1], int(owners[-1]) + 1)
    return best.scatter_reduce(-1, owners.expand_as(scores), scores, "amax", include_self=False)


def by_length(run: Callable[[list[T]], Sequence[Any]], items: Sequence[T], length: Callable[[T], int]) -> list[Any]:
    """`run` on batches of similar length, with the results in the items' order."""
    results: list[Any] = [None] * len(items)
    for batch in _batches([length(item) for item in items]):
        for place, result in zip(batch, run([items[place] for place in batch]), strict=True):
            results[place] = result
    return results


def _batches(lengths: list[int]) -> Iterator[list[int]]:
    order = sorted(range(len(lengths)), key=lambda place: -lengths[place])
    budget, first = _CHARACTERS_A_BATCH[hardware.device()], 0
    while first < len(order):
        size = max(1, budget // max(1, lengths[order[first]]))
        yield order[first : first + size]
        first += size
