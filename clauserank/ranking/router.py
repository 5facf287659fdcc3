"""Which of the trained clause types a question asks for, in whatever words, and how sure that is."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.special import expit, softmax

from clauserank.encoders.static import unit
from clauserank.encoders.text_encoder import TextEncoder
from clauserank.ranking.linear import Features, Linear, TermModels
from clauserank.ranking.terms import COLUMNS, bag, terms, words


class Query(NamedTuple):
    """A question's own words, ready for any contract."""

    text: str
    terms: np.ndarray
    term_weights: np.ndarray
    # Static vectors: of each term, and of the whole.
    word_vectors: np.ndarray
    vector: np.ndarray
    # The columns of its pairs of neighbouring terms.
    phrases: np.ndarray
    # The next three have a value for each clause type.
    logits: np.ndarray
    like_typical: np.ndarray
    like_original: np.ndarray


@dataclass(frozen=True)
class Router:
    by_terms: TermModels
    by_meaning: np.ndarray
    # For each clause type: the mean vector of its wordings, and the vector of the labelled wording.
    typical: np.ndarray
    original: np.ndarray
    # Terms that questions on many types use ("does", "contract"), and how much each tells; any other tells 1.
    common_terms: np.ndarray
    common_weights: np.ndarray

    @cached_property
    def _weight(self) -> dict[int, float]:
        return dict(zip(self.common_terms.tolist(), self.common_weights.tolist(), strict=True))

    def read(self, asks: Sequence[str], encoder: TextEncoder) -> list[Query]:
        if not asks:
            return []
        vectors, spellings = encoder.sentences(asks), [words(ask) for ask in asks]
        logits = self.by_terms(bag(spellings)) + vectors @ self.by_meaning
        typical, original = vectors @ self.typical.T, vectors @ self.original.T
        queries = []
        for row, (ask, spelled) in enumerate(zip(asks, spellings, strict=True)):
            hashes, firsts = np.unique(terms(spelled), return_index=True)
            weights = np.array([self._weight.get(key, 1.0) for key in hashes.tolist()], np.float32)
            static = encoder.static.words(spelled)
            phrases = np.setdiff1d(bag([spelled]).indices, hashes % COLUMNS)
            own = ask, hashes, weights, unit(static[firsts]), unit(static.sum(axis=0)), phrases
            queries.append(Query(*own, logits[row], typical[row], original[row]))
        return queries


def route(query: Query, log_prior: np.ndarray) -> tuple[np.ndarray, Features]:
    """Each clause type's probability, and the features that tell whether the best one is right.

    `log_prior` says how usual each type is in this kind of contract; -inf hides a type.
    """
    logits = query.logits + log_prior
    if not np.isfinite(logits).any():
        names = "log_odds", "logit", "log_prior", "like_typical", "like_original", "exact"
        return np.zeros(len(logits)), dict.fromkeys(names, 0)
    shares = softmax(logits)
    best = shares.argmax()
    return shares, {
        "log_odds": np.log(shares[best] / (1 - shares[best] + 1e-4)),
        "logit": logits[best],
        "log_prior": log_prior[best],
        "like_typical": query.like_typical[best],
        "like_original": query.like_original[best],
        "exact": max(0.0, query.like_original[best] - 0.85) * 10,
    }


def route_with_certainty(query: Query, log_prior: np.ndarray, certainty: Linear) -> tuple[np.ndarray, float]:
    shares, features = route(query, log_prior)
    return shares, float(expit(certainty(features))) if shares.any() else 0.0
