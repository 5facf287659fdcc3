"""Learning to send any wording of a question to its topic."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_array
from scipy.special import log_softmax
from sklearn.linear_model import LogisticRegression

from clauserank.full.fitting.cases import Wordings
from clauserank.full.search.encoder import TextEncoder, unit
from clauserank.full.search.linear import Logistic, TermModels
from clauserank.full.search.router import Router
from clauserank.full.search.terms import bag, terms, words
from clauserank.full.settings import RouterSettings

TERMS_A_TOPIC = 1500


def fit_router(wordings: Wordings, encoder: TextEncoder, settings: RouterSettings) -> Router:
    """`wordings` has the topics in order, each with its labelled wording first."""
    texts = [text for own in wordings.values() for text in own]
    labels = np.repeat(np.arange(len(wordings)), [len(own) for own in wordings.values()])
    vectors = encoder.sentences(texts or [""])[: len(texts)]
    spelled = bag([words(text) for text in texts])
    columns, counts = np.unique(spelled.indices, return_counts=True)
    # The labelled wording counts as much as several rewordings.
    firsts = np.flatnonzero(np.diff(labels, prepend=-1))
    importance = np.ones(len(texts))
    importance[firsts] = 4
    rarity = settings.term_weight * np.log1p(len(texts) / counts) / np.log1p(len(texts))
    by_meaning, by_terms = fit_softmax(
        vectors, spelled[:, columns] * rarity, labels, importance, settings.inverse_penalty
    )
    strongest = [np.sort(np.argsort(-np.abs(weights))[:TERMS_A_TOPIC]) for weights in by_terms.T]
    models = [
        (columns[kept], (weights * rarity)[kept], 0.0) for kept, weights in zip(strongest, by_terms.T, strict=True)
    ]
    typical = unit(np.add.reduceat(vectors, firsts)) if texts else vectors
    return Router(TermModels.join(models), by_meaning, typical, vectors[firsts], *_common_terms(wordings))


def _common_terms(wordings: Wordings) -> tuple[np.ndarray, np.ndarray]:
    topics = Counter(key for own in wordings.values() for key in set(terms(words(" ".join(own))).tolist()))
    common = sorted(key for key, count in topics.items() if count > 1)
    shares = np.array([topics[key] for key in common]) / max(1, len(wordings))
    return np.array(common, np.int64), np.maximum((1 - shares) ** 2, 0.02).astype(np.float32)


def fit_softmax(
    dense: np.ndarray, sparse: csr_array, labels: np.ndarray, importance: np.ndarray, inverse_penalty: float
) -> tuple[np.ndarray, np.ndarray]:
    """Multinomial regression without a bias, on a dense and a sparse block, kept apart for speed."""
    classes, width = len(set(labels.tolist())), dense.shape[1]
    shape, truth = (width + sparse.shape[1], classes), np.eye(classes, dtype=np.float32)[labels]
    sparse = csr_array(sparse, dtype=np.float32)

    def objective(flat: np.ndarray) -> tuple[float, np.ndarray]:
        weights = flat.reshape(shape).astype(np.float32)
        found = log_softmax(dense @ weights[:width] + sparse @ weights[width:], axis=1)
        error = ((np.exp(found) - truth) * importance[:, None]).astype(np.float32)
        slope = np.vstack([dense.T @ error, sparse.T @ error]).ravel() + flat / inverse_penalty
        return -(found * truth).sum(axis=1) @ importance + flat @ flat / (2 * inverse_penalty), slope

    flat = np.zeros(shape[0] * classes)
    if classes > 1:
        flat = minimize(objective, flat, jac=True, method="L-BFGS-B", options={"maxiter": 25, "maxcor": 4}).x
    weights = flat.reshape(shape).astype(np.float32)
    return weights[:width], weights[width:]


def fit_logistic(features: Sequence[np.ndarray] | np.ndarray, labels: Sequence[bool] | np.ndarray) -> Logistic | None:
    """None if the labels are all alike, so that there is nothing to tell apart."""
    if len(set(np.asarray(labels).tolist())) < 2:
        return None
    model = LogisticRegression(solver="newton-cholesky").fit(np.asarray(features, np.float64), labels)
    return Logistic(model.coef_[0], np.array(model.intercept_[0]))
