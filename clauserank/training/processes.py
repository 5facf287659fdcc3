"""One job over several processes, as torchrun starts them. With one process, each function here does nothing."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import torch
import torch.distributed as dist

from clauserank.core.errors import ClauseRankError
from clauserank.training import devices


@contextmanager
def joined() -> Iterator[None]:
    """Join the launcher's other processes, if a launcher started this one."""
    if "LOCAL_RANK" not in os.environ:
        yield
        return
    number, total, local = (int(os.environ[name]) for name in ("RANK", "WORLD_SIZE", "LOCAL_RANK"))
    if os.environ.get("CLAUSERANK_DEVICE") != "cpu" and (gpus := torch.cuda.device_count()):
        if local >= gpus:
            raise ClauseRankError(f"the launcher started more processes on this machine than its {gpus} GPUs")
        visible = os.environ.get("CUDA_VISIBLE_DEVICES")
        os.environ["CUDA_VISIBLE_DEVICES"] = visible.split(",")[local] if visible else str(local)
    dist.init_process_group("nccl" if devices.device() == "cuda" else "gloo", rank=number, world_size=total)
    if is_first():
        print(f"{total} processes share this stage.")
    yield
    wait()
    dist.destroy_process_group()


def rank() -> int:
    return dist.get_rank() if dist.is_initialized() else 0


def count() -> int:
    return dist.get_world_size() if dist.is_initialized() else 1


def is_first() -> bool:
    """Only the first process writes."""
    return rank() == 0


def wait() -> None:
    if count() > 1:
        dist.barrier()


def summed(tensor: torch.Tensor) -> torch.Tensor:
    """The sum of every process's tensor."""
    if count() == 1:
        return tensor
    total = tensor.to(devices.device(), copy=True)
    dist.all_reduce(total)
    return total.to(tensor.device)


def gathered(held: dict[int, torch.Tensor], total: int) -> list[torch.Tensor]:
    """All of `total` numbered vectors or matrices, of which each process holds some."""
    if count() == 1:
        return [held[number] for number in range(total)]
    shapes = torch.zeros(total, 2, dtype=torch.int64)
    for number, tensor in held.items():
        shapes[number, : tensor.ndim] = torch.tensor(tensor.shape)
    sizes = [[size for size in shape if size] for shape in summed(shapes).tolist()]
    device = devices.device()
    return _each_summed([held.get(number, torch.zeros(size, device=device)) for number, size in enumerate(sizes)])


def sum_gradients(weights: Sequence[torch.nn.Parameter]) -> None:
    """A weight that no process used keeps no gradient, as in a single process."""
    if count() == 1:
        return
    uses = summed(torch.tensor([int(weight.grad is not None) for weight in weights])).tolist()
    used = [weight for weight, times in zip(weights, uses, strict=True) if times]
    gradients = _each_summed([torch.zeros_like(weight) if weight.grad is None else weight.grad for weight in used])
    for weight, gradient in zip(used, gradients, strict=True):
        weight.grad = gradient


def _each_summed(tensors: list[torch.Tensor]) -> list[torch.Tensor]:
    parts = summed(torch.cat([tensor.flatten() for tensor in tensors])).split([tensor.numel() for tensor in tensors])
    return [part.view_as(tensor) for part, tensor in zip(parts, tensors, strict=True)]
