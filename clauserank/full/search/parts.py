"""The neural parts that may rescore candidates."""

from collections import defaultdict
from collections.abc import Callable, Sequence

import numpy as np

from clauserank.full.search.encoder import TextEncoder, in_threads, unit

Pair = tuple[str, str]
# Scores (question, clause) pairs: a row for each pair, and a column for each thing that it measures.
Part = Callable[[Sequence[Pair]], np.ndarray]

LATE_INTERACTION = "late_interaction"


def load_parts(encoder: TextEncoder, names: Sequence[str]) -> dict[str, Part]:
    return {name: remembering({LATE_INTERACTION: late_interaction}[name](encoder)) for name in names}


def remembering(part: Part) -> Part:
    """Scores no pair twice."""
    known: dict[Pair, np.ndarray] = {}

    def score(pairs: Sequence[Pair]) -> np.ndarray:
        new = [pair for pair in dict.fromkeys(pairs) if pair not in known]
        if new:
            known.update(zip(new, part(new), strict=True))
        return np.array([known[pair] for pair in pairs])

    return score


def late_interaction(encoder: TextEncoder) -> Part:
    """The router's own encoder as an untrained ColBERT: mean MaxSim, and the cosine of the mean vectors."""

    def score(pairs: Sequence[Pair]) -> np.ndarray:
        asks = list(dict.fromkeys(ask for ask, _ in pairs))
        asked = {ask: _vectors(tokens) for ask, tokens in zip(asks, in_threads(encoder.tokens, asks), strict=True)}
        wanted = defaultdict(list)
        for row, (_, clause) in enumerate(pairs):
            wanted[clause].append(row)
        scores = np.zeros((len(pairs), 2))

        def read(clause: str) -> None:
            mean, tokens = _vectors(encoder.tokens(clause))
            for row in wanted[clause]:
                ask_mean, ask_tokens = asked[pairs[row][0]]
                scores[row] = (ask_tokens @ tokens.T).max(axis=1).mean(), ask_mean @ mean

        in_threads(read, wanted)
        return scores

    return score


def _vectors(tokens: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    return unit(tokens.mean(axis=0)), unit(tokens)
