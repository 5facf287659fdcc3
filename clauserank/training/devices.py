"""The device and its precision. Both come from the environment, never from params.yaml."""

import os

import torch

from clauserank.core.errors import ClauseRankError

PRECISIONS = {"fp32": torch.float32, "bf16": torch.bfloat16, "fp16": torch.float16}


def _chosen(variable: str, allowed: list[str]) -> str | None:
    value = os.environ.get(variable)
    if value and value not in allowed:
        raise ClauseRankError(f"{variable} is {value!r}, and must be one of {', '.join(allowed)}")
    return value


def device() -> str:
    available = ["cuda"] * torch.cuda.is_available() + ["mps"] * torch.backends.mps.is_available() + ["cpu"]
    return _chosen("CLAUSERANK_DEVICE", available) or available[0]


def precision() -> str:
    """The fastest format that the device computes natively."""
    if chosen := _chosen("CLAUSERANK_PRECISION", list(PRECISIONS)):
        return chosen
    if device() == "cuda":
        return "bf16" if torch.cuda.is_bf16_supported(including_emulation=False) else "fp16"
    return "bf16" if device() == "cpu" and torch.cpu._is_avx512_bf16_supported() else "fp32"


def autocast() -> torch.autocast:
    return torch.autocast(device(), PRECISIONS[precision()], enabled=precision() != "fp32")
