"""Linear models that choose among alternatives: which contract is named, and which candidate is evidence."""

from collections.abc import Sequence

import numpy as np
from scipy.optimize import minimize


def fit_choice(
    tables: Sequence[np.ndarray],
    targets: Sequence[np.ndarray],
    offsets: Sequence[np.ndarray] | None = None,
    positive: bool = False,
) -> np.ndarray:
    """Weights that bring `softmax(offset + table @ weights)` near each target, whose sum is its importance."""
    table, target = np.vstack(tables).astype(np.float64), np.concatenate(targets)
    offset = np.concatenate(offsets) if offsets else 0
    sizes = [len(own) for own in tables]
    firsts, scale = np.cumsum([0, *sizes[:-1]]), table.std(axis=0) + 1e-6
    importance, table = np.repeat(np.add.reduceat(target, firsts), sizes), table / scale

    def objective(weights: np.ndarray) -> tuple[float, np.ndarray]:
        logits = offset + table @ weights
        logits -= np.repeat(np.maximum.reduceat(logits, firsts), sizes)
        logits -= np.repeat(np.log(np.add.reduceat(np.exp(logits), firsts)), sizes)
        slope = (importance * np.exp(logits) - target) @ table + weights
        return -target @ logits + weights @ weights / 2, slope

    bounds = [(0 if positive else None, None)] * table.shape[1]
    return minimize(objective, np.zeros(table.shape[1]), jac=True, method="L-BFGS-B", bounds=bounds).x / scale
