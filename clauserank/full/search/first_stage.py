"""The first stage: each clause's probability of being evidence, without a neural model reading the contract."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from scipy.special import softmax

from clauserank.full.search.contract import Contract
from clauserank.full.search.encoder import TextEncoder
from clauserank.full.search.linear import Logistic, TermModels
from clauserank.full.search.router import Query, Router, route
from clauserank.full.search.signals import Prepared, Signals, signals

# A topic stays possible in a kind of contract that it was never asked of.
_OUT_OF_PLACE = 0.03


class Scored(NamedTuple):
    """One question's candidates in one contract."""

    query: Query
    contract: Contract
    places: np.ndarray
    logits: np.ndarray
    # The probability that the question is on a trained topic, and was sent to it.
    certainty: float
    presence_signs: np.ndarray


@dataclass(frozen=True)
class Topics:
    """What was learned of each topic: a set of training questions that ask the same thing."""

    experts: TermModels
    # Tells kinds of contract (domains) apart; and kinds by topics, 1 where a topic was asked of a kind.
    kinds: TermModels
    asked_of: np.ndarray
    # For each topic: the log of its usual number of clauses, and the log-odds that a contract has it.
    sizes: np.ndarray
    presence: np.ndarray

    def fit(self, contract: Contract) -> np.ndarray:
        return np.log(np.maximum(softmax(self.kinds(contract.profile)[0]) @ self.asked_of, _OUT_OF_PLACE))

    def prepare(self, contract: Contract, encoder: TextEncoder) -> Prepared:
        return Prepared(contract, self.experts(contract.features), self.fit(contract), encoder.words(contract.words))

    def describe(self, query: Query, prepared: Prepared, certainty: Logistic) -> tuple[Signals, float, float]:
        """The candidates' signals, the routing's certainty and the topic's log-odds of being present."""
        shares, signs = route(query, prepared.fit)
        sure = float(certainty(signs)) if shares.any() else 0.0
        return signals(query, prepared, shares, [sure, float(shares @ self.sizes)]), sure, float(shares @ self.presence)


@dataclass(frozen=True)
class FirstStage:
    topics: Topics
    router: Router
    certainty: Logistic
    # Gradient-boosted trees over the signals, in LightGBM's text format.
    trees: str

    @cached_property
    def _booster(self) -> Any:
        from lightgbm import Booster

        return Booster(model_str=self.trees)

    def score(self, asked: Sequence[tuple[Query, Prepared]]) -> list[Scored]:
        if not asked:
            return []
        described = [self.topics.describe(query, prepared, self.certainty) for query, prepared in asked]
        # A few hundred rows take less time than waking other threads.
        table = np.vstack([found.table for found, _, _ in described])
        logits = self._booster.predict(table, raw_score=True, num_threads=1)
        parts = np.split(logits, np.cumsum([len(found.candidates) for found, _, _ in described])[:-1])
        return [
            Scored(query, prepared.contract, found.candidates, part, sure, _presence_signs(part, found, sure, prior))
            for (query, prepared), (found, sure, prior), part in zip(asked, described, parts, strict=True)
        ]


def _presence_signs(logits: np.ndarray, found: Signals, certainty: float, prior: float) -> np.ndarray:
    best = logits.max()
    return np.array([best, best * certainty, certainty, found.best_by_topic * certainty, prior * certainty])
