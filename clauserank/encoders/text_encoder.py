"""A small sentence encoder under ONNX Runtime, so that search needs no PyTorch."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from pathlib import Path

import numpy as np
import onnx
from scipy.sparse import csr_array

from clauserank.core.workers import in_threads
from clauserank.encoders.onnx_model import OnnxModel
from clauserank.encoders.windows import load_tokenizer, split_to_length

FOLDER, MODEL_FILE = "encoder", "model.onnx"
MAX_TOKENS = 254
_WORDS_REMEMBERED = 100_000


def unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9)


class TextEncoder:
    def __init__(self, folder: Path, weights: Path | None = None, texts_remembered: int | None = None) -> None:
        self.weights, self.tokenizer = weights or folder / MODEL_FILE, load_tokenizer(folder)
        self._model = OnnxModel(self.weights)
        self._words: dict[str, np.ndarray] = {}
        self.tokens = lru_cache(texts_remembered)(self._tokens)

    def _tokens(self, text: str) -> np.ndarray:
        vectors = []
        for piece in split_to_length(self.tokenizer, text, MAX_TOKENS, overlap=0):
            ids = np.array(self.tokenizer.encode(piece).ids, np.int64)
            feed = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
            vectors.append(self._model(feed))
        return np.concatenate(vectors)

    def sentences(self, texts: Sequence[str]) -> np.ndarray:
        distinct = list(dict.fromkeys(texts))
        vectors = dict(zip(distinct, in_threads(self.tokens, distinct), strict=True))
        return np.array([unit(vectors[text].mean(axis=0)) for text in texts])

    def words(self, words: Sequence[str]) -> np.ndarray:
        """Vectors from the model's input table alone, which cost almost nothing to compute."""
        known = self._words = self._words if len(self._words) < _WORDS_REMEMBERED else {}
        if new := [word for word in words if word not in known]:
            pieces = [encoding.ids for encoding in self.tokenizer.encode_batch_fast(new, add_special_tokens=False)]
            ids = np.array([piece for word in pieces for piece in word], np.int64)
            edges = np.cumsum([0, *map(len, pieces)])
            sums = csr_array((np.ones(len(ids), np.float32), ids, edges), (len(new), len(self._table))) @ self._table
            known.update(zip(new, unit(sums), strict=True))
        return np.array([known[word] for word in words], np.float32).reshape(len(words), self._table.shape[1])

    @cached_property
    def _table(self) -> np.ndarray:
        # A quantised table has a scale and a zero point of the same name.
        graph = onnx.load(self.weights, "protobuf").graph
        tensors = (tensor for tensor in graph.initializer if "word_embeddings" in tensor.name)
        table = onnx.numpy_helper.to_array(max(tensors, key=lambda tensor: len(tensor.dims))).astype(np.float32)
        # Centring removes a quantised table's zero point too, and its scale does not matter.
        return table - table.mean(axis=0)
