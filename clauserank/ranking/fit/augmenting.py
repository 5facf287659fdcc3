"""Labelled questions as users might put them: in other words, or on a clause type that the model does not know."""

import random
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from clauserank.core.progress import progress
from clauserank.data.clause_types import Rewordings
from clauserank.encoders.text_encoder import TextEncoder
from clauserank.ranking.contract import Contract
from clauserank.ranking.features.signals import Prepared
from clauserank.ranking.fit.labelled import LabelledQuestion
from clauserank.ranking.fit.router import fit_router
from clauserank.ranking.fit.settings import FirstStageSettings
from clauserank.ranking.router import Query

# The labelled wording; a rewording that the router has not seen; and either, with the clause type unknown.
MODES = ("original", "reworded", "unseen")


class AugmentedQuery(NamedTuple):
    question: LabelledQuestion
    query: Query
    # -inf for the clause types that this query's router does not know.
    hidden: np.ndarray


class Augmenter:
    """Routers that each lack a share of the clause types and of the rewordings, so that questions look new to them."""

    def __init__(self, wordings: Rewordings, encoder: TextEncoder, settings: FirstStageSettings) -> None:
        self.encoder, self.types, self.rng = encoder, list(wordings), random.Random(settings.seed)
        folds = 2 * settings.folds
        self.fold = {name: number % folds for number, name in enumerate(self.rng.sample(self.types, len(wordings)))}
        self.routers, self.spare = [], []
        for fold in range(folds):
            spare = {name: texts[1:][fold::folds] for name, texts in wordings.items()}
            known = {
                name: [text for text in texts if text not in spare[name]]
                for name, texts in wordings.items()
                if self.fold[name] != fold
            }
            self.routers.append(fit_router(known, encoder, settings.router))
            self.spare.append(spare)
        self.read: dict[tuple[int, str], tuple[Query, np.ndarray]] = {}

    def __call__(self, question: LabelledQuestion, mode: str) -> AugmentedQuery:
        lacking = self.fold.get(question.clause_type)
        knowing = [fold for fold in range(len(self.routers)) if fold != lacking]
        fold = lacking if mode == "unseen" and lacking is not None else self.rng.choice(knowing)
        spare = self.spare[fold].get(question.clause_type)
        reworded = mode == "reworded" or (mode == "unseen" and self.rng.random() < 0.5)
        ask = self.rng.choice(spare) if spare and reworded else question.ask
        if (fold, ask) not in self.read:
            self.read[fold, ask] = self._widened(fold, ask)
        return AugmentedQuery(question, *self.read[fold, ask])

    def _widened(self, fold: int, ask: str) -> tuple[Query, np.ndarray]:
        """The router's reading, with a column for each clause type that it lacks."""
        [query] = self.routers[fold].read([ask], self.encoder)
        known = np.array([self.fold[name] != fold for name in self.types], bool)
        wide = np.zeros((3, len(known)), np.float32)
        wide[:, known] = query.logits, query.like_typical, query.like_original
        return Query(*query[:-3], *wide), np.where(known, 0, -np.inf)


def by_contract(queries: Sequence[AugmentedQuery]) -> dict[Contract, list[AugmentedQuery]]:
    asked = defaultdict(list)
    for item in queries:
        asked[item.question.contract].append(item)
    return asked


def with_contracts(
    queries: Sequence[AugmentedQuery], prepare: Callable[[Contract], Prepared]
) -> Iterator[tuple[AugmentedQuery, Prepared]]:
    """The queries by contract, so that each contract is prepared once and then let go."""
    for contract, items in progress(by_contract(queries).items(), "Computing features"):
        prepared = prepare(contract)
        yield from ((item, prepared._replace(log_prior=prepared.log_prior + item.hidden)) for item in items)
