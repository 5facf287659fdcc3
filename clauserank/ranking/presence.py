"""The features from which the confidence is computed: the probability that a contract has the clause at all."""

import numpy as np

from clauserank.ranking.features.signals import Signals
from clauserank.ranking.linear import Features


def presence_features(signals: Signals, logits: np.ndarray, type_log_odds: np.ndarray) -> Features:
    certainty = signals.routing["certainty"]
    return {
        "best_logit": logits.max(),
        "best_logit_if_certain": logits.max() * certainty,
        "certainty": certainty,
        "best_expert_if_certain": float((signals.prepared.expert_logits @ signals.shares).max()) * certainty,
        "prior_if_certain": float(signals.shares @ type_log_odds) * certainty,
    }
