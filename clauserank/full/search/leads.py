"""Which of many contracts are worth reading for a question, judged without opening any."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array
from scipy.special import expit

from clauserank.full.search.contract import Contract
from clauserank.full.search.first_stage import FirstStage, Topics
from clauserank.full.search.postings import Postings
from clauserank.full.search.router import Query, route
from clauserank.full.search.signals import damping
from clauserank.full.search.terms import COLUMNS

# A term that tells this little, beside the one that tells most, is not worth its long list.
_NEGLIGIBLE = 0.1


@dataclass(frozen=True)
class Leads:
    # Contracts by topics: the probability of the contract's best clause.
    by_topic: np.ndarray
    # Clauses by terms: BM25's weight in a byte. And each contract's first clause.
    by_term: Postings
    firsts: np.ndarray

    @classmethod
    def of(cls, contracts: Sequence[Contract], topics: Topics) -> "Leads":
        return cls(
            np.array([expit(topics.experts(contract.features).max(axis=0)) for contract in contracts]),
            Postings.of([_term_weights(contract) for contract in contracts]),
            np.cumsum([0, *map(len, contracts[:-1])]),
        )

    def best_match(self, entries: Sequence[slice], weights: np.ndarray) -> np.ndarray:
        """The BM25 score of each contract's best clause."""
        scores = np.zeros(self.by_term.height, np.float32)
        for own, weight in zip(entries, weights, strict=True):
            if weight:
                np.add.at(scores, self.by_term.rows[own], weight * self.by_term.values[own])
        return np.maximum.reduceat(scores, self.firsts)


def _term_weights(contract: Contract) -> csr_array:
    """A word of the heading counts as two of the clause."""
    counts = contract.body + 2 * contract.heading
    columns = (contract.terms % COLUMNS).astype(np.int32)[counts.indices]
    found = csr_array((counts.data, columns, counts.indptr), (len(contract), COLUMNS))
    found.sum_duplicates()
    weights = found.data / (found.data + np.repeat(damping(contract), np.diff(found.indptr)))
    found.data = np.ceil(255 * weights).astype(np.uint8)
    return found


def promise(leads: Sequence[Leads], query: Query, stage: FirstStage) -> np.ndarray:
    """For each contract, a number that is low if it is to be read early.

    The best by topic and the best by words take turns, in proportion to how sure the topic is.
    """
    shares, signs = route(query, np.zeros(len(query.logits)))
    sure = float(stage.certainty(signs)) if shares.any() else 0.0
    entries = [own.by_term.entries(query.terms % COLUMNS) for own in leads]
    holders = np.sum([[entry.stop - entry.start for entry in own] for own in entries], axis=0)
    weights = query.term_weights * np.log1p(sum(own.by_term.height for own in leads) / (holders + 1)) * (holders > 0)
    weights = np.where(weights >= _NEGLIGIBLE * weights.max(initial=0), weights, 0).astype(np.float32)
    by_words = np.concatenate([own.best_match(found, weights) for own, found in zip(leads, entries, strict=True)])
    by_topic = np.concatenate([(own.by_topic * shares).sum(axis=1) for own in leads])
    # Words always get a share: a question on a known topic may add a term that few contracts have.
    sure = min(max(sure, 0.01), 0.75)
    return np.minimum(_ranks(by_topic) / sure, _ranks(by_words) / (1 - sure))


def _ranks(scores: np.ndarray) -> np.ndarray:
    """From 1. Equal scores share their middle rank, so a signal that tells nothing puts nothing first."""
    falling = np.sort(-scores)
    return (falling.searchsorted(-scores, "left") + 1 + falling.searchsorted(-scores, "right")) / 2
