"""One linear model for each clause type, which knows that type's clauses by their terms."""

import random
from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array, vstack
from sklearn.linear_model import LogisticRegression

from clauserank.core.progress import progress
from clauserank.data.clause_types import ClauseTypes
from clauserank.ranking.fit.labelled import LabelledQuestion, by_type
from clauserank.ranking.fit.settings import ExpertSettings, FirstStageSettings
from clauserank.ranking.linear import TermModels
from clauserank.ranking.terms import COLUMNS

TermModel = tuple[np.ndarray, np.ndarray, float]
# A term of fewer contracts may be a name or an amount, and is never learned.
MIN_CONTRACTS_A_TERM = 3
NEVER: TermModel = (np.zeros(0), np.zeros(0), -15.0)


class Experts:
    """Each clause type's model on all contracts, and without each fold of them. An expert knows no other type."""

    def __init__(
        self, questions: Sequence[LabelledQuestion], clause_types: ClauseTypes, settings: FirstStageSettings
    ) -> None:
        questions = [question for question in questions if question.clause_type]
        contracts = list(dict.fromkeys(question.contract for question in questions))
        random.Random(settings.seed).shuffle(contracts)
        self.fold = {contract: number % settings.folds for number, contract in enumerate(contracts)}
        answered = by_type(question for question in questions if len(question.evidence))
        holders = {name: len({question.contract for question in asked}) for name, asked in answered.items()}
        self.types = sorted(
            (name for name in answered if holders[name] >= settings.experts.min_documents), key=clause_types.order
        )
        self.models: dict[int | None, dict[str, TermModel]] = {}
        for fold in [None, *range(settings.folds)]:
            rest = [question for question in questions if self.fold[question.contract] != fold]
            self.models[fold] = (
                _fit_experts(rest, self.types, settings.experts, settings.seed)
                if rest
                else dict.fromkeys(self.types, NEVER)
            )

    def of(self, names: list[str], without_fold: int | None) -> TermModels:
        return TermModels.join([self.models[without_fold][name] for name in names])


def shared_columns(matrices: Sequence[csr_array]) -> np.ndarray:
    """Which hashed terms occur in enough of the matrices, each of which is one contract."""
    counts = np.zeros(COLUMNS, np.int32)
    for matrix in matrices:
        counts[matrix.indices] += 1
    return counts >= MIN_CONTRACTS_A_TERM


def _fit_experts(
    questions: Sequence[LabelledQuestion], names: list[str], settings: ExpertSettings, seed: int
) -> dict[str, TermModel]:
    contracts = list(dict.fromkeys(item.contract for item in questions))
    columns = np.flatnonzero(shared_columns([contract.hashed_terms for contract in contracts]))
    clauses = vstack([contract.hashed_terms for contract in contracts], format="csr")[:, columns]
    first = dict(zip(contracts, np.cumsum([0, *map(len, contracts)]), strict=False))
    rarity = np.log(clauses.shape[0] / np.bincount(clauses.indices, minlength=len(columns))).astype(np.float32) + 1
    rarity /= rarity.mean() if len(rarity) else 1
    clauses.data *= rarity[clauses.indices]

    models, grouped = {}, by_type(questions)
    for name in progress(names, "Fitting experts"):
        of_type = grouped.get(name, [])
        positives = np.unique([first[item.contract] + index for item in of_type for index in item.evidence])
        asked = [first[item.contract] + np.arange(len(item.contract)) for item in of_type]
        negatives = np.setdiff1d(np.concatenate([positives, *asked]), positives).astype(np.int64)
        if not (len(positives) and len(negatives) and len(columns)):
            models[name] = NEVER
            continue
        kept, weights, bias = _fit(clauses, positives, negatives, settings, np.random.default_rng(seed))
        models[name] = columns[kept], weights * rarity[kept], bias
    return models


def _fit(
    clauses: csr_array, positives: np.ndarray, negatives: np.ndarray, settings: ExpertSettings, rng: np.random.Generator
) -> TermModel:
    """Fit on random negatives, then again with the negatives that the first fit gets most wrong."""
    drawn = rng.permutation(negatives)[: settings.negatives // 2]
    rough = np.zeros(clauses.shape[1], np.float32)
    kept, rough_weights, _ = _logistic(clauses, positives, drawn, settings)
    rough[kept] = rough_weights
    hardest = negatives[np.argsort(-(clauses @ rough)[negatives], kind="stable")[: settings.negatives // 2]]
    return _logistic(clauses, positives, np.union1d(drawn, hardest), settings)


def _logistic(clauses: csr_array, positives: np.ndarray, negatives: np.ndarray, settings: ExpertSettings) -> TermModel:
    rows = clauses[np.concatenate([positives, negatives])]
    labels = np.arange(rows.shape[0]) < len(positives)
    counts = np.bincount(rows.indices, minlength=rows.shape[1])
    in_positives = np.bincount(rows[: len(positives)].indices, minlength=rows.shape[1])
    # Keep the terms whose share among the positives is furthest from chance.
    expected = counts * labels.mean()
    surprise = np.abs(in_positives - expected) / np.sqrt(expected + 1)
    kept = np.sort(np.argsort(-surprise, kind="stable")[: settings.terms])
    model = LogisticRegression(C=settings.inverse_penalty, solver="liblinear", dual=True, tol=0.05, random_state=0)
    model.fit(rows[:, kept], labels)
    return kept, model.coef_[0], float(model.intercept_[0])
