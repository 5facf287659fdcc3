"""A transformer under ONNX Runtime, so that search needs no PyTorch."""

import os
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

import numpy as np
import onnxruntime

from clauserank.windows import load_tokenizer

T, R = TypeVar("T"), TypeVar("R")
MODEL_FILE = "model.onnx"


class OnnxModel:
    """Runs one text at a time: that needs no padding, and no result depends on another text."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.tokenizer = folder, load_tokenizer(folder)
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(folder / MODEL_FILE, options)
        self._inputs = [node.name for node in self._session.get_inputs()]

    def run(self, *texts: str) -> np.ndarray:
        """The first output for one text, or for one pair."""
        found = self.tokenizer.encode(*texts)
        feed = {"input_ids": found.ids, "attention_mask": found.attention_mask, "token_type_ids": found.type_ids}
        return self._session.run(None, {name: np.array([feed[name]], np.int64) for name in self._inputs})[0][0]


def in_threads(work: Callable[[T], R], items: Iterable[T]) -> list[R]:
    with ThreadPoolExecutor(int(os.environ.get("OMP_NUM_THREADS") or os.cpu_count() or 1)) as pool:
        return list(pool.map(work, items))
