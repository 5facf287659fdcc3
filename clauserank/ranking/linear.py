"""Small linear models, stored as plain arrays."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from clauserank.core.errors import ClauseRankError
from clauserank.ranking.terms import COLUMNS

# By name: a number, or one for each row.
Features = Mapping[str, Any]


def select(features: Features, names: Sequence[str]) -> np.ndarray:
    """The features that a model was trained on, in its order, along the last axis."""
    if unknown := [name for name in names if name not in features]:
        raise ClauseRankError(f"the model needs the feature {unknown[0]!r}, which this clauserank lacks; upgrade it")
    return np.ascontiguousarray(np.array([features[name] for name in names]).T)


@dataclass(frozen=True)
class Linear:
    features: list[str]
    weights: np.ndarray
    bias: np.ndarray

    @classmethod
    def of(cls, weights: Mapping[str, float], bias: float = 0.0) -> "Linear":
        return cls(list(weights), np.array(list(weights.values()), np.float64), np.array(bias))

    def __call__(self, features: Features) -> np.ndarray:
        return select(features, self.features) @ self.weights + self.bias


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
