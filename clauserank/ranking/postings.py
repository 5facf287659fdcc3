"""An inverted list: for each hashed term, the rows that have it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array, vstack


@dataclass(frozen=True)
class Postings:
    height: int
    # The columns that occur, sorted. Column `columns[i]` owns the entries from `edges[i]` to `edges[i + 1]`.
    columns: np.ndarray
    edges: np.ndarray
    rows: np.ndarray
    values: np.ndarray

    @classmethod
    def of(cls, blocks: Sequence[csr_array]) -> "Postings":
        by_row = vstack(blocks, format="csr")
        height, occurs = by_row.shape[0], np.zeros(by_row.shape[1], bool)
        occurs[by_row.indices] = True
        columns = np.flatnonzero(occurs).astype(np.int32)
        number = np.empty(len(occurs), np.int32)
        number[columns] = np.arange(len(columns))
        by_column = csr_array((by_row.data, number[by_row.indices], by_row.indptr), (height, len(columns))).tocsc()
        rows = by_column.indices.astype(np.min_scalar_type(height))
        return cls(height, columns, by_column.indptr, rows, by_column.data)

    def entries(self, columns: np.ndarray) -> list[slice]:
        """Where each column's rows and values lie; an empty slice if it does not occur."""
        wanted = columns.astype(np.int32)
        first, last = (self.edges[self.columns.searchsorted(wanted, side)].tolist() for side in ("left", "right"))
        return list(map(slice, first, last))

    def dense(self, columns: np.ndarray) -> np.ndarray:
        table = np.zeros((self.height, len(columns)), self.values.dtype)
        for column, span in enumerate(self.entries(columns)):
            table[self.rows[span], column] = self.values[span]
        return table
