"""A model under ONNX Runtime that takes one unpadded text a call, on the calling thread."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
import onnxruntime

from clauserank.core.errors import ClauseRankError


def start_session(model: Path | bytes) -> onnxruntime.InferenceSession:
    # For a program that imported ONNX Runtime before clauserank.
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    # That fusion is slower than its parts.
    return onnxruntime.InferenceSession(model, options, disabled_optimizers=["SkipLayerNormFusion"])


class OnnxModel:
    """Alone in its batch a text needs no padding, and its result does not depend on any other text."""

    def __init__(self, file: Path) -> None:
        try:
            self._session = start_session(file)
        except Exception as error:  # Its errors have no base class of their own.
            raise ClauseRankError(f"{file} is missing or damaged; fetch it again ({error})") from error
        self.inputs = [node.name for node in self._session.get_inputs()]

    def __call__(self, tokens: Mapping[str, np.ndarray]) -> np.ndarray:
        return self._session.run(None, {name: tokens[name][None] for name in self.inputs})[0][0]
