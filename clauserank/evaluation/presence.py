"""How well a system tells contracts that have an answer from those that lack one."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from clauserank.evaluation.measures import COLUMNS
from clauserank.ranking.absence import ABSENT_BELOW

AUROC, MISSED, CAUGHT = PRESENCE_MEASURES = "presence_auroc", "present_called_absent", "absent_called_absent"


def evaluate_presence(
    run: pd.DataFrame, questions: pd.DataFrame, evidence: pd.DataFrame, names: Sequence[str]
) -> pd.DataFrame:
    """A row for each question and measure. A system that gives no confidence is judged by its best score.

    An answered question's AUROC is the share of the unanswered ones that it outscores, so their mean is the AUROC.
    """
    best = run.reindex(columns=["question_id", "confidence", "score"]).groupby("question_id").max()
    best = best.reindex(questions["question_id"])
    has_confidence = best["confidence"].notna().any()
    values = best["confidence" if has_confidence else "score"].fillna(-np.inf).to_numpy(float)
    is_present = questions["question_id"].isin(evidence["question_id"]).to_numpy()
    absent, found = np.sort(values[~is_present]), {}
    if len(absent):
        below = (absent.searchsorted(values, "left") + absent.searchsorted(values, "right")) / 2
        found[AUROC] = below / len(absent), is_present
    if has_confidence:
        found |= {MISSED: (values < ABSENT_BELOW, is_present), CAUGHT: (values < ABSENT_BELOW, ~is_present)}
    table = questions.assign(cluster=questions["document_id"])
    parts = [table.assign(measure=name, value=1.0 * found[name][0])[found[name][1]] for name in names if name in found]
    return pd.concat(parts)[COLUMNS] if parts else pd.DataFrame(columns=COLUMNS)
