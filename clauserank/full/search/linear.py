"""Small linear models, stored as plain arrays."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csc_array, csr_array
from scipy.special import expit

from clauserank.full.search.terms import COLUMNS


@dataclass(frozen=True)
class Logistic:
    weights: np.ndarray
    bias: np.ndarray

    def logit(self, features: np.ndarray) -> np.ndarray:
        return features @ self.weights + self.bias

    def __call__(self, features: np.ndarray) -> np.ndarray:
        return expit(self.logit(features))


@dataclass(frozen=True)
class TermModels:
    """Several linear models over hashed terms. Model i owns the entries from `edges[i]` to `edges[i + 1]`."""

    columns: np.ndarray
    weights: np.ndarray
    edges: np.ndarray
    bias: np.ndarray

    @classmethod
    def join(cls, models: list[tuple[np.ndarray, np.ndarray, float]]) -> "TermModels":
        return cls(
            np.concatenate([np.zeros(0), *(columns for columns, _, _ in models)]).astype(np.int32),
            np.concatenate([np.zeros(0), *(weights for _, weights, _ in models)]).astype(np.float16),
            np.cumsum([0, *(len(columns) for columns, _, _ in models)], dtype=np.int32),
            np.array([bias for _, _, bias in models], np.float32),
        )

    @cached_property
    def _matrix(self) -> csr_array:
        return csc_array((self.weights.astype(np.float32), self.columns, self.edges), (COLUMNS, len(self.bias))).tocsr()

    def __call__(self, features: csr_array) -> np.ndarray:
        """Rows by models."""
        return (features @ self._matrix).toarray() + self.bias
