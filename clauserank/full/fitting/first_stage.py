"""Fitting the first stage. Each part learns from outputs of the parts below it that were made out of sample."""

import random
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import lightgbm
import numpy as np
from scipy.sparse import vstack

from clauserank.core.errors import ClauseRankError
from clauserank.core.progress import progress
from clauserank.full.fitting.cases import Case, Wordings
from clauserank.full.fitting.experts import TermModel, by_topic, fit_experts, shared_columns, trainable_topics
from clauserank.full.fitting.routing import fit_logistic, fit_router, fit_softmax
from clauserank.full.search.contract import Contract
from clauserank.full.search.encoder import TextEncoder
from clauserank.full.search.first_stage import FirstStage, Topics
from clauserank.full.search.linear import Logistic, TermModels
from clauserank.full.search.router import Query, Router, route
from clauserank.full.search.signals import Prepared
from clauserank.full.settings import FirstStageSettings

# The labelled wording; a rewording that the router has not seen; and either, with the topic unknown.
MODES = ("original", "reworded", "unseen")
TERMS_A_KIND = 2000


class Rehearsal(NamedTuple):
    """A labelled question, put as a user might put it."""

    case: Case
    mode: str
    query: Query
    # -inf for the topics that this query's router does not know.
    hidden: np.ndarray


class Experts:
    """Each topic's model on all contracts, and without each fold of them. A topic's model knows no other topic."""

    def __init__(self, cases: Sequence[Case], settings: FirstStageSettings) -> None:
        contracts = list(dict.fromkeys(case.contract for case in cases))
        random.Random(settings.seed).shuffle(contracts)
        self.fold = {contract: number % settings.folds for number, contract in enumerate(contracts)}
        self.topics = trainable_topics(cases, settings.experts)
        self.models: dict[int | None, dict[str, TermModel]] = {}
        for fold in [None, *range(settings.folds)]:
            rest = [case for case in cases if self.fold[case.contract] != fold]
            self.models[fold] = fit_experts(rest or cases, self.topics if rest else [], settings.experts, settings.seed)

    def of(self, topics: list[str], without_fold: int | None) -> TermModels:
        return TermModels.join([self.models[without_fold][topic] for topic in topics])


class Rehearser:
    """Routers that each lack a share of the topics and of the rewordings, to show what new questions look like."""

    def __init__(self, wordings: Wordings, encoder: TextEncoder, settings: FirstStageSettings) -> None:
        self.encoder, self.topics, self.rng = encoder, list(wordings), random.Random(settings.seed)
        folds = 2 * settings.folds
        self.fold = {topic: number % folds for number, topic in enumerate(self.rng.sample(self.topics, len(wordings)))}
        self.routers, self.spare = [], []
        for fold in range(folds):
            spare = {topic: own[1:][fold::folds] for topic, own in wordings.items()}
            known = {
                topic: [text for text in own if text not in spare[topic]]
                for topic, own in wordings.items()
                if self.fold[topic] != fold
            }
            self.routers.append(fit_router(known, encoder, settings.router))
            self.spare.append(spare)
        self.read: dict[tuple[int, str], tuple[Query, np.ndarray]] = {}

    def __call__(self, case: Case, mode: str) -> Rehearsal:
        own, folds = self.fold.get(case.topic), range(len(self.routers))
        fold = own if mode == "unseen" and own is not None else self.rng.choice([fold for fold in folds if fold != own])
        spare = self.spare[fold].get(case.topic)
        reworded = mode == "reworded" or (mode == "unseen" and self.rng.random() < 0.5)
        ask = self.rng.choice(spare) if spare and reworded else case.ask
        if (fold, ask) not in self.read:
            self.read[fold, ask] = self._widened(self.routers[fold], fold, ask)
        return Rehearsal(case, mode if own is not None else "unseen", *self.read[fold, ask])

    def _widened(self, router: Router, fold: int, ask: str) -> tuple[Query, np.ndarray]:
        """The router's reading, with a place for each topic that it lacks."""
        [query] = router.read([ask], self.encoder)
        known = np.array([self.fold[topic] != fold for topic in self.topics], bool)
        wide = np.zeros((3, len(known)), np.float32)
        wide[:, known] = query.logits, query.like_typical, query.like_original
        return Query(*query[:-3], *wide), np.where(known, 0, -np.inf)


def labelled_wordings(cases: Sequence[Case], experts: Experts) -> dict[str, str]:
    """The topics that have an expert and occur in `cases`, each as the labels word it."""
    grouped = by_topic(cases)
    return {topic: grouped[topic][0].ask for topic in experts.topics if topic in grouped}


def with_rewordings(labelled: Mapping[str, str], rewordings: Wordings) -> Wordings:
    return {topic: [ask, *rewordings.get(topic, [])] for topic, ask in labelled.items()}


