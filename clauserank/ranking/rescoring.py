"""Letting the encoder read the best candidates."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from clauserank.encoders.late_interaction import late_interaction
from clauserank.encoders.text_encoder import TextEncoder
from clauserank.ranking.linear import Features, Linear
from clauserank.ranking.scored import Scored


def encoder_scores(items: Sequence[Scored], rows: Sequence[np.ndarray], encoder: TextEncoder) -> list[Features]:
    """For each item, the named scores of the candidates in these rows."""
    clauses = [scored.candidates[own] for scored, own in zip(items, rows, strict=True)]
    pairs = [
        (scored.query.text, scored.contract.in_context(index))
        for scored, own in zip(items, clauses, strict=True)
        for index in own
    ]
    scores, edges = late_interaction(encoder, pairs) if pairs else {}, np.cumsum([0, *map(len, clauses)])
    return [{name: values[start:end] for name, values in scores.items()} for start, end in pairwise(edges)]


@dataclass(frozen=True)
class Blend:
    """How models of format versions 1 and 2, whose encoder is untrained, use it."""

    depth: int
    max_certainty: float
    change: Linear

    def is_needed(self, scored: Scored) -> bool:
        return scored.certainty < self.max_certainty

    def _features(self, scored: Scored, scores: Features) -> Features:
        """The scores that can move the best candidates, centred and scaled by the doubt."""
        named = {f"late_interaction.{name}": values for name, values in scores.items()}
        named["first_stage"] = scored.logits[scored.best(self.depth)]
        return {name: (values - values.mean()) * (1 - scored.certainty) for name, values in named.items()}

    def __call__(self, items: Sequence[Scored], encoder: TextEncoder) -> list[Scored]:
        unsure = list(filter(self.is_needed, items))
        scores = iter(encoder_scores(unsure, [scored.best(self.depth) for scored in unsure], encoder))
        return [self._moved(scored, next(scores)) if self.is_needed(scored) else scored for scored in items]

    def _moved(self, scored: Scored, scores: Features) -> Scored:
        best, logits = scored.best(self.depth), scored.logits.copy()
        logits[best] += self.change(self._features(scored, scores))
        rest = np.setdiff1d(np.arange(len(logits)), best)
        # Candidates that the encoder did not read keep their order, and pass none of the better half.
        logits[rest] = np.minimum(logits[rest], logits[rest] + np.median(logits[best] - scored.logits[best]))
        return scored._replace(logits=logits)
