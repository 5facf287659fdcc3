"""Fitting the whole of `full`: the first stage on training contracts, what combines it on held-out ones."""

import random
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from threadpoolctl import threadpool_limits

from clauserank.core.errors import ClauseRankError
from clauserank.data.clause_types import Rewordings
from clauserank.encoders.text_encoder import TextEncoder
from clauserank.ranking.first_stage import Scored
from clauserank.ranking.fit.augmenting import MODES, with_contracts
from clauserank.ranking.fit.experts import Experts
from clauserank.ranking.fit.finder import fit_finder
from clauserank.ranking.fit.first_stage import fit_first_stage
from clauserank.ranking.fit.labelled import LabelledQuestion
from clauserank.ranking.fit.linear import fit_choice, fit_logistic
from clauserank.ranking.fit.settings import BlendSettings, FitSettings
from clauserank.ranking.linear import Linear
from clauserank.ranking.model import Model
from clauserank.ranking.rescoring import Blend

Answers = Sequence[tuple[LabelledQuestion, Scored]]


def fit_model(
    training: Sequence[LabelledQuestion],
    held_out: Sequence[LabelledQuestion],
    experts: Experts,
    rewordings: Rewordings,
    encoder: TextEncoder,
    settings: FitSettings,
) -> Model:
    if not held_out:
        raise ClauseRankError("`full` has no validation questions left to fit on; label more contracts")
    # BLAS rounds differently for each number of threads, and the trees would grow that into another model.
    with threadpool_limits(1, "blas"):
        stage, augmenter = fit_first_stage(training, experts, rewordings, encoder, settings.first_stage)
        queries = [
            augmenter(question, mode)
            for question in held_out
            for mode in (MODES if question.clause_type in augmenter.fold else ["unseen"])
        ]
        answers = [
            (item.question, stage.score([item.query], prepared)[0])
            for item, prepared in with_contracts(queries, lambda contract: stage.types.prepare(contract, encoder))
        ]
        blend = _fit_blend(answers, encoder, settings.blend)
        finder = fit_finder(training, stage, encoder, settings.first_stage.seed)
        return Model(stage, blend, finder, _fit_presence(answers))


def _fit_blend(answers: Answers, encoder: TextEncoder, settings: BlendSettings) -> Blend:
    blend = Blend(list(settings.parts), settings.depth, settings.max_certainty, Linear.of({}))
    unsure = [
        (right, scored)
        for question, scored in answers
        if blend.is_needed(scored)
        and (right := np.isin(scored.candidates[blend.best(scored)], question.evidence)).any()
    ]
    unsure = random.Random(0).sample(unsure, min(len(unsure), settings.questions))
    if not unsure:
        return replace(blend, rescorers=[])
    features = blend.features([scored for _, scored in unsure], encoder)
    offset = np.concatenate([scored.logits[blend.best(scored)] for _, scored in unsure])
    return replace(blend, change=fit_choice(features, [right / right.sum() for right, _ in unsure], offset))


def _fit_presence(answers: Answers) -> Linear:
    """Learned only from clause types that have labels of absence; elsewhere every labelled question has an answer."""
    labelled = {question.clause_type for question, _ in answers if not len(question.evidence)}
    useful = [(question, scored) for question, scored in answers if question.clause_type in labelled]
    present = [bool(len(question.evidence)) for question, _ in useful]
    # Without such labels, a contract is as likely to have the clause as its best candidate is to be it.
    return fit_logistic([scored.presence_features for _, scored in useful], present) or Linear.of({"best_logit": 1})
