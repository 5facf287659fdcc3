"""Small linear models, stored as plain arrays."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array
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
    def _table(self) -> tuple[np.ndarray, np.ndarray]:
        """Each column's row in a dense table of weights; row 0 is empty. A sparse product takes five times as long."""
        used, rows = np.unique(self.columns, return_inverse=True)
        row, table = np.zeros(COLUMNS, np.int32), np.zeros((len(used) + 1, len(self.bias)), np.float32)
        row[used] = np.arange(1, len(table))
        table[rows + 1, np.repeat(np.arange(len(self.bias)), np.diff(self.edges))] = self.weights
        return row, table

    def __call__(self, features: csr_array) -> np.ndarray:
        """Rows by models."""
        row, table = self._table
        shape = features.shape[0], len(table)
        return csr_array((features.data, row.take(features.indices), features.indptr), shape) @ table + self.bias
