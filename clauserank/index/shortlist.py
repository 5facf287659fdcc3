"""Which of many contracts are worth reading for a question, judged without opening any."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array
from scipy.special import expit

from clauserank.ranking.contract import Contract
from clauserank.ranking.features.signals import damping
from clauserank.ranking.first_stage import FirstStage, TypeModels
from clauserank.ranking.postings import Postings
from clauserank.ranking.router import Query, route_with_certainty
from clauserank.ranking.terms import COLUMNS

# A term that tells this little, beside the one that tells most, is not worth its long list.
_NEGLIGIBLE = 0.1


@dataclass(frozen=True)
class ShortlistIndex:
    # Contracts by clause types: the probability of the contract's best clause.
    by_type: np.ndarray
    # Clauses by terms: BM25's weight in a byte. And each contract's first clause.
    by_term: Postings
    firsts: np.ndarray

    @classmethod
    def of(cls, contracts: Sequence[Contract], types: TypeModels) -> "ShortlistIndex":
        return cls(
            np.array([expit(types.experts(contract.hashed_terms).max(axis=0)) for contract in contracts]),
            Postings.of([_term_weights(contract) for contract in contracts]),
            np.cumsum([0, *map(len, contracts[:-1])]),
        )

    def best_match(self, entries: Sequence[slice], weights: np.ndarray) -> np.ndarray:
        """The BM25 score of each contract's best clause."""
        scores = np.zeros(self.by_term.height, np.float32)
        for span, weight in zip(entries, weights, strict=True):
            if weight:
                np.add.at(scores, self.by_term.rows[span], weight * self.by_term.values[span])
        return np.maximum.reduceat(scores, self.firsts)


def _term_weights(contract: Contract) -> csr_array:
    """A word of the heading counts as two of the clause."""
    counts = contract.body + 2 * contract.heading
    columns = (contract.terms % COLUMNS).astype(np.int32)[counts.indices]
    table = csr_array((counts.data, columns, counts.indptr), (len(contract), COLUMNS))
    table.sum_duplicates()
    weights = table.data / (table.data + np.repeat(damping(contract), np.diff(table.indptr)))
    table.data = np.ceil(255 * weights).astype(np.uint8)
    return table


def priority(indexes: Sequence[ShortlistIndex], query: Query, stage: FirstStage) -> np.ndarray:
    """For each contract, a number that is low if it is to be read early.

    The best by clause type and the best by words take turns, in proportion to how sure the type is.
    """
    shares, sure = route_with_certainty(query, np.zeros(len(query.logits)), stage.certainty)
    entries = [index.by_term.entries(query.terms % COLUMNS) for index in indexes]
    holders = np.sum([[entry.stop - entry.start for entry in spans] for spans in entries], axis=0)
    clauses = sum(index.by_term.height for index in indexes)
    weights = query.term_weights * np.log1p(clauses / (holders + 1)) * (holders > 0)
    weights = np.where(weights >= _NEGLIGIBLE * weights.max(initial=0), weights, 0).astype(np.float32)
    by_words = np.concatenate([index.best_match(spans, weights) for index, spans in zip(indexes, entries, strict=True)])
    by_type = np.concatenate([(index.by_type * shares).sum(axis=1) for index in indexes])
    # Words always get a share: a question on a known type may add a term that few contracts have.
    sure = min(max(sure, 0.01), 0.75)
    return np.minimum(_ranks(by_type) / sure, _ranks(by_words) / (1 - sure))


def _ranks(scores: np.ndarray) -> np.ndarray:
    """From 1. Equal scores share their middle rank, so a signal that tells nothing puts nothing first."""
    falling = np.sort(-scores)
    return (falling.searchsorted(-scores, "left") + 1 + falling.searchsorted(-scores, "right")) / 2
