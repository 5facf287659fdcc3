"""A small sentence encoder under ONNX Runtime: vectors of texts, of their tokens and of single words."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array

from clauserank.full.search.runtime import MODEL_FILE, OnnxModel, in_threads
from clauserank.windows import fit

MAX_TOKENS = 254


def unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9)


class TextEncoder(OnnxModel):
    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        self._sentences: dict[str, np.ndarray] = {}

    def tokens(self, text: str) -> np.ndarray:
        return np.concatenate([self.run(piece) for piece in fit(self.tokenizer, text, MAX_TOKENS, overlap=0)])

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

        tensors = onnx.load(self.folder / MODEL_FILE).graph.initializer
        largest = max((tensor for tensor in tensors if "word_embeddings" in tensor.name), key=lambda t: len(t.dims))
        table = onnx.numpy_helper.to_array(largest).astype(np.float32)
        # Centring removes a quantised table's zero point too, and its scale does not matter.
        return table - table.mean(axis=0)
