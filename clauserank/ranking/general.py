"""Ranking for any question: words and static vectors make a shortlist, and late interaction orders it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import expit, log_softmax, logit, logsumexp

from clauserank.encoders.text_encoder import TextEncoder
from clauserank.ranking.features.signals import Signals
from clauserank.ranking.linear import Features, Linear
from clauserank.ranking.rescoring import encoder_scores
from clauserank.ranking.scored import Scored


def shortlist_features(signals: Signals) -> Features:
    """For every clause of the contract."""
    return {name: signals.scores[name] for name in ("static", "bm25")} | signals.field_matches


@dataclass(frozen=True)
class General:
    # From this certainty the experts answer alone, and the encoder reads nothing.
    max_certainty: float
    depth: int
    # Hardly any question about a contract is less like the trained clause types than this.
    usual_likeness: float
    shortlist: Linear
    # These two are added to the feature `prior`.
    order: Linear
    presence: Linear
    # From a clause's share of the order to the log-odds that it is evidence, if any is.
    score: Linear

    def is_needed(self, scored: Scored) -> bool:
        return scored.certainty < self.max_certainty

    def read(self, items: Sequence[Scored], encoder: TextEncoder) -> list[np.ndarray]:
        """The encoder's logit for each candidate. Those that it does not read count as poor ones that it does."""
        rows = [
            np.union1d(np.argsort(-scored.shortlist, kind="stable")[: self.depth], scored.best(self.depth // 2))
            for scored in items
        ]
        tables = []
        for scored, own, scores in zip(items, rows, encoder_scores(items, rows, encoder), strict=True):
            tables.append(np.full(len(scored.candidates), np.quantile(scores["logit"], 0.25)))
            tables[-1][own] = scores["logit"]
        return tables

    def order_features(self, scored: Scored, logits: np.ndarray) -> Features:
        # A clause that the encoder is sure of may overrule an expert; its guesses may not.
        scores = {"encoder": logits, "encoder_sure": np.logaddexp(0, logits)}
        return _by_certainty(scored, scores | {"shortlist": scored.shortlist, "first_stage": scored.logits})

    def presence_features(self, scored: Scored, logits: np.ndarray) -> Features:
        best = {"encoder": logsumexp(logits), "shortlist": scored.shortlist.max(), "first_stage": scored.logits.max()}
        # What the encoder makes of the trees' first choice, which may be a neighbouring topic's clause.
        best["agreement"] = logits[scored.logits.argmax()]
        experts = {name: value for name, value in scored.presence_features.items() if "best_logit" not in name}
        return _by_certainty(scored, best) | experts | {"off_topic": max(0.0, self.usual_likeness - likeness(scored))}

    def log_shares(self, scored: Scored, logits: np.ndarray) -> np.ndarray:
        features = self.order_features(scored, logits)
        return log_softmax(features["prior"] + self.order(features))

    def __call__(self, items: Sequence[Scored], encoder: TextEncoder) -> list[Scored]:
        return list(map(self._ranked, items, self.read(items, encoder)))

    def _ranked(self, scored: Scored, logits: np.ndarray) -> Scored:
        contract, shares = self.presence_features(scored, logits), self.log_shares(scored, logits)
        presence = float(expit(contract["prior"] + self.presence(contract)))
        chances = presence * expit(shares + self.score({"log_share": shares}))
        return scored._replace(logits=logit(chances), presence=presence)


def likeness(scored: Scored) -> float:
    return float(scored.query.like_typical.max(initial=0))


def _by_certainty(scored: Scored, scores: dict[str, np.ndarray]) -> dict[str, np.ndarray]:
    """Each score has one weight for a question on a trained clause type, and one for any other."""
    shares = {"if_certain": scored.certainty, "if_new": 1 - scored.certainty}
    features = {f"{name}_{case}": values * share for name, values in scores.items() for case, share in shares.items()}
    return features | {"prior": features["first_stage_if_certain"] + features["encoder_if_new"]}
