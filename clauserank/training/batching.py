"""Running a model on batches of similar length, spread over a CPU's cores and over processes.

A batch to a core is faster than all cores on each batch. In training, every process gets every result, so it
computes the loss of the whole step, and then the gradients of its own batches.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

import numpy as np
import torch
from sentence_transformers.util import batch_to_device

from clauserank.training import devices, processes
from clauserank.training.bert import is_known

T = TypeVar("T")
Features = dict[str, Any]
Forward = Callable[[Features], Sequence[torch.Tensor]]

# Small batches stay in a CPU's cache and need little padding; a GPU wants large ones.
_CHARACTERS_A_BATCH = {"cpu": 3_000, "mps": 30_000, "cuda": 120_000}
_CHARACTERS_PACKED = 10_000


def by_length(
    model: Any, texts: Sequence[T], length: Callable[[T], int], forward: Forward, **preprocessing: Any
) -> list[torch.Tensor]:
    """What `forward` makes of each text's tokens, a vector or a matrix, in the order of the texts."""
    learning = torch.is_grad_enabled()
    sharers = processes.count() if learning else 1
    # Threads would draw dropout's random numbers in no fixed order.
    threads = torch.get_num_threads() if devices.device() == "cpu" and not model.training else 1
    lengths = [length(text) for text in texts]
    is_packed = devices.device() == "cpu" and not model.training and is_known(model[0].auto_model)
    batches = _equal_shares(lengths, threads * sharers) if is_packed else _batches(lengths, sharers)
    own = list(batches)[processes.rank() % sharers :: sharers]
    # Made on this thread, as a tokenizer cannot be shared.
    tokens = (
        batch_to_device(model.preprocess([texts[row] for row in batch], **preprocessing), model.device) for batch in own
    )

    def run(features: Features) -> Sequence[torch.Tensor]:
        with torch.inference_mode(not learning), devices.autocast():
            return forward(features)

    results = dict(zip(map(tuple, own), _mapped(run, tokens, threads), strict=True))
    if learning and threads * sharers > 1:
        weights = [weight for weight in model.parameters() if weight.requires_grad]
        return list(_Joined.apply(results, len(texts), threads, *weights))
    outputs = _by_row(results)
    return [outputs[row] for row in range(len(texts))]


def _batches(lengths: list[int], at_least: int) -> Iterator[list[int]]:
    order = sorted(range(len(lengths)), key=lambda row: -lengths[row])
    budget, first = _CHARACTERS_A_BATCH[devices.device()], 0
    while first < len(order):
        size = max(1, min(budget // max(1, lengths[order[first]]), -(-len(order) // at_least)))
        yield order[first : first + size]
        first += size


def _equal_shares(lengths: list[int], workers: int) -> Iterator[list[int]]:
    """Batches of equal total length, the same number for each worker."""
    order, total = np.argsort(np.negative(lengths), kind="stable"), sum(lengths) + 1
    count, ordered = workers * -(-total // (workers * _CHARACTERS_PACKED)), np.array(lengths)[order]
    shares = (ordered.cumsum() - ordered // 2) * count // total
    return (order[shares == share].tolist() for share in np.unique(shares))


def _by_row(results: dict[tuple[int, ...], Sequence[torch.Tensor]]) -> dict[int, torch.Tensor]:
    return {row: result for batch, outputs in results.items() for row, result in zip(batch, outputs, strict=True)}


def _mapped(work: Callable[[T], Any], items: Iterable[T], threads: int) -> Iterator[Any]:
    if threads == 1:
        yield from map(work, items)
        return
    # A new thread takes this setting when it first computes.
    torch.set_num_threads(1)
    pool = ThreadPoolExecutor(threads)
    try:
        yield from pool.map(work, items)
    finally:
        pool.shutdown(cancel_futures=True)
        torch.set_num_threads(threads)


class _Joined(torch.autograd.Function):
    """Stands for the batches' graphs in the loss's, so that going back through them is spread as well."""

    @staticmethod
    def forward(context: Any, results: Any, total: int, threads: int, *weights: torch.Tensor) -> Any:
        context.state = results, threads, weights
        outputs = {row: result.detach() for row, result in _by_row(results).items()}
        return tuple(result.clone() for result in processes.gathered(outputs, total))

    @staticmethod
    def backward(context: Any, *gradients: torch.Tensor) -> Any:
        results, threads, weights = context.state
        del context.state

        def back(batch: tuple[int, ...]) -> Any:
            return torch.autograd.grad(results[batch], weights, [gradients[row] for row in batch], allow_unused=True)

        totals: list[torch.Tensor | None] = [None] * len(weights)
        for batch_gradients in _mapped(back, results, threads):
            for number, gradient in enumerate(batch_gradients):
                if gradient is not None:
                    total = totals[number]
                    totals[number] = gradient.clone() if total is None else total.add_(gradient)
        return None, None, None, *totals
