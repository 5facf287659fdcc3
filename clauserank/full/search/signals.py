"""The evidence that the first stage weighs: for a question, each likely clause of a contract as a row of numbers."""

from typing import NamedTuple

import numpy as np
from scipy.special import expit

from clauserank.full.search.contract import Contract
from clauserank.full.search.router import Query

# How many candidates each signal puts forward.
BY_TOPIC, BY_WORDS, BY_MEANING, BY_HEADING = 32, 16, 16, 20
BM25_K1, BM25_B = 1.2, 0.5
# Unrelated words have a similarity below this.
_NOISE = 0.2


class Prepared(NamedTuple):
    """A contract under one model."""

    contract: Contract
    # Clauses by topics: each topic's logit.
    experts: np.ndarray
    # For each topic, the log of how usual it is in this kind of contract.
    fit: np.ndarray
    word_vectors: np.ndarray


class Signals(NamedTuple):
    candidates: np.ndarray
    # A rise in any of these can only make a clause more likely.
    rising: np.ndarray
    other: np.ndarray
    best_by_topic: float

    @property
    def table(self) -> np.ndarray:
        return np.hstack([self.rising, self.other], dtype=np.float32)


def signals(query: Query, prepared: Prepared, shares: np.ndarray, about: list[float]) -> Signals:
    """`shares` weighs the topics. `about` holds numbers on the question, which every row repeats."""
    contract = prepared.contract
    probabilities = expit(prepared.experts)
    topic = np.log(probabilities @ shares + 1e-7)
    notable = np.log(probabilities @ np.exp(prepared.fit) + 1e-7)
    lexical, semantic, *in_fields = _matches(query, prepared)
    headed = np.sum(in_fields, axis=0) + lexical + 0.1 * notable
    tops = [_top(topic, BY_TOPIC), _top(lexical, BY_WORDS), _top(semantic + 0.02 * notable, BY_MEANING)]
    tops.append(_top(headed, BY_HEADING))
    # Evidence often runs on from a clause that matches into one that does not.
    found = np.unique(np.concatenate([*tops, *(np.minimum(top[:3] + 1, len(contract) - 1) for top in tops)]))

    rising, other = [notable[found], *(match[found] for match in in_fields)], list(contract.shape[found].T)
    rising += [prepared.experts[found] @ shares, _phrase_match(query, contract)[found]]
    for signal in (topic, lexical, semantic, headed):
        best, relative = signal.argmax(), signal - signal.max()
        around = np.pad(relative, 3, constant_values=relative.min())[found[:, None] + np.arange(7)]
        rising += [
            signal[found],
            relative[found],
            -np.searchsorted(np.sort(-signal), -signal[found]),
            around[:, 2],
            around[:, 4],
            around[:, :3].max(axis=1),
            around[:, 4:].max(axis=1),
            around.mean(axis=1),
            np.maximum.reduceat(relative, contract.paragraph_starts)[contract.paragraphs[found]],
            np.maximum.reduceat(relative, contract.section_starts)[contract.sections[found]],
            (np.bincount(contract.sections, relative) / np.bincount(contract.sections))[contract.sections[found]],
        ]
        other += [np.clip(found - best, -30, 30)]
    other += [np.full(len(found), value) for value in (topic.max(), *about)]
    return Signals(found, np.column_stack(rising), np.column_stack(other), float((prepared.experts @ shares).max()))


def damping(contract: Contract) -> np.ndarray:
    """For each clause, the count at which a word gets half of its weight in BM25."""
    return BM25_K1 * (1 - BM25_B + BM25_B * contract.lengths / max(1, contract.lengths.mean()))


def _top(signal: np.ndarray, count: int) -> np.ndarray:
    return np.argsort(-signal, kind="stable")[:count]


def _phrase_match(query: Query, contract: Contract) -> np.ndarray:
    """The question's pairs of words that each clause has, rare ones counting more."""
    features = contract.features
    entries = np.flatnonzero(np.isin(features.indices, query.phrases))
    _, phrase, holders = np.unique(features.indices[entries], return_inverse=True, return_counts=True)
    rarity = np.log1p(len(contract) / holders)
    rows = np.searchsorted(features.indptr, entries, side="right") - 1
    return np.bincount(rows, rarity[phrase], len(contract)) / max(rarity.sum(), 1)


def _matches(query: Query, prepared: Prepared) -> list[np.ndarray]:
    """BM25 and a match by word vectors in the clause, then both in its heading and in its paragraph's opening."""
    contract = prepared.contract
    same = (contract.terms[:, None] == query.terms).astype(np.float32)
    similar = np.maximum(same, (prepared.word_vectors @ query.word_vectors.T - _NOISE) / (1 - _NOISE))
    # A high power makes the sum over a clause's words act as their maximum.
    both = np.hstack([same, np.maximum(similar, 0) ** 4])
    (counts, near), *fields = (np.hsplit(field @ both, 2) for field in (contract.body, contract.heading, contract.lead))

    def weights(matches: np.ndarray) -> np.ndarray:
        holders = np.minimum(matches, 1).sum(axis=0)
        weight = query.term_weights * np.log1p((len(contract) - holders + 0.5) / (holders + 1.5))
        return weight / max(weight.sum(), 1e-9)

    exact_weights, near_weights = weights(counts), weights(near)
    found = [counts / (counts + damping(contract)[:, None]) @ exact_weights, np.minimum(near, 1) ** 0.25 @ near_weights]
    for in_field, near_field in fields:
        found += [np.minimum(in_field, 1) @ exact_weights, np.minimum(near_field, 1) ** 0.25 @ near_weights]
    # The share of the heading that the question covers: "Insurance" suits it better than "Insurance and Taxes".
    covered = np.maximum(similar * query.term_weights, 0).max(axis=1, initial=0)
    return [*found, contract.heading @ covered / np.maximum(contract.heading.sum(axis=1), 1)]
