"""Learning to send any wording of a question to its clause type."""

from collections import Counter

import numpy as np

from clauserank.data.clause_types import Rewordings
from clauserank.encoders.static import unit
from clauserank.encoders.text_encoder import TextEncoder
from clauserank.ranking.fit.linear import fit_softmax, strongest_terms
from clauserank.ranking.fit.settings import RouterSettings
from clauserank.ranking.router import Router
from clauserank.ranking.terms import bag, terms, words

TERMS_A_TYPE = 1500


def fit_router(wordings: Rewordings, encoder: TextEncoder, settings: RouterSettings) -> Router:
    """`wordings` has the clause types in order, each with its labelled wording first."""
    texts = [text for listed in wordings.values() for text in listed]
    labels = np.repeat(np.arange(len(wordings)), [len(listed) for listed in wordings.values()])
    vectors = encoder.sentences(texts or [""])[: len(texts)]
    spelled = bag([words(text) for text in texts])
    columns, counts = np.unique(spelled.indices, return_counts=True)
    # The labelled wording counts as much as several rewordings.
    firsts = np.flatnonzero(np.diff(labels, prepend=-1))
    importance = np.ones(len(texts))
    importance[firsts] = 4
    rarity = settings.term_weight * np.log1p(len(texts) / counts) / np.log1p(len(texts))
    weighted = spelled[:, columns] * rarity
    by_meaning, weights = fit_softmax(vectors, weighted, labels, importance, settings.inverse_penalty)
    by_terms = strongest_terms(columns, weights, TERMS_A_TYPE, rarity)
    typical = unit(np.add.reduceat(vectors, firsts)) if texts else vectors
    return Router(by_terms, by_meaning, typical, vectors[firsts], *_common_terms(wordings))


def _common_terms(wordings: Rewordings) -> tuple[np.ndarray, np.ndarray]:
    types = Counter(key for listed in wordings.values() for key in set(terms(words(" ".join(listed))).tolist()))
    common = sorted(key for key, count in types.items() if count > 1)
    shares = np.array([types[key] for key in common]) / max(1, len(wordings))
    return np.array(common, np.int64), np.maximum((1 - shares) ** 2, 0.02).astype(np.float32)
