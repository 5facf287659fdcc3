"""The success rule."""

from typing import Any

import pandas as pd
from pydantic import NonNegativeFloat

from clauserank.core.errors import ClauseRankError
from clauserank.core.files import figure
from clauserank.core.settings import Name, Settings
from clauserank.evaluation.summary import Measure

TRUSTWORTHY_FROM = 20


class SuccessRule(Settings):
    benchmark: Name
    measure: Measure
    min_gain: float
    max_domain_drop: NonNegativeFloat


def judge(results: pd.DataFrame, base: str, tuned: str, rule: SuccessRule) -> dict[str, Any]:
    """Whether the tuned model gains enough overall without losing too much in any domain."""
    measured = results[results["measure"] == rule.measure]
    if measured.empty:
        raise ClauseRankError(f"the success rule needs {rule.measure} on {rule.benchmark}, which no test question has")
    values = measured.pivot(index=["domain", "question_id"], columns="system", values="value")
    gains = values[tuned] - values[base]
    # Rounded only to keep a gain that sits exactly on the threshold from failing by a float's error.
    gain, by_domain = round(gains.mean(), 12), gains.groupby("domain").mean().round(12)
    reasons = [
        f"{rule.measure} on {domain} changes by {change:+.4f}; at most {rule.max_domain_drop} may be lost"
        for domain, change in by_domain.items()
        if change < -rule.max_domain_drop
    ]
    if gain < rule.min_gain:
        reasons.insert(0, f"{rule.measure} changes by {gain:+.4f}; it must gain {rule.min_gain}")
    verdict: dict[str, Any] = {
        "passed": not reasons,
        "gain": figure(gain),
        "worst_domain_gain": figure(by_domain.min()),
    }
    if reasons:
        verdict["reasons"] = "; ".join(reasons)
    if (count := measured["cluster"].nunique()) < TRUSTWORTHY_FROM:
        verdict["caution"] = (
            f"The test set has only {count} documents or queries, so this verdict may be chance; "
            f"label enough for {TRUSTWORTHY_FROM}."
        )
    return verdict


def describe(verdict: dict[str, Any]) -> str:
    outcome = "Passed the success rule." if verdict["passed"] else f"Failed the success rule: {verdict['reasons']}."
    return f"{outcome} {verdict.get('caution', '')}".strip()
