"""How well a clause itself fits the question."""

from collections.abc import Iterator

import numpy as np

from clauserank.ranking.features.signals import Feature, Signals


def features(signals: Signals) -> Iterator[Feature]:
    candidates = signals.candidates
    yield Feature("any_type", signals.any_type[candidates])
    yield from (Feature(name, values[candidates]) for name, values in signals.field_matches.items())
    yield Feature("expert_logit", signals.prepared.expert_logits[candidates] @ signals.shares)
    yield Feature("phrases", _phrase_match(signals)[candidates])


def _phrase_match(signals: Signals) -> np.ndarray:
    """The question's pairs of words that each clause has, rare ones counting more."""
    hashed, clauses = signals.contract.hashed_terms, len(signals.contract)
    entries = np.flatnonzero(np.isin(hashed.indices, signals.query.phrases))
    _, phrase, holders = np.unique(hashed.indices[entries], return_inverse=True, return_counts=True)
    rarity = np.log1p(clauses / holders)
    rows = np.searchsorted(hashed.indptr, entries, side="right") - 1
    return np.bincount(rows, rarity[phrase], clauses) / max(rarity.sum(), 1)
