"""Boosted trees, trained by LightGBM and run with NumPy: LightGBM needs an OpenMP library that pip does not install."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from clauserank.ranking.linear import Features, select


class _Tables(NamedTuple):
    # For each feature: its sorted thresholds; and for each gap between them, trees by the leaves in reach, as bits.
    thresholds: list[np.ndarray]
    reachable: list[np.ndarray]
    # Trees by leaves.
    values: np.ndarray


@dataclass(frozen=True)
class Trees:
    features: list[str]
    # In LightGBM's text format.
    text: str

    def __call__(self, features: Features) -> np.ndarray:
        """A logit a row. Each feature rules some leaves out, and one leaf of each tree is left."""
        thresholds, reachable, values = self._tables
        columns = select(features, self.features).astype(np.float32).T
        left = reachable[0][thresholds[0].searchsorted(columns[0])]
        for edges, bits, column in zip(thresholds[1:], reachable[1:], columns[1:], strict=True):
            left &= bits[edges.searchsorted(column)]
        leaves = np.unpackbits(left).view(bool).reshape(len(left), -1).nonzero()[1]
        return values.ravel()[leaves].reshape(len(left), -1).cumsum(axis=1)[:, -1]

    @cached_property
    def _tables(self) -> _Tables:
        blocks = [block.partition("\n\n")[0].splitlines()[1:] for block in self.text.split("\nTree=")[1:]]
        trees = [{key: text.split() for key, _, text in (line.partition("=") for line in block)} for block in blocks]
        size = -(-max(len(tree["leaf_value"]) for tree in trees) // 8)
        values, splits = np.zeros((len(trees), 8 * size)), []
        for number, tree in enumerate(trees):
            values[number, : len(tree["leaf_value"])] = tree["leaf_value"]
            # A child comes after its parent, and a negative one is a leaf.
            below = {~leaf: 1 << 8 * size - 1 - leaf for leaf in range(len(tree["leaf_value"]))}
            for node in reversed(range(len(tree["threshold"]))):
                low, high = (below[int(tree[side][node])] for side in ("left_child", "right_child"))
                below[node] = low | high
                splits.append((int(tree["split_feature"][node]), float(tree["threshold"][node]), number, low, high))
        every_leaf = np.packbits([np.arange(8 * size) < len(tree["leaf_value"]) for tree in trees], axis=1)
        features, edges, owners = (np.array([split[field] for split in splits]) for field in range(3))
        sides = b"".join(side.to_bytes(size) for split in splits for side in split[3:])
        ruled_out = np.frombuffer(sides, np.uint8).reshape(-1, 2, size)
        thresholds, reachable = [], []
        for column in range(len(self.features)):
            used = np.flatnonzero(features == column)
            distinct, gaps = np.unique(edges[used], return_inverse=True)
            # A value above a threshold rules out the split's low side, and any other its high side.
            above, below_or_at = np.zeros((2, len(distinct) + 1, len(trees), size), np.uint8)
            np.bitwise_or.at(above, (gaps + 1, owners[used].astype(int)), ruled_out[used, 0])
            np.bitwise_or.at(below_or_at, (gaps, owners[used].astype(int)), ruled_out[used, 1])
            out = np.bitwise_or.accumulate(above) | np.bitwise_or.accumulate(below_or_at[::-1])[::-1]
            thresholds.append(distinct)
            reachable.append(every_leaf & ~out)
        return _Tables(thresholds, reachable, values)