def fit_first_stage(
    cases: Sequence[Case], experts: Experts, rewordings: Wordings, encoder: TextEncoder, settings: FirstStageSettings
) -> tuple[FirstStage, Rehearser]:
    """`experts` may cover more topics than `cases` do; only those of `cases` are used."""
    wordings = with_rewordings(labelled_wordings(cases, experts), rewordings)
    keys = list(wordings)
    topics = _fit_topics(cases, keys, experts.of(keys, None))
    rehearser = Rehearser(wordings, encoder, settings)
    rehearsals = [rehearser(case, mode) for mode in MODES for case in _sample(cases, mode, settings)]
    without_fold = [replace(topics, experts=experts.of(keys, fold)) for fold in range(settings.folds)]

    fits = {contract: topics.fit(contract) for contract in {item.case.contract for item in rehearsals}}
    routed = [route(item.query, fits[item.case.contract] + item.hidden) for item in rehearsals]
    right = [
        bool(shares.any()) and keys[shares.argmax()] == item.case.topic
        for item, (shares, _) in zip(rehearsals, routed, strict=True)
    ]
    certainty = fit_logistic([signs for _, signs in routed], right) or Logistic(np.zeros(5), np.array(0.0))

    tables, labels, rising = [], [], 0
    for item, prepared in prepared_in_turn(rehearsals, lambda c: without_fold[experts.fold[c]].prepare(c, encoder)):
        found, _, _ = topics.describe(item.query, prepared, certainty)
        tables.append(found.table)
        labels.append(np.isin(found.candidates, item.case.places))
        rising = found.rising.shape[1]
    trees = _fit_trees(np.vstack(tables), np.concatenate(labels), rising, settings)
    return FirstStage(topics, fit_router(wordings, encoder, settings.router), certainty, trees), rehearser


def prepared_in_turn(
    rehearsals: Sequence[Rehearsal], prepare: Callable[[Contract], Prepared]
) -> Iterator[tuple[Rehearsal, Prepared]]:
    """The rehearsals by contract, so that each contract is prepared once and then let go."""
    asked = defaultdict(list)
    for item in rehearsals:
        asked[item.case.contract].append(item)
    for contract, items in progress(asked.items(), "Rehearsing"):
        prepared = prepare(contract)
        yield from ((item, prepared._replace(fit=prepared.fit + item.hidden)) for item in items)


def _sample(cases: Sequence[Case], mode: str, settings: FirstStageSettings) -> list[Case]:
    """Questions with evidence, and a few without, so that the trees also see a contract that lacks the clause."""
    rng, count = random.Random(f"{settings.seed}{mode}"), settings.ranker.questions
    present, absent = ([case for case in cases if bool(len(case.places)) == kind] for kind in (True, False))
    if not present:
        raise ClauseRankError("`full` needs training questions that are asked of one contract and have evidence in it")
    return rng.sample(present, min(count, len(present))) + rng.sample(absent, min(count // 5, len(absent)))


def _fit_topics(cases: Sequence[Case], keys: list[str], experts: TermModels) -> Topics:
    domain = {case.contract: case.domain for case in cases}
    names, labels = np.unique(list(domain.values()), return_inverse=True)
    profiles = [contract.profile for contract in domain]
    columns = np.flatnonzero(shared_columns(profiles))
    # Each kind counts equally, however few its contracts.
    importance = len(labels) / np.bincount(labels)[labels] / len(names)
    _, weights = fit_softmax(
        np.zeros((len(labels), 0)), vstack(profiles, format="csr")[:, columns], labels, importance, 30
    )
    strongest = [np.sort(np.argsort(-np.abs(own))[:TERMS_A_KIND]) for own in weights.T]
    kinds = TermModels.join([(columns[kept], own[kept], 0.0) for kept, own in zip(strongest, weights.T, strict=True)])

    grouped = by_topic(cases)
    asked_of = [[any(case.domain == name for case in grouped[topic]) for topic in keys] for name in names]
    sizes = [[len(case.places) for case in grouped[topic]] for topic in keys]
    return Topics(
        experts,
        kinds,
        np.array(asked_of, np.float32),
        np.array([np.log([size for size in own if size]).mean() for own in sizes], np.float32),
        # A topic without a single label of absence says nothing of how often it is absent.
        np.array([np.log((len(own) - own.count(0)) / own.count(0)) if 0 in own else 0 for own in sizes], np.float32),
    )


def _fit_trees(table: np.ndarray, labels: np.ndarray, rising: int, settings: FirstStageSettings) -> str:
    ranker = settings.ranker
    options = {
        "objective": "binary",
        "learning_rate": ranker.learning_rate,
        "num_leaves": ranker.leaves,
        "min_data_in_leaf": ranker.min_leaf,
        "monotone_constraints": [1] * rising + [0] * (table.shape[1] - rising),
        "feature_fraction": 0.5,
        "lambda_l2": 10,
        "max_bin": 63,
        "seed": settings.seed,
        "deterministic": True,
        "force_col_wise": True,
        "verbosity": -1,
    }
    return lightgbm.train(options, lightgbm.Dataset(table, labels), ranker.trees).model_to_string()
