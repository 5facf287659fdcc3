"""Static token vectors. A text's vector is the sum of its tokens', which costs almost nothing to compute."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import onnx
import safetensors.numpy
from scipy.sparse import csr_array
from tokenizers import Tokenizer

from clauserank.core.errors import ClauseRankError

VECTORS_FILE = "vectors.safetensors"


def unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9)


def token_counts(tokenizer: Tokenizer, words: Sequence[str]) -> csr_array:
    """Words by tokens."""
    pieces = [encoding.ids for encoding in tokenizer.encode_batch_fast(list(words), add_special_tokens=False)]
    ids, edges = np.array([piece for word in pieces for piece in word], np.int64), np.cumsum([0, *map(len, pieces)])
    return csr_array((np.ones(len(ids), np.float32), ids, edges), (len(words), tokenizer.get_vocab_size()))


def save_vectors(table: np.ndarray, folder: Path) -> None:
    """In int8, with a scale for each token."""
    scales = (np.abs(table).max(axis=1, keepdims=True) / 127 + 1e-12).astype(np.float32)
    arrays = {"levels": np.rint(table / scales).astype(np.int8, order="C"), "scales": scales}
    safetensors.numpy.save_file(arrays, folder / VECTORS_FILE)


class StaticVectors:
    def __init__(self, table: np.ndarray, tokenizer: Tokenizer) -> None:
        self.table, self.tokenizer = table[: tokenizer.get_vocab_size()], tokenizer

    @classmethod
    def load(cls, folder: Path, weights: Path, tokenizer: Tokenizer) -> "StaticVectors":
        """The trained vectors; for an encoder that has none, its own input table."""
        if (file := folder / VECTORS_FILE).exists():
            try:
                arrays = safetensors.numpy.load_file(file)
                return cls(arrays["levels"] * arrays["scales"], tokenizer)
            except (KeyError, safetensors.SafetensorError) as error:
                raise ClauseRankError(f"{file} is damaged; fetch it again ({error})") from error
        # A quantised table has a scale and a zero point of the same name.
        tensors = (item for item in onnx.load(weights, "protobuf").graph.initializer if "word_embeddings" in item.name)
        table = onnx.numpy_helper.to_array(max(tensors, key=lambda tensor: len(tensor.dims))).astype(np.float32)
        # Centring removes a quantised table's zero point too, and its scale does not matter.
        return cls(table - table.mean(axis=0), tokenizer)

    def words(self, words: Sequence[str]) -> np.ndarray:
        """A word's vector is longer the more it tells."""
        return token_counts(self.tokenizer, words) @ self.table
