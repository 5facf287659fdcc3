"""AdamW with a linear schedule, clipping, and a gradient scaler for fp16."""

import math
from typing import Any

import torch

from clauserank.training import devices, processes
from clauserank.training.settings import TrainSettings


class Optimiser:
    def __init__(self, model: Any, settings: TrainSettings[Any], steps: int) -> None:
        self.model, self.settings, self.steps = model, settings, steps
        trained = [weight for weight in model.parameters() if weight.requires_grad]
        # Biases and the scales of norms do not decay.
        groups = [
            {"params": [weight for weight in trained if (weight.ndim > 1) == decays], "weight_decay": rate}
            for decays, rate in ((True, settings.weight_decay), (False, 0.0))
        ]
        self.adam = torch.optim.AdamW(groups, fused=True)
        self.scaler = torch.amp.GradScaler(devices.device(), enabled=devices.precision() == "fp16")

    def backward(self, loss: torch.Tensor) -> float:
        self.scaler.scale(loss / self.settings.accumulation).backward()
        return loss.item()

    def step(self, number: int) -> None:
        warmup = math.ceil(self.steps * self.settings.warmup)
        share = number / warmup if number < warmup else (self.steps - number) / (self.steps - warmup)
        for group in self.adam.param_groups:
            group["lr"] = self.settings.learning_rate * share
        processes.sum_gradients(list(self.model.parameters()))
        self.scaler.unscale_(self.adam)
        torch.nn.utils.clip_grad_norm_(self.model.parameters(), self.settings.max_grad_norm)
        self.scaler.step(self.adam)
        self.scaler.update()
        self.model.zero_grad()
