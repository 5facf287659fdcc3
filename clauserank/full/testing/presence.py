"""How well the confidence tells contracts that have a clause from those that lack it."""

import numpy as np
import pandas as pd
from sklearn.metrics import brier_score_loss, roc_auc_score

from clauserank.core.files import figure
from clauserank.full.search.searcher import ABSENT_BELOW
from clauserank.full.testing.slices import Answers

BINS = 10


def confidences(answers: Answers, topics: set[str]) -> pd.DataFrame:
    table = [(case.topic, len(case.places) > 0, hits[0].presence) for case, hits in answers if case.topic in topics]
    return pd.DataFrame(table, columns=["topic", "present", "confidence"])


def summarise_presence(table: pd.DataFrame) -> dict[str, float]:
    """The pooled AUROC gains from knowing which clauses are common; the mean within topics does not."""
    mixed = [own for _, own in table.groupby("topic") if own["present"].nunique() == 2]
    if not mixed:
        return {"questions": len(table)}
    return {
        "questions": len(table),
        "present": int(table["present"].sum()),
        "auroc": figure(roc_auc_score(table["present"], table["confidence"])),
        "auroc_within_topics": figure(np.mean([roc_auc_score(own["present"], own["confidence"]) for own in mixed])),
        "present_below_threshold": figure((table["confidence"][table["present"]] < ABSENT_BELOW).mean()),
        "absent_below_threshold": figure((table["confidence"][~table["present"]] < ABSENT_BELOW).mean()),
        "brier": figure(brier_score_loss(table["present"], table["confidence"])),
    }


def reliability(table: pd.DataFrame) -> pd.DataFrame:
    """For each tenth of the confidence: its mean, and the share of contracts that have the clause."""
    bins = np.minimum(table["confidence"].to_numpy(float) * BINS, BINS - 1).astype(int)
    return table.groupby(bins).agg(
        confidence=("confidence", "mean"), share_present=("present", "mean"), questions=("present", "size")
    )
