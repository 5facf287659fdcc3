"""How well the confidence tells contracts that have a clause from those that lack it."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from sklearn.metrics import brier_score_loss, roc_auc_score

from clauserank.core.files import figure
from clauserank.index.searcher import ABSENT_BELOW, Searcher
from clauserank.ranking.fit.labelled import LabelledQuestion

BINS = 10


def confidences(searcher: Searcher, questions: Sequence[LabelledQuestion]) -> pd.DataFrame:
    answers = zip(questions, searcher.within([(item.ask, item.contract) for item in questions]), strict=True)
    table = [(item.clause_type, len(item.evidence) > 0, hits[0].presence) for item, hits in answers]
    return pd.DataFrame(table, columns=["clause_type", "present", "confidence"])


def summarise_presence(table: pd.DataFrame) -> dict[str, float]:
    """The pooled AUROC gains from knowing which clauses are common; the mean within clause types does not."""
    mixed = [part for _, part in table.groupby("clause_type") if part["present"].nunique() == 2]
    if not mixed:
        return {"questions": len(table)}
    return {
        "questions": len(table),
        "present": int(table["present"].sum()),
        "auroc": figure(roc_auc_score(table["present"], table["confidence"])),
        "auroc_within_topics": figure(np.mean([roc_auc_score(part["present"], part["confidence"]) for part in mixed])),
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
