"""What every group of features starts from: each clause's scores for a question, and the candidates that they pick."""

from typing import NamedTuple

import numpy as np
from scipy.special import expit

from clauserank.ranking.contract import Contract
from clauserank.ranking.router import Query

# How many candidates each signal puts forward.
BY_TYPE, BY_WORDS, BY_MEANING, BY_HEADING = 32, 16, 16, 20
BM25_K1, BM25_B = 1.2, 0.5
# Unrelated words have a similarity below this.
_NOISE = 0.2


class Feature(NamedTuple):
    name: str
    # One for each candidate.
    values: np.ndarray
    # A rise can only make a clause more likely.
    monotone: bool = True


class Prepared(NamedTuple):
    """A contract under one model."""

    contract: Contract
    # Clauses by clause types: each expert's logit.
    expert_logits: np.ndarray
    # For each clause type, the log of how usual it is in this kind of contract.
    log_prior: np.ndarray
    # Static vectors, of unit length.
    word_vectors: np.ndarray
    clause_vectors: np.ndarray


class Signals:
    """`shares` weighs the clause types. `routing` holds numbers on the question as a whole."""

    def __init__(self, query: Query, prepared: Prepared, shares: np.ndarray, routing: dict[str, float]) -> None:
        self.query, self.prepared, self.contract = query, prepared, prepared.contract
        self.shares, self.routing = shares, routing
        probabilities = expit(prepared.expert_logits)
        self.any_type = np.log(probabilities @ np.exp(prepared.log_prior) + 1e-7)
        self.field_matches = _matches(query, prepared)
        bm25, similar = self.field_matches.pop("body_exact"), self.field_matches.pop("body_similar")
        asked_type = np.log(probabilities @ shares + 1e-7)
        headed = np.sum(list(self.field_matches.values()), axis=0) + bm25 + 0.1 * self.any_type
        self.scores = {"asked_type": asked_type, "bm25": bm25, "similar": similar, "headed": headed}
        self.scores["static"] = prepared.clause_vectors @ query.vector

        tops = [_top(asked_type, BY_TYPE), _top(bm25, BY_WORDS), _top(similar + 0.02 * self.any_type, BY_MEANING)]
        tops.append(_top(headed, BY_HEADING))
        # Evidence often runs on from a clause that matches into one that does not.
        following = (np.minimum(top[:3] + 1, len(self.contract) - 1) for top in tops)
        self.candidates = np.unique(np.concatenate([*tops, *following]))


def damping(contract: Contract) -> np.ndarray:
    """For each clause, the count at which a word gets half of its weight in BM25."""
    return BM25_K1 * (1 - BM25_B + BM25_B * contract.lengths / max(1, contract.lengths.mean()))


def _top(signal: np.ndarray, count: int) -> np.ndarray:
    return np.argsort(-signal, kind="stable")[:count]


def _matches(query: Query, prepared: Prepared) -> dict[str, np.ndarray]:
    """A match by terms and one by word vectors: in the clause, in its heading and in its paragraph's opening."""
    contract = prepared.contract
    same = (contract.terms[:, None] == query.terms).astype(np.float32)
    similar = np.maximum(same, (prepared.word_vectors @ query.word_vectors.T - _NOISE) / (1 - _NOISE))
    # A high power makes the sum over a clause's words act as their maximum.
    both = np.hstack([same, np.maximum(similar, 0) ** 4])
    fields = {name: np.hsplit(getattr(contract, name) @ both, 2) for name in ("body", "heading", "lead")}

    def weights(counts: np.ndarray) -> np.ndarray:
        holders = np.minimum(counts, 1).sum(axis=0)
        weight = query.term_weights * np.log1p((len(contract) - holders + 0.5) / (holders + 1.5))
        return weight / max(weight.sum(), 1e-9)

    exact_weights, near_weights = map(weights, fields["body"])
    matches = {}
    for name, (counts, near) in fields.items():
        saturated = counts / (counts + damping(contract)[:, None]) if name == "body" else np.minimum(counts, 1)
        matches[f"{name}_exact"] = saturated @ exact_weights
        matches[f"{name}_similar"] = np.minimum(near, 1) ** 0.25 @ near_weights
    # The share of the heading that the question covers: "Insurance" suits it better than "Insurance and Taxes".
    covered = np.maximum(similar * query.term_weights, 0).max(axis=1, initial=0)
    return matches | {"heading_covered": contract.heading @ covered / np.maximum(contract.heading.sum(axis=1), 1)}
