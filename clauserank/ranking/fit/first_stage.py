"""Fitting the first stage. Each part learns from outputs of the parts below it that were made out of sample."""

import random
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy.sparse import vstack

from clauserank.core.errors import ClauseRankError
from clauserank.data.clause_types import Rewordings
from clauserank.encoders.text_encoder import TextEncoder
from clauserank.ranking.features.table import feature_table
from clauserank.ranking.first_stage import FirstStage, TypeModels
from clauserank.ranking.fit.augmenting import MODES, AugmentedQuery, Augmenter, by_contract, with_contracts
from clauserank.ranking.fit.experts import Experts, shared_columns
from clauserank.ranking.fit.labelled import LabelledQuestion, by_type
from clauserank.ranking.fit.linear import fit_change, fit_softmax, stacked, strongest_terms
from clauserank.ranking.fit.router import fit_router
from clauserank.ranking.fit.settings import FirstStageSettings
from clauserank.ranking.linear import Linear, TermModels
from clauserank.ranking.router import route
from clauserank.ranking.trees import Trees

TERMS_A_KIND = 2000


def fit_first_stage(
    questions: Sequence[LabelledQuestion],
    experts: Experts,
    rewordings: Rewordings,
    encoder: TextEncoder,
    settings: FirstStageSettings,
) -> tuple[FirstStage, Augmenter]:
    """`experts` may cover more clause types than `questions` do; only those of `questions` are used."""
    grouped = by_type(questions)
    names = [name for name in experts.types if name in grouped]
    wordings = {name: [grouped[name][0].ask, *rewordings.get(name, [])] for name in names}
    types = _fit_types(questions, names, experts.of(names, None))
    augmenter = Augmenter(wordings, encoder, settings)
    queries = [augmenter(question, mode) for mode in MODES for question in _sample(questions, mode, settings)]
    without_fold = [replace(types, experts=experts.of(names, fold)) for fold in range(settings.folds)]

    general = [question for question in questions if not question.clause_type and len(question.evidence)]
    general = random.Random(settings.seed).sample(general, min(len(general), 2 * settings.ranker.questions))
    certainty = _fit_certainty([*queries, *(augmenter(question, "unseen") for question in general)], types, names)

    tables, labels = [], []
    for item, prepared in with_contracts(queries, lambda c: without_fold[experts.fold.get(c, 0)].prepare(c, encoder)):
        signals = types.signals(item.query, prepared, certainty)
        features = feature_table(signals)
        tables.append(np.column_stack([feature.values for feature in features.values()]).astype(np.float32))
        labels.append(np.isin(signals.candidates, item.question.evidence))
    monotone = {name: feature.monotone for name, feature in features.items()}
    ranker = _fit_ranker(np.vstack(tables), np.concatenate(labels), monotone, settings)
    return FirstStage(types, fit_router(wordings, encoder, settings.router), certainty, ranker), augmenter


def _fit_certainty(queries: Sequence[AugmentedQuery], types: TypeModels, names: list[str]) -> Linear:
    """A general question is on no known type, unless the expert that it is sent to finds its answer.

    It is also routed as if asked of each known kind of contract. Among a kind's few types, the nearest stands out
    however far it is: "How much is the rent?" would be taken to ask for a merger's price.
    """
    rows, right, asked = [], [], by_contract(queries)
    priors = {contract: types.log_prior(contract) for contract in asked}
    kinds = {item.question.domain: priors[item.question.contract] for item in queries if item.question.clause_type}
    for contract, items in asked.items():
        firsts = types.experts(contract.hashed_terms).argmax(axis=0) if names else []
        for question, query, hidden in items:
            for prior in [priors[contract], *([] if question.clause_type else kinds.values())]:
                shares, features = route(query, prior + hidden)
                rows.append(features)
                if not shares.any():
                    right.append(False)
                elif question.clause_type:
                    right.append(names[shares.argmax()] == question.clause_type)
                else:
                    right.append(firsts[shares.argmax()] in question.evidence)
    return fit_change(stacked(rows), np.array(right))


def _sample(questions: Sequence[LabelledQuestion], mode: str, settings: FirstStageSettings) -> list[LabelledQuestion]:
    """Questions with evidence, and a few without, so that the trees also see a contract that lacks the clause."""
    rng, count = random.Random(f"{settings.seed}{mode}"), settings.ranker.questions
    questions = [item for item in questions if item.clause_type] or questions
    present, absent = ([item for item in questions if bool(len(item.evidence)) == kind] for kind in (True, False))
    if not present:
        raise ClauseRankError("`full` needs training questions that are asked of one contract and have evidence in it")
    return rng.sample(present, min(count, len(present))) + rng.sample(absent, min(count // 5, len(absent)))


def _fit_types(questions: Sequence[LabelledQuestion], names: list[str], experts: TermModels) -> TypeModels:
    domain = {question.contract: question.domain for question in questions}
    domains, labels = np.unique(list(domain.values()), return_inverse=True)
    profiles = [contract.profile for contract in domain]
    columns = np.flatnonzero(shared_columns(profiles))
    # Each kind counts equally, however few its contracts.
    importance = len(labels) / np.bincount(labels)[labels] / len(domains)
    terms = vstack(profiles, format="csr")[:, columns]
    _, weights = fit_softmax(np.zeros((len(labels), 0)), terms, labels, importance, 30)
    kinds = strongest_terms(columns, weights, TERMS_A_KIND)

    grouped = by_type(questions)
    asked_of = [[any(item.domain == kind for item in grouped[name]) for name in names] for kind in domains]
    sizes = [[len(item.evidence) for item in grouped[name]] for name in names]
    return TypeModels(
        experts,
        kinds,
        np.array(asked_of, np.float32),
        np.array([np.log([size for size in row if size]).mean() for row in sizes], np.float32),
        # A clause type without a single label of absence says nothing of how often it is absent.
        np.array([np.log((len(row) - row.count(0)) / row.count(0)) if 0 in row else 0 for row in sizes], np.float32),
    )


def _fit_ranker(
    table: np.ndarray, labels: np.ndarray, monotone: dict[str, bool], settings: FirstStageSettings
) -> Trees:
    """`monotone` names the table's columns."""
    try:
        import lightgbm
    except OSError as error:
        raise ClauseRankError(f"LightGBM needs OpenMP: install libgomp1, or libomp on macOS ({error})") from error

    ranker, columns = settings.ranker, list(monotone)
    left_out = {key: [name for name in columns if key in (name, name.partition(".")[0])] for key in ranker.without}
    names = [name for name in columns if not any(name in matched for matched in left_out.values())]
    if not (names and all(left_out.values())):
        key = f"params.yaml: full.fit.first_stage.ranker.without is {ranker.without}"
        raise ClauseRankError(f"{key}; name some, but not all, of these or their groups: {', '.join(columns)}")
    names.sort(key=lambda name: not monotone[name])
    options = {
        "objective": "binary",
        "learning_rate": ranker.learning_rate,
        "num_leaves": ranker.leaves,
        "min_data_in_leaf": ranker.min_leaf,
        "monotone_constraints": [int(monotone[name]) for name in names],
        "feature_fraction": 0.5,
        "lambda_l2": 10,
        "max_bin": 63,
        "seed": settings.seed,
        "deterministic": True,
        "force_col_wise": True,
        "verbosity": -1,
    }
    data = lightgbm.Dataset(table[:, [columns.index(name) for name in names]], labels)
    return Trees(names, lightgbm.train(options, data, ranker.trees).model_to_string())
