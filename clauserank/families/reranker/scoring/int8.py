"""A cross-encoder under ONNX Runtime, with int8 weights and one pair to a thread."""

import logging
import tempfile
import warnings
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import onnxruntime
import torch
from onnxruntime.quantization import quantize_dynamic
from sentence_transformers import CrossEncoder

from clauserank.neural.family import Pair

_INPUTS = ("input_ids", "token_type_ids")


class Int8Scorer:
    """Alone in its batch a pair needs no padding, and its score does not depend on the other pairs."""

    def __init__(self, model: CrossEncoder) -> None:
        self._model = model
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        with tempfile.TemporaryDirectory() as folder:
            self._session = onnxruntime.InferenceSession(_export(model, Path(folder)), options)
        self._inputs = [node.name for node in self._session.get_inputs()]

    def __call__(self, pairs: list[Pair]) -> torch.Tensor:
        batch = self._model.preprocess(pairs)
        feeds = [
            {name: batch[name][row][mask.bool()][None].numpy() for name in self._inputs}
            for row, mask in enumerate(batch["attention_mask"])
        ]
        with ThreadPoolExecutor(torch.get_num_threads()) as pool:
            scores = list(pool.map(lambda feed: self._session.run(None, feed)[0].ravel(), feeds))
        return torch.from_numpy(np.concatenate(scores))


class _Traceable(torch.nn.Module):
    def __init__(self, model: CrossEncoder) -> None:
        super().__init__()
        self.model = model

    def forward(self, *inputs: torch.Tensor) -> torch.Tensor:
        features = dict(zip(_INPUTS, inputs, strict=False), attention_mask=torch.ones_like(inputs[0]))
        scores: torch.Tensor = self.model(features)["scores"]
        return scores


def _export(model: CrossEncoder, folder: Path) -> Path:
    # As long as a pair can be, so that the trace takes the branches for long inputs too.
    example = model.preprocess([("a question", "a passage " * model.max_seq_length)])
    names = [name for name in _INPUTS if name in example]
    backbone = model[0].auto_model
    attention = backbone.config._attn_implementation
    # Fused attention would export with needless guards against NaN.
    backbone.set_attn_implementation("eager")
    logging.disable(logging.WARNING)
    try:
        with warnings.catch_warnings(action="ignore"):
            torch.onnx.export(
                _Traceable(model).eval(),
                tuple(example[name] for name in names),
                folder / "fp32.onnx",
                input_names=names,
                dynamic_axes={name: {1: "tokens"} for name in names},
                dynamo=False,
            )
            # reduce_range keeps the sums from saturating on CPUs without VNNI.
            quantize_dynamic(
                folder / "fp32.onnx", folder / "int8.onnx", ["MatMul"], per_channel=True, reduce_range=True
            )
    finally:
        logging.disable(logging.NOTSET)
        backbone.set_attn_implementation(attention)
    return folder / "int8.onnx"
