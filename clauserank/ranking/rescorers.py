"""The neural models that may rescore candidates."""

from collections import defaultdict
from collections.abc import Callable, Sequence

import numpy as np

from clauserank.core.workers import in_threads
from clauserank.encoders.text_encoder import TextEncoder, unit
from clauserank.encoders.windows import Pair
from clauserank.ranking.linear import Features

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
