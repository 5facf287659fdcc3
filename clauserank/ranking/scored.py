"""What the steps of ranking hand to each other."""

from typing import NamedTuple

import numpy as np

from clauserank.ranking.contract import Contract
from clauserank.ranking.linear import Features
from clauserank.ranking.router import Query


class Scored(NamedTuple):
    """One question's candidates in one contract."""

    query: Query
    contract: Contract
    candidates: np.ndarray
    logits: np.ndarray
    # The probability that the question asks for a trained clause type, and was sent to it.
    certainty: float
    presence_features: Features
    # Each candidate's logit by words and static vectors alone.
    shortlist: np.ndarray
    # The probability that the contract has an answer, once the outline or a model has settled it.
    presence: float | None = None
    cited: str = ""
    # Whether the outline gave the answer; or else the section, to which the candidates are then held.
    is_looked_up: bool = False
    is_narrowed: bool = False

    def only(self, kept: np.ndarray) -> "Scored":
        return self._replace(candidates=self.candidates[kept], logits=self.logits[kept], shortlist=self.shortlist[kept])

    def best(self, count: int) -> np.ndarray:
        """Rows of the candidates."""
        return np.argsort(-self.logits, kind="stable")[:count]
