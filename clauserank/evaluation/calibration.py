"""Whether the confidence means what it says. Present and absent clauses weigh equally, as they do in its fit."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from sklearn.metrics import brier_score_loss, roc_auc_score

from clauserank.core.files import figure
from clauserank.index.searcher import Searcher
from clauserank.ranking.absence import ABSENT_BELOW
from clauserank.ranking.fit.labelled import LabelledQuestion
from clauserank.ranking.fit.linear import balanced

BINS = 10


def off_topic(asks: Sequence[str], questions: Sequence[LabelledQuestion]) -> list[LabelledQuestion]:
    """What no contract answers, asked of each contract of these questions."""
    firsts = {item.contract: item._replace(clause_type="", evidence=np.zeros(0)) for item in questions}
    return [item._replace(ask=ask) for item in firsts.values() for ask in asks]


def confidences(searcher: Searcher, questions: Sequence[LabelledQuestion]) -> pd.DataFrame:
    answers = zip(questions, searcher.within([(item.ask, item.contract) for item in questions]), strict=True)
    found = [(item.clause_type, len(item.evidence) > 0, hits[0].presence) for item, hits in answers]
    table = pd.DataFrame(found, columns=["clause_type", "present", "confidence"])
    table = table.astype({"present": bool, "confidence": float})
    return table.assign(weight=balanced(table["present"].to_numpy()))


def summarise_presence(table: pd.DataFrame) -> dict[str, float]:
    """The pooled AUROC gains from knowing which clauses are common; the mean within clause types does not."""
    present, confidence = table["present"], table["confidence"]
    kinds = {"present_below_threshold": present, "absent_below_threshold": ~present}
    figures = {name: (confidence[rows] < ABSENT_BELOW).mean() for name, rows in kinds.items() if rows.any()}
    if present.nunique() == 2:
        figures["auroc"] = roc_auc_score(present, confidence)
        figures["brier"] = brier_score_loss(present, confidence, sample_weight=table["weight"])
    if mixed := [part for name, part in table.groupby("clause_type") if name and part["present"].nunique() == 2]:
        figures["auroc_within_topics"] = np.mean([roc_auc_score(part["present"], part["confidence"]) for part in mixed])
    return {"questions": len(table), "present": int(present.sum())} | {key: figure(figures[key]) for key in figures}


def reliability(table: pd.DataFrame) -> pd.DataFrame:
    """For each tenth of the confidence: its mean, and the share of contracts that have the clause."""
    bins = np.minimum(table["confidence"].to_numpy() * BINS, BINS - 1).astype(int)
    weights = table["weight"].groupby(bins)
    sums = table[["confidence", "present"]].astype(float).mul(table["weight"].to_numpy(), axis=0).groupby(bins).sum()
    means = sums.div(weights.sum(), axis=0).rename(columns={"present": "share_present"})
    return means.assign(questions=weights.size())
