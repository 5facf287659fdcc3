"""One linear model for each topic, which knows that topic's clauses by their terms."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array, vstack
from sklearn.linear_model import LogisticRegression

from clauserank.core.progress import progress
from clauserank.full.fitting.cases import Case
from clauserank.full.search.terms import COLUMNS
from clauserank.full.settings import ExpertSettings

TermModel = tuple[np.ndarray, np.ndarray, float]
# A term of fewer contracts may be a name or an amount, and is never learned.
MIN_CONTRACTS_A_TERM = 3
NEVER: TermModel = (np.zeros(0), np.zeros(0), -15.0)


def by_topic(cases: Sequence[Case]) -> dict[str, list[Case]]:
    found = defaultdict(list)
    for case in cases:
        found[case.topic].append(case)
    return dict(found)


def trainable_topics(cases: Sequence[Case], settings: ExpertSettings) -> list[str]:
    answered = by_topic([case for case in cases if len(case.places)])
    return sorted(
        key for key, own in answered.items() if len({case.contract for case in own}) >= settings.min_documents
    )


def shared_columns(matrices: Sequence[csr_array]) -> np.ndarray:
    """Which hashed terms occur in enough of the matrices, each of which is one contract."""
    counts = np.zeros(COLUMNS, np.int32)
    for matrix in matrices:
        counts[matrix.indices] += 1
    return counts >= MIN_CONTRACTS_A_TERM


def fit_experts(cases: Sequence[Case], topics: list[str], settings: ExpertSettings, seed: int) -> dict[str, TermModel]:
    contracts = list(dict.fromkeys(case.contract for case in cases))
    columns = np.flatnonzero(shared_columns([contract.features for contract in contracts]))
    clauses = vstack([contract.features for contract in contracts], format="csr")[:, columns]
    first = dict(zip(contracts, np.cumsum([0, *map(len, contracts)]), strict=False))
    rarity = np.log(clauses.shape[0] / np.bincount(clauses.indices, minlength=len(columns))).astype(np.float32) + 1
    rarity /= rarity.mean() if len(rarity) else 1
    clauses.data *= rarity[clauses.indices]

    models, grouped = {}, by_topic(cases)
    for topic in progress(topics, "Fitting topics"):
        own = grouped.get(topic, [])
        positives = np.unique([first[case.contract] + place for case in own for place in case.places])
        asked = [first[case.contract] + np.arange(len(case.contract)) for case in own]
        negatives = np.setdiff1d(np.concatenate([positives, *asked]), positives).astype(np.int64)
        if not (len(positives) and len(negatives) and len(columns)):
            models[topic] = NEVER
            continue
        kept, weights, bias = _fit(clauses, positives, negatives, settings, np.random.default_rng(seed))
        models[topic] = columns[kept], weights * rarity[kept], bias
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
