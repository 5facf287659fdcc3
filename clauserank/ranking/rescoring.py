"""Neural models rescore the best candidates, but only of questions on which the first stage is unsure."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from clauserank.core.workers import in_threads
from clauserank.encoders.text_encoder import TextEncoder, unit
from clauserank.encoders.windows import Pair
from clauserank.ranking.first_stage import Scored
from clauserank.ranking.linear import Features, Linear, select

# Gives named scores of (question, clause) pairs.
Rescorer = Callable[[TextEncoder, Sequence[Pair]], Features]


def late_interaction(encoder: TextEncoder, pairs: Sequence[Pair]) -> Features:
    """The router's own encoder as an untrained ColBERT: mean MaxSim, and the cosine of the mean vectors."""
    asks = list(dict.fromkeys(ask for ask, _ in pairs))
    asked = {ask: _vectors(tokens) for ask, tokens in zip(asks, in_threads(encoder.tokens, asks), strict=True)}
    wanted = defaultdict(list)
    for row, (_, clause) in enumerate(pairs):
        wanted[clause].append(row)
    maxsim, cosine = np.zeros((2, len(pairs)))

    def read(clause: str) -> None:
        mean, tokens = _vectors(encoder.tokens(clause))
        for row in wanted[clause]:
            ask_mean, ask_tokens = asked[pairs[row][0]]
            maxsim[row], cosine[row] = (ask_tokens @ tokens.T).max(axis=1).mean(), ask_mean @ mean

    in_threads(read, wanted)
    return {"maxsim": maxsim, "cosine": cosine}


def _vectors(tokens: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    return unit(tokens.mean(axis=0)), unit(tokens)


RESCORERS: dict[str, Rescorer] = {"late_interaction": late_interaction}


@dataclass(frozen=True)
class Blend:
    rescorers: list[str]
    depth: int
    max_certainty: float
    change: Linear

    def is_needed(self, scored: Scored) -> bool:
        return bool(self.rescorers) and scored.certainty < self.max_certainty

    def best(self, scored: Scored) -> np.ndarray:
        return np.argsort(-scored.logits, kind="stable")[: self.depth]

    def features(self, items: Sequence[Scored], encoder: TextEncoder) -> list[Features]:
        """For each item, the scores that can move its best candidates, centred and scaled by the doubt."""
        if not items:
            return []
        best = [self.best(scored) for scored in items]
        pairs = [
            (scored.query.text, scored.contract.in_context(index))
            for scored, rows in zip(items, best, strict=True)
            for index in scored.candidates[rows]
        ]
        scores = {"first_stage": np.concatenate([item.logits[rows] for item, rows in zip(items, best, strict=True)])}
        for rescorer in filter(RESCORERS.__contains__, self.rescorers):
            scores |= {f"{rescorer}.{name}": values for name, values in RESCORERS[rescorer](encoder, pairs).items()}
        tables = np.split(select(scores, list(scores)), np.cumsum([len(rows) for rows in best])[:-1])
        return [
            dict(zip(scores, ((table - table.mean(axis=0)) * (1 - scored.certainty)).T, strict=True))
            for scored, table in zip(items, tables, strict=True)
        ]

    def __call__(self, items: Sequence[Scored], encoder: TextEncoder) -> list[Scored]:
        features = iter(self.features([scored for scored in items if self.is_needed(scored)], encoder))
        return [self._moved(scored, next(features)) if self.is_needed(scored) else scored for scored in items]

    def _moved(self, scored: Scored, features: Features) -> Scored:
        best = self.best(scored)
        logits = scored.logits.copy()
        logits[best] += self.change(features)
        rest = np.setdiff1d(np.arange(len(logits)), best)
        # Candidates that no neural model read keep their order, and pass none of the better half.
        logits[rest] = np.minimum(logits[rest], logits[rest] + np.median(logits[best] - scored.logits[best]))
        return scored._replace(logits=logits)
