"""Numbers on the question and the contract as a whole, which every candidate repeats."""

from collections.abc import Iterator

import numpy as np

from clauserank.ranking.features.signals import Feature, Signals


def features(signals: Signals) -> Iterator[Feature]:
    for name, value in {"best_of_type": signals.scores["asked_type"].max(), **signals.routing}.items():
        yield Feature(name, np.full(len(signals.candidates), value), monotone=False)
