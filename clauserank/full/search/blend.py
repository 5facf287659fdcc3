"""Neural models rescore the best candidates, but only of questions on which the first stage is unsure."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from clauserank.full.search.first_stage import Scored
from clauserank.full.search.parts import Part


@dataclass(frozen=True)
class Blend:
    parts: list[str]
    depth: int
    max_certainty: float
    # One for each column of `columns`.
    weights: np.ndarray

    def is_needed(self, scored: Scored) -> bool:
        return bool(self.parts) and scored.certainty < self.max_certainty

    def best(self, scored: Scored) -> np.ndarray:
        return np.argsort(-scored.logits, kind="stable")[: self.depth]

    def pairs(self, scored: Scored) -> list[tuple[str, str]]:
        return [(scored.query.text, scored.contract.in_context(place)) for place in scored.places[self.best(scored)]]

    def columns(self, items: Sequence[Scored], parts: Mapping[str, Part]) -> list[np.ndarray]:
        """For each item, its best candidates by the scores that can move them, centred and scaled by the doubt."""
        if not items:
            return []
        pairs = [self.pairs(scored) for scored in items]
        scores = np.column_stack([parts[name]([pair for own in pairs for pair in own]) for name in self.parts])
        found = []
        for scored, own in zip(items, np.split(scores, np.cumsum([len(own) for own in pairs])[:-1]), strict=True):
            table = np.column_stack([scored.logits[self.best(scored)], own])
            found.append((table - table.mean(axis=0)) * (1 - scored.certainty))
        return found

    def __call__(self, items: Sequence[Scored], parts: Mapping[str, Part]) -> list[Scored]:
        columns = iter(self.columns([scored for scored in items if self.is_needed(scored)], parts))
        return [self._moved(scored, next(columns)) if self.is_needed(scored) else scored for scored in items]

    def _moved(self, scored: Scored, columns: np.ndarray) -> Scored:
        best = self.best(scored)
        logits = scored.logits.copy()
        logits[best] += columns @ self.weights
        rest = np.setdiff1d(np.arange(len(logits)), best)
        # Candidates that no neural model read keep their order, and pass none of the better half.
        logits[rest] = np.minimum(logits[rest], logits[rest] + np.median(logits[best] - scored.logits[best]))
        return scored._replace(logits=logits)
