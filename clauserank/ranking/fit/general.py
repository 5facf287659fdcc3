"""Fitting the few weights of the general ranker, on contracts that no part below it has seen."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from clauserank.encoders.text_encoder import TextEncoder
from clauserank.ranking.first_stage import FirstStage
from clauserank.ranking.fit.augmenting import AugmentedQuery, with_contracts
from clauserank.ranking.fit.labelled import LabelledQuestion
from clauserank.ranking.fit.linear import balanced, fit_change, fit_choice, stacked
from clauserank.ranking.general import General, likeness, shortlist_features
from clauserank.ranking.linear import Features, Linear
from clauserank.ranking.scored import Scored

Answer = tuple[LabelledQuestion, Scored]
# The clause types of a question that is about no contract, and of one that was written for another contract.
OFF_TOPIC, BORROWED = MADE_UP = "(off topic)", "(borrowed)"
# A borrowed question is taken to have no answer if the encoder gives no clause this logit.
_UNANSWERED = -2.0
# A question on a trained clause type counts this much beside a general one, as those are what users ask.
_TYPED_WEIGHT = 0.5


def fit_shortlist(queries: Sequence[AugmentedQuery], stage: FirstStage, encoder: TextEncoder) -> Linear:
    rows, labels = [], []
    for item, prepared in with_contracts(queries, lambda contract: stage.types.prepare(contract, encoder)):
        rows.append(shortlist_features(stage.types.signals(item.query, prepared, stage.certainty)))
        labels.append(np.isin(np.arange(len(prepared.contract)), item.question.evidence))
    return fit_change(stacked(rows), np.concatenate(labels))


def fit_general(general: General, answers: Sequence[Answer], with_absence: set[str], encoder: TextEncoder) -> General:
    """`with_absence` holds the clause types whose labels say where they are absent."""
    real = [scored for question, scored in answers if question.clause_type not in MADE_UP]
    general = replace(general, usual_likeness=float(np.quantile(list(map(likeness, real)) or [0], 0.05)))
    read = general.read([scored for _, scored in answers], encoder)
    cases = [
        (question, scored, logits, np.isin(scored.candidates, question.evidence))
        for (question, scored), logits in zip(answers, read, strict=True)
        if question.clause_type != BORROWED or logits.max() < _UNANSWERED
    ]
    if not (found := [case for case in cases if case[3].any()]):
        return general
    choices = [general.order_features(scored, logits) for _, scored, logits, _ in found]
    targets = [right / right.sum() * (_TYPED_WEIGHT if question.clause_type else 1) for question, *_, right in found]
    general = replace(general, order=fit_choice(choices, targets, stacked(choices)["prior"]))

    rows = [
        (general.presence_features(scored, logits), len(question.evidence) > 0, question.clause_type)
        for question, scored, logits, _ in cases
        if question.clause_type in {*with_absence, *MADE_UP} or not with_absence
    ]
    if not with_absence:
        # Without its evidence, a contract stands for one that has none.
        rest = ((scored.only(~right), logits[~right]) for _, scored, logits, right in found if not right.all())
        rows += [(general.presence_features(*item), False, "") for item in rest]
    general = replace(general, presence=_fit_presence(rows))

    shares = np.concatenate([general.log_shares(scored, logits) for _, scored, logits, _ in found])
    is_evidence = np.concatenate([right for *_, right in found])
    return replace(general, score=fit_change({"log_share": shares}, is_evidence, shares))


def _fit_presence(rows: Sequence[tuple[Features, bool, str]]) -> Linear:
    features, labels, types = zip(*rows, strict=True)
    table, is_present, weights = stacked(features), np.array(labels), np.ones(len(rows))
    is_general, is_made_up = np.array(types) == "", np.isin(types, MADE_UP)
    is_typed = ~is_general & ~is_made_up
    if len(set(is_present[is_general])) == 2:
        weights[is_general] = balanced(is_present[is_general])
        weights[is_typed] = _TYPED_WEIGHT * balanced(is_present[is_typed])
    else:
        weights[~is_made_up] = balanced(is_present[~is_made_up])
    return fit_change(table, is_present, table["prior"], weights)
