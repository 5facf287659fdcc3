"""Fitting the whole of `full`: the first stage on training contracts, what combines it on held-out ones."""

import random
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from threadpoolctl import threadpool_limits

from clauserank.core.errors import ClauseRankError
from clauserank.data.clause_types import Rewordings
from clauserank.encoders.text_encoder import TextEncoder
from clauserank.ranking.first_stage import FirstStage
from clauserank.ranking.fit.augmenting import MODES, AugmentedQuery, Augmenter, with_contracts
from clauserank.ranking.fit.experts import Experts
from clauserank.ranking.fit.finder import fit_finder
from clauserank.ranking.fit.first_stage import fit_first_stage
from clauserank.ranking.fit.general import BORROWED, MADE_UP, OFF_TOPIC, Answer, fit_general, fit_shortlist
from clauserank.ranking.fit.labelled import LabelledQuestion
from clauserank.ranking.fit.linear import balanced, fit_change, stacked
from clauserank.ranking.fit.settings import FitSettings, GeneralSettings
from clauserank.ranking.general import General
from clauserank.ranking.linear import Linear
from clauserank.ranking.model import Model
from clauserank.ranking.rescoring import Blend

_CONTRACTS_A_QUESTION = 3
# A borrowed question teaches nothing new unless the router is drawn to a clause type by this much.
_DRAWN = 0.15


class Wordings(NamedTuple):
    rewordings: Rewordings
    off_topic: Sequence[str]


def fit_model(
    training: Sequence[LabelledQuestion],
    held_out: Sequence[LabelledQuestion],
    experts: Experts,
    wordings: Wordings,
    encoder: TextEncoder,
    settings: FitSettings,
) -> Model:
    if not held_out:
        raise ClauseRankError("`full` has no validation questions left to fit on; label more contracts")
    # BLAS rounds differently for each number of threads, and the trees would grow that into another model.
    with threadpool_limits(1, "blas"):
        stage, augmenter = fit_first_stage(training, experts, wordings.rewordings, encoder, settings.first_stage)
        queries = _queries(held_out, wordings.off_topic, stage, augmenter)
        general, presence = _fit_last_steps(queries, stage, encoder, settings.general)
        finder = fit_finder(training, stage, encoder, settings.first_stage.seed)
        return Model(stage, Blend(0, 0.0, Linear.of({})), finder, presence, general)


def _queries(
    held_out: Sequence[LabelledQuestion], off_topic: Sequence[str], stage: FirstStage, augmenter: Augmenter
) -> list[AugmentedQuery]:
    """Typed questions stand for new ones, with their clause type hidden, only if there are no general questions."""
    general, rng = [question for question in held_out if not question.clause_type], random.Random(0)
    queries = [
        augmenter(question, mode)
        for question in held_out
        if question.clause_type in augmenter.fold
        for mode in MODES[: 2 if general else 3]
    ]
    new = [question for question in held_out if question.clause_type not in augmenter.fold]
    new += [
        question._replace(ask=ask, clause_type=OFF_TOPIC, evidence=np.zeros(0, np.int64))
        for ask in off_topic
        for question in rng.choices(general or held_out, k=_CONTRACTS_A_QUESTION)
    ]
    # The labels never ask a new topic of a contract that the experts know, where they are most apt to answer it.
    hosts = [question for question in held_out if question.clause_type in augmenter.fold]
    new += [
        host._replace(ask=question.ask, clause_type=BORROWED, evidence=np.zeros(0, np.int64))
        for question in (general if hosts else [])
        for host in rng.choices(hosts, k=_CONTRACTS_A_QUESTION)
    ]
    read = stage.router.read([question.ask for question in new], augmenter.encoder)
    return queries + [AugmentedQuery(*pair, np.zeros(len(augmenter.types))) for pair in zip(new, read, strict=True)]


def _fit_last_steps(
    queries: Sequence[AugmentedQuery], stage: FirstStage, encoder: TextEncoder, settings: GeneralSettings
) -> tuple[General, Linear]:
    """The general ranker, and the confidence of the questions that the experts answer alone."""
    shortlist = fit_shortlist([item for item in queries if not item.question.clause_type] or queries, stage, encoder)
    unfitted = Linear.of({"prior": 0}), Linear.of({"prior": 0}), Linear.of({"log_share": 0})
    general = General(settings.max_certainty, settings.depth, 0.0, shortlist, *unfitted)
    answers = [
        (item.question, scored)
        for item, prepared in with_contracts(queries, lambda contract: stage.types.prepare(contract, encoder))
        if not (scored := stage.score([item.query], prepared, general)[0]).is_looked_up
    ]
    with_absence = {question.clause_type for question, _ in answers if not len(question.evidence)} - {*MADE_UP}
    unsure = [answer for answer in answers if general.is_needed(answer[1])]
    typed = [answer for answer in unsure if answer[0].clause_type not in ("", *MADE_UP)]
    chosen = [answer for answer in unsure if answer[0].clause_type in ("", OFF_TOPIC)]
    chosen += [answer for answer in unsure if answer[0].clause_type == BORROWED and answer[1].certainty > _DRAWN]
    chosen += random.Random(0).sample(typed, min(len(typed), settings.typed_questions))
    presence = _fit_presence([answer for answer in answers if answer[0].clause_type in with_absence - {""}])
    return fit_general(general, chosen, with_absence, encoder), presence


def _fit_presence(answers: Sequence[Answer]) -> Linear:
    present = np.array([len(question.evidence) > 0 for question, _ in answers], bool)
    if not present.any():
        # Without labels of absence, a contract is as likely to have the clause as its best candidate is to be it.
        return Linear.of({"best_logit": 1})
    return fit_change(stacked([scored.presence_features for _, scored in answers]), present, weights=balanced(present))
