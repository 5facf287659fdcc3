"""Turning clauses found by `full` into runs, for the one evaluator."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from clauserank.core.tables import RUN, Collection, rows
from clauserank.full.search.contract import Contract

SYSTEM = "full"


def window_run(collection: Collection, answers: Iterable[tuple[str, Contract, np.ndarray, np.ndarray]]) -> pd.DataFrame:
    """Rank a collection's own passages, given each question's clauses and their probabilities.

    A passage is relevant if it touches any evidence, so it scores as the best clause that it touches.
    Among passages that share that clause, the one that holds more likely evidence comes first.
    """
    document = dict(rows(collection.questions, "question_id", "document_id"))
    windows = {
        key: (own["passage_id"].tolist(), own["start"].to_numpy()[:, None], own["end"].to_numpy()[:, None])
        for key, own in collection.passages.groupby("document_id")
    }
    found = []
    for question, contract, places, chances in answers:
        passages, starts, ends = windows[document[question]]
        first, last = contract.starts[places], contract.ends[places]
        held = np.maximum(0, np.minimum(ends, last) - np.maximum(starts, first)) / (last - first)
        scores = ((held > 0) * chances).max(axis=1) + 0.1 * held @ chances
        found += [(SYSTEM, question, passages[at], float(scores[at])) for at in np.flatnonzero(scores)]
    return RUN.frame(found)
