"""Low-rank training (LoRA). No gradient of a whole matrix is computed, which saves a third of a step and more."""

import copy
from typing import Any

import torch
from torch.nn.functional import linear

from clauserank.training import devices


class LowRank(torch.nn.Module):
    def __init__(self, layer: torch.nn.Linear, rank: int) -> None:
        super().__init__()
        self.layer, bound = layer, layer.in_features**-0.5
        self.down = torch.nn.Parameter(torch.empty(rank, layer.in_features).uniform_(-bound, bound).to(layer.weight))
        self.up = torch.nn.Parameter(layer.weight.new_zeros(layer.out_features, rank))
        # Autocast would convert it again for every batch.
        self.frozen = layer.weight.detach().to(devices.PRECISIONS[devices.precision()])

    def forward(self, tokens: torch.Tensor) -> torch.Tensor:
        rows = tokens.flatten(0, -2)
        output, change = linear(rows, self.frozen, self.layer.bias), linear(rows, self.down)
        return output.addmm_(change, self.up.T.to(change.dtype)).unflatten(0, tokens.shape[:-1])


def train_low_rank(model: Any, rank: int) -> None:
    """Freeze the model, and give each linear layer a change of this rank to learn."""
    for name, layer in list(model.requires_grad_(False).named_modules()):
        if isinstance(layer, torch.nn.Linear) and ".pooler." not in name:
            if min(layer.weight.shape) > rank:
                model.set_submodule(name, LowRank(layer, rank))
            else:
                layer.requires_grad_()


def merged(model: Any) -> Any:
    """The model with plain linear layers: itself, or a copy with the changes added to them."""
    if not any(isinstance(layer, LowRank) for layer in model.modules()):
        return model
    for name, layer in list((model := copy.deepcopy(model)).named_modules()):
        if isinstance(layer, LowRank):
            layer.layer.weight.data += (layer.up @ layer.down).detach()
            model.set_submodule(name, layer.layer)
    return model
