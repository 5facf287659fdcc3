"""Scoring (question, clause) pairs by their token vectors. Each text is encoded once."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from clauserank.core.workers import in_threads
from clauserank.encoders.static import unit
from clauserank.encoders.text_encoder import TextEncoder
from clauserank.encoders.windows import Pair


def late_interaction(encoder: TextEncoder, pairs: Sequence[Pair]) -> dict[str, np.ndarray]:
    """The mean MaxSim, that as a calibrated logit, and the cosine of the mean vectors."""
    asks = list(dict.fromkeys(ask for ask, _ in pairs))
    asked = {ask: _vectors(tokens) for ask, tokens in zip(asks, in_threads(encoder.question, asks), strict=True)}
    wanted = defaultdict(list)
    for row, (_, clause) in enumerate(pairs):
        wanted[clause].append(row)
    maxsim, cosine = np.zeros((2, len(pairs)))

    def read(clause: str) -> None:
        mean, tokens = _vectors(encoder.clause(clause))
        for row in wanted[clause]:
            ask_mean, ask_tokens = asked[pairs[row][0]]
            maxsim[row], cosine[row] = (ask_tokens @ tokens.T).max(axis=1).mean(), ask_mean @ mean

    in_threads(read, wanted)
    return {"maxsim": maxsim, "logit": encoder.scoring.scale * maxsim + encoder.scoring.offset, "cosine": cosine}


def _vectors(tokens: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    return unit(tokens.mean(axis=0)), unit(tokens)
