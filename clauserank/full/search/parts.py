"""The neural parts that may rescore candidates."""

from collections import defaultdict
from collections.abc import Callable, Sequence

import numpy as np

from clauserank.core.workers import in_threads
from clauserank.full.search.encoder import TextEncoder, unit
from clauserank.windows import Pair

# Scores (question, clause) pairs: a row for each pair, and a column for each thing that it measures.
Part = Callable[[Sequence[Pair]], np.ndarray]

LATE_INTERACTION = "late_interaction"


def load_parts(encoder: TextEncoder, names: Sequence[str]) -> dict[str, Part]:
    return {name: {LATE_INTERACTION: late_interaction}[name](encoder) for name in names}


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
