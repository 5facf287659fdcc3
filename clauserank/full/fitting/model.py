"""Fitting the whole of `full`: the first stage on training contracts, what combines it on held-out ones."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from clauserank.core.errors import ClauseRankError
from clauserank.full.fitting.cases import Case, Wordings
from clauserank.full.fitting.choices import fit_choice
from clauserank.full.fitting.finder import fit_finder
from clauserank.full.fitting.first_stage import MODES, Experts, Rehearsal, Rehearser, fit_first_stage, prepared_in_turn
from clauserank.full.fitting.routing import fit_logistic
from clauserank.full.search.blend import Blend
from clauserank.full.search.encoder import TextEncoder
from clauserank.full.search.first_stage import FirstStage, Scored
from clauserank.full.search.linear import Logistic
from clauserank.full.search.model import Model
from clauserank.full.search.parts import Part
from clauserank.full.settings import BlendSettings, FitSettings


def fit_model(
    training: Sequence[Case],
    held_out: Sequence[Case],
    experts: Experts,
    rewordings: Wordings,
    encoder: TextEncoder,
    parts: Mapping[str, Part],
    settings: FitSettings,
) -> Model:
    stage, rehearser = fit_first_stage(training, experts, rewordings, encoder, settings.first_stage)
    if not held_out:
        raise ClauseRankError("`full` has no validation questions left to fit on; label more contracts")
    rehearsed = rehearse(stage, rehearser, held_out)
    return Model(
        stage,
        fit_blend([(item.case, scored) for item, scored in rehearsed], parts, settings.blend),
        fit_finder(training, stage, encoder, settings.first_stage.seed),
        _fit_presence(rehearsed),
    )


def rehearse(stage: FirstStage, rehearser: Rehearser, cases: Sequence[Case]) -> list[tuple[Rehearsal, Scored]]:
    """Each case in each mode, scored by the first stage."""
    rehearsals = [
        rehearser(case, mode) for case in cases for mode in (MODES if case.topic in rehearser.fold else ["unseen"])
    ]
    in_turn = prepared_in_turn(rehearsals, lambda contract: stage.topics.prepare(contract, rehearser.encoder))
    return [(item, stage.score([(item.query, prepared)])[0]) for item, prepared in in_turn]


def fit_blend(answers: Sequence[tuple[Case, Scored]], parts: Mapping[str, Part], settings: BlendSettings) -> Blend:
    blend = Blend(list(parts), settings.depth, settings.max_certainty, np.zeros(0))
    unsure = [(np.isin(own.places[blend.best(own)], case.places), own) for case, own in answers if blend.is_needed(own)]
    unsure = [(right, own) for right, own in unsure if right.any()]
    unsure = random.Random(0).sample(unsure, min(len(unsure), settings.questions))
    if not unsure:
        return replace(blend, parts=[])
    tables = blend.columns([own for _, own in unsure], parts)
    offsets = [own.logits[blend.best(own)] for _, own in unsure]
    return replace(blend, weights=fit_choice(tables, [right / right.sum() for right, _ in unsure], offsets))


def _fit_presence(rehearsed: Sequence[tuple[Rehearsal, Scored]]) -> Logistic:
    """Learned only from topics that have labels of absence; elsewhere every labelled question has an answer."""
    labelled = {item.case.topic for item, _ in rehearsed if not len(item.case.places)}
    useful = [
        (scored.presence_signs, bool(len(item.case.places)))
        for item, scored in rehearsed
        if item.case.topic in labelled
    ]
    fitted = fit_logistic([signs for signs, _ in useful], [present for _, present in useful])
    # Without such labels, a contract is as likely to have the clause as its best candidate is to be it.
    return fitted or Logistic(np.eye(len(rehearsed[0][1].presence_signs))[0], np.array(0.0))
