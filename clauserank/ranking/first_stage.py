"""The first stage: each clause's probability of being evidence, without a neural model reading the contract."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import softmax

from clauserank.encoders.static import unit
from clauserank.encoders.text_encoder import TextEncoder
from clauserank.ranking.contract import Contract
from clauserank.ranking.features.signals import Prepared, Signals
from clauserank.ranking.features.table import feature_table
from clauserank.ranking.general import General, shortlist_features
from clauserank.ranking.linear import Linear, TermModels
from clauserank.ranking.lookups import Found, look_up
from clauserank.ranking.presence import presence_features
from clauserank.ranking.router import Query, Router, route_with_certainty
from clauserank.ranking.scored import Scored
from clauserank.ranking.trees import Trees

# A clause type stays possible in a kind of contract that it was never asked of.
_MIN_PRIOR = 0.03
# The logit of a clause that the outline finds, and how many such are candidates.
_SURE, _MAX_FOUND = 6.0, 200


@dataclass(frozen=True)
class TypeModels:
    """What was learned of each clause type."""

    experts: TermModels
    # Tells kinds of contract (domains) apart; and kinds by clause types, 1 where a type was asked of a kind.
    kinds: TermModels
    asked_of: np.ndarray
    # For each clause type: the log of its usual number of clauses, and the log-odds that a contract has it.
    sizes: np.ndarray
    presence: np.ndarray

    def log_prior(self, contract: Contract) -> np.ndarray:
        return np.log(np.maximum(softmax(self.kinds(contract.profile)[0]) @ self.asked_of, _MIN_PRIOR))

    def prepare(self, contract: Contract, encoder: TextEncoder) -> Prepared:
        logits, words = self.experts(contract.hashed_terms), encoder.static.words(contract.words)
        clauses = unit((contract.body + contract.heading) @ words)
        return Prepared(contract, logits, self.log_prior(contract), unit(words), clauses)

    def signals(self, query: Query, prepared: Prepared, certainty: Linear) -> Signals:
        shares, sure = route_with_certainty(query, prepared.log_prior, certainty)
        return Signals(query, prepared, shares, {"certainty": sure, "usual_size": float(shares @ self.sizes)})


@dataclass(frozen=True)
class FirstStage:
    types: TypeModels
    router: Router
    certainty: Linear
    ranker: Trees

    def score(self, queries: Sequence[Query], prepared: Prepared, general: General) -> list[Scored]:
        return [self._score(self.types.signals(query, prepared, self.certainty), general) for query in queries]

    def _score(self, signals: Signals, general: General) -> Scored:
        found, shortlist = look_up(signals.query.text, signals.contract), general.shortlist(shortlist_features(signals))
        added = [
            np.argsort(-shortlist, kind="stable")[: general.depth],
            *([found.clauses[:_MAX_FOUND]] if found else []),
        ]
        signals.candidates = candidates = np.union1d(signals.candidates, np.concatenate(added))
        logits = self.ranker({name: feature.values for name, feature in feature_table(signals).items()})
        presence, certainty = presence_features(signals, logits, self.types.presence), signals.routing["certainty"]
        scored = Scored(signals.query, signals.contract, candidates, logits, certainty, presence, shortlist[candidates])
        return _settled(scored, found) if found else scored


def _settled(scored: Scored, found: Found) -> Scored:
    """What the outline found comes first; or alone, if the question only says where to look."""
    is_found = np.isin(scored.candidates, found.clauses)
    if not found.is_answer:
        return scored.only(is_found)._replace(is_narrowed=True)
    logits, first = np.minimum(scored.logits, 0) - _SURE, found.clauses[:_MAX_FOUND]
    logits[scored.candidates.searchsorted(first)] = _SURE - np.log1p(np.arange(len(first)))
    return scored._replace(logits=logits, is_looked_up=True, presence=float(is_found.any()), cited=found.cited)
