"""A small sentence encoder under ONNX Runtime, so that search needs no PyTorch."""

import os
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from pathlib import Path
from typing import TypeVar

import numpy as np
import onnxruntime
from scipy.sparse import csr_array

from clauserank.windows import fit, load_tokenizer

T = TypeVar("T")
R = TypeVar("R")
FOLDER, MODEL_FILE = "encoder", "model.onnx"
MAX_TOKENS = 254


def in_threads(work: Callable[[T], R], items: Iterable[T]) -> list[R]:
    with ThreadPoolExecutor(int(os.environ.get("OMP_NUM_THREADS") or os.cpu_count() or 1)) as pool:
        return list(pool.map(work, items))


def unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9)


class TextEncoder:
    def __init__(self, folder: Path, weights: Path | None = None) -> None:
        self.weights, self.tokenizer = weights or folder / MODEL_FILE, load_tokenizer(folder)
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(self.weights, options)
        self._inputs = [node.name for node in self._session.get_inputs()]
        self._sentences: dict[str, np.ndarray] = {}

    def tokens(self, text: str) -> np.ndarray:
        """One text at a time: that needs no padding, and no result depends on another text."""
        vectors = []
        for piece in fit(self.tokenizer, text, MAX_TOKENS, overlap=0):
            ids = np.array([self.tokenizer.encode(piece).ids], np.int64)
            feed = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
            vectors.append(self._session.run(None, {name: feed[name] for name in self._inputs})[0][0])
        return np.concatenate(vectors)

    def sentences(self, texts: Sequence[str]) -> np.ndarray:
        new = [text for text in dict.fromkeys(texts) if text not in self._sentences]
        self._sentences.update(
            zip(new, (unit(tokens.mean(axis=0)) for tokens in in_threads(self.tokens, new)), strict=True)
        )
        return np.array([self._sentences[text] for text in texts])

    def words(self, words: Sequence[str]) -> np.ndarray:
        """Vectors from the model's input table alone, which cost nothing to compute."""
        pieces = [found.ids for found in self.tokenizer.encode_batch_fast(list(words), add_special_tokens=False)]
        ids = np.array([piece for word in pieces for piece in word], np.int64)
        edges = np.cumsum([0, *map(len, pieces)])
        return unit(
            csr_array((np.ones(len(ids), np.float32), ids, edges), (len(words), len(self._table))) @ self._table
        )

    @cached_property
    def _table(self) -> np.ndarray:
        import onnx

        tensors = onnx.load(self.weights).graph.initializer
        largest = max((tensor for tensor in tensors if "word_embeddings" in tensor.name), key=lambda t: len(t.dims))
        table = onnx.numpy_helper.to_array(largest).astype(np.float32)
        # Centring removes a quantised table's zero point too, and its scale does not matter.
        return table - table.mean(axis=0)
