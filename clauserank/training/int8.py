"""A model's transformer under ONNX Runtime in int8, the fastest way to score on a CPU."""

import copy
import logging
import tempfile
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

import torch
from onnxruntime.quantization import quantize_dynamic

from clauserank.encoders.onnx_model import OnnxModel
from clauserank.training import devices

_INPUTS = ("input_ids", "token_type_ids")
_exported: WeakKeyDictionary[Any, OnnxModel] = WeakKeyDictionary()


@contextmanager
def quantised(model: Any, wanted: bool) -> Iterator[None]:
    """Inside, the model's transformer runs in int8 if it is on a CPU. Its weights must not change between uses."""
    if not wanted or devices.device() != "cpu":
        yield
        return
    backbone, output = model[0].auto_model, model[0].modality_config["text"]["method_output_name"]
    if backbone not in _exported:
        with tempfile.TemporaryDirectory() as folder:
            export(model, file := Path(folder, "int8.onnx"))
            _exported[backbone] = OnnxModel(file)
    session = _exported[backbone]

    def forward(attention_mask: torch.Tensor, **features: Any) -> dict[str, torch.Tensor]:
        kept = attention_mask.bool()
        texts = (
            {name: features[name][row, tokens].numpy() for name in session.inputs} for row, tokens in enumerate(kept)
        )
        outputs = [torch.from_numpy(session(text)) for text in texts]
        if outputs[0].ndim == 1:
            return {output: torch.stack(outputs)}
        return {
            output: torch.zeros(*kept.shape, outputs[0].shape[1]).masked_scatter(kept[..., None], torch.cat(outputs))
        }

    exact, backbone.forward = backbone.forward, forward
    try:
        yield
    finally:
        backbone.forward = exact


class _Traceable(torch.nn.Module):
    def __init__(self, backbone: Any, output: str, head: Sequence[torch.nn.Module]) -> None:
        super().__init__()
        self.backbone, self.output, self.head = backbone, output, torch.nn.Sequential(*head)

    def forward(self, *inputs: torch.Tensor) -> torch.Tensor:
        return self.head(self.backbone(**dict(zip(_INPUTS, inputs, strict=False)))[self.output])


class _TokenScaled(torch.nn.Module):
    """A linear layer that brings each token to the same size first.

    int8 has one scale for a whole input. In the feed-forward layers a few tokens are many times the size of the rest,
    which would be left with almost no levels.
    """

    def __init__(self, layer: torch.nn.Linear) -> None:
        super().__init__()
        self.layer = layer

    def forward(self, tokens: torch.Tensor) -> torch.Tensor:
        size = tokens.abs().amax(dim=-1, keepdim=True) + 1e-6
        output = (tokens * size.reciprocal()) @ self.layer.weight.T * size
        return output if self.layer.bias is None else output + self.layer.bias


def export(model: Any, file: Path, head: Sequence[torch.nn.Module] = (), is_small: bool = False) -> None:
    """The transformer, then `head`. `is_small` stores the word embeddings in int8 too."""
    output = model[0].modality_config["text"]["method_output_name"]
    # Long, so that the trace takes the branches for long inputs too.
    length = min(512, model[0].auto_model.config.max_position_embeddings)
    tokens = model.tokenizer(
        "a question", "a passage " * length, truncation=True, max_length=length, return_tensors="pt"
    )
    names = [name for name in _INPUTS if name in tokens]
    example = tuple(tokens[name] for name in names)
    traceable = copy.deepcopy(_Traceable(model[0].auto_model, output, head)).eval().requires_grad_(False)
    for parent in list(traceable.backbone.base_model.modules()):
        for name, layer in list(parent.named_children()):
            if isinstance(layer, torch.nn.Linear) and layer.in_features != layer.out_features:
                setattr(parent, name, _TokenScaled(layer))
    # PyTorch's fused attention would export with needless guards against NaN.
    traceable.backbone.set_attn_implementation("eager")
    logging.disable(logging.WARNING)
    try:
        with warnings.catch_warnings(action="ignore"), tempfile.TemporaryDirectory() as folder:
            exact = Path(folder, "fp32.onnx")
            axes = {name: {1: "tokens"} for name in names}
            torch.onnx.export(traceable, example, exact, input_names=names, dynamic_axes=axes, dynamo=False)
            # reduce_range keeps the sums from saturating on CPUs without VNNI. Type 1 is float.
            options = {"per_channel": True, "reduce_range": True, "extra_options": {"DefaultTensorType": 1}}
            quantize_dynamic(exact, file, ["MatMul", *["Gather"] * is_small], **options)
    finally:
        logging.disable(logging.NOTSET)
