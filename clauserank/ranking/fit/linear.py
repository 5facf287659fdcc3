"""Fitting the small linear models."""

from collections.abc import Sequence

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_array
from scipy.special import expit, log_softmax

from clauserank.ranking.linear import Features, Linear, TermModels, select


def stacked(rows: Sequence[Features]) -> Features:
    return {name: np.hstack([row[name] for row in rows]) for name in rows[0]}


def balanced(labels: np.ndarray) -> np.ndarray:
    """Weights under which both labels are equally common."""
    return len(labels) / 2 / np.where(labels, labels.sum(), (~labels).sum())


def fit_change(
    table: Features, labels: np.ndarray, offset: np.ndarray | int = 0, weights: np.ndarray | int = 1
) -> Linear:
    """A logistic model that is added to `offset`. With few labels, or only one kind, it changes little or nothing."""
    names = list(table)
    if labels.all() or not labels.any():
        return Linear.of(dict.fromkeys(names, 0))
    values = select(table, names).astype(np.float64)
    centre, scale = values.mean(axis=0), values.std(axis=0) + 1e-6
    values = np.column_stack([(values - centre) / scale, np.ones(len(values))])
    penalty = np.append(np.ones(len(names)), 1e-2)

    def objective(fitted: np.ndarray) -> tuple[float, np.ndarray]:
        logits = offset + values @ fitted
        loss = np.sum(weights * (np.logaddexp(0, logits) - labels * logits)) + penalty @ fitted**2 / 2
        return loss, (weights * (expit(logits) - labels)) @ values + penalty * fitted

    fitted = minimize(objective, np.zeros(len(names) + 1), jac=True, method="L-BFGS-B").x
    return Linear(names, fitted[:-1] / scale, np.array(fitted[-1] - fitted[:-1] / scale @ centre))


def fit_choice(
    choices: Sequence[Features], targets: Sequence[np.ndarray], offset: np.ndarray | int = 0, positive: bool = False
) -> Linear:
    """A conditional logit: `softmax(offset + model(choice))` nears each target, whose sum is its importance."""
    names, sizes = list(choices[0]), [len(target) for target in targets]
    table, target = np.vstack([select(choice, names) for choice in choices]).astype(np.float64), np.concatenate(targets)
    firsts, scale = np.cumsum([0, *sizes[:-1]]), table.std(axis=0) + 1e-6
    importance, table = np.repeat(np.add.reduceat(target, firsts), sizes), table / scale

    def objective(weights: np.ndarray) -> tuple[float, np.ndarray]:
        logits = offset + table @ weights
        logits -= np.repeat(np.maximum.reduceat(logits, firsts), sizes)
        logits -= np.repeat(np.log(np.add.reduceat(np.exp(logits), firsts)), sizes)
        gradient = (importance * np.exp(logits) - target) @ table + weights
        return -target @ logits + weights @ weights / 2, gradient

    bounds = [(0 if positive else None, None)] * len(names)
    fitted = minimize(objective, np.zeros(len(names)), jac=True, method="L-BFGS-B", bounds=bounds)
    return Linear(names, fitted.x / scale, np.array(0.0))


def fit_softmax(
    dense: np.ndarray, sparse: csr_array, labels: np.ndarray, importance: np.ndarray, inverse_penalty: float
) -> tuple[np.ndarray, np.ndarray]:
    """Multinomial regression without a bias, on a dense and a sparse block, kept apart for speed."""
    classes, width = len(set(labels.tolist())), dense.shape[1]
    shape, truth = (width + sparse.shape[1], classes), np.eye(classes, dtype=np.float32)[labels]
    sparse = csr_array(sparse, dtype=np.float32)

    def objective(flat: np.ndarray) -> tuple[float, np.ndarray]:
        weights = flat.reshape(shape).astype(np.float32)
        log_shares = log_softmax(dense @ weights[:width] + sparse @ weights[width:], axis=1)
        error = ((np.exp(log_shares) - truth) * importance[:, None]).astype(np.float32)
        gradient = np.vstack([dense.T @ error, sparse.T @ error]).ravel() + flat / inverse_penalty
        return -(log_shares * truth).sum(axis=1) @ importance + flat @ flat / (2 * inverse_penalty), gradient

    flat = np.zeros(shape[0] * classes)
    if classes > 1:
        flat = minimize(objective, flat, jac=True, method="L-BFGS-B", options={"maxiter": 25, "maxcor": 4}).x
    weights = flat.reshape(shape).astype(np.float32)
    return weights[:width], weights[width:]


def strongest_terms(columns: np.ndarray, weights: np.ndarray, count: int, scale: np.ndarray | int = 1) -> TermModels:
    """A model for each class, with only the terms of its largest weights."""
    strongest = ((row, np.sort(np.argsort(-np.abs(row))[:count])) for row in weights.T)
    return TermModels.join([(columns[kept], (row * scale)[kept], 0.0) for row, kept in strongest])
