"""The success rule."""

from collections.abc import Iterator
from typing import Any

import pandas as pd
from pydantic import NonNegativeFloat

from clauserank.core.errors import ClauseRankError
from clauserank.core.files import figure
from clauserank.core.settings import Name, Settings
from clauserank.evaluation.settings import Measure

TRUSTWORTHY_FROM = 20


class SuccessRule(Settings):
    benchmark: Name
    measure: Measure
    min_gain: float
    max_domain_drop: NonNegativeFloat
    # Applies where `shipped` is among the benchmark's systems.
    max_loss_to_shipped: NonNegativeFloat | None = None


def judge(results: pd.DataFrame, system: str, rule: SuccessRule) -> dict[str, Any]:
    """Whether a system gains enough over the best of BM25 and its base model, without losing much in any domain."""
    measured = results[(results["measure"] == rule.measure) & (results["condition"] == "")]
    if system not in set(measured["system"]):
        raise ClauseRankError(f"the success rule needs {rule.measure} on {rule.benchmark}, which no test question has")
    values = measured.pivot(index=["domain", "question_id"], columns="system", values="value")
    baseline = values.filter([f"{system.removesuffix('_tuned')}_base", "bm25", "bm25_ask"]).mean().idxmax()
    gains = values[system] - values[baseline]
    reasons = list(_shortfalls(gains, baseline, rule.min_gain, rule))
    if "shipped" in values and rule.max_loss_to_shipped is not None:
        reasons += _shortfalls(values[system] - values["shipped"], "shipped", -rule.max_loss_to_shipped, rule)
    verdict: dict[str, Any] = {
        "passed": not reasons,
        "benchmark": rule.benchmark,
        "measure": rule.measure,
        "systems": {name: figure(mean) for name, mean in values.mean().items() if name != "ceiling"},
        "baseline": baseline,
        "gain": figure(gains.mean()),
        "worst_domain_gain": figure(gains.groupby("domain").mean().min()),
    }
    if reasons:
        verdict["reasons"] = "; ".join(reasons)
    if (count := measured["cluster"].nunique()) < TRUSTWORTHY_FROM:
        verdict["caution"] = (
            f"The test set has only {count} documents or queries, so this verdict may be chance; "
            f"label enough for {TRUSTWORTHY_FROM}."
        )
    return verdict


def _shortfalls(gains: pd.Series, baseline: str, min_gain: float, rule: SuccessRule) -> Iterator[str]:
    # Rounded only to keep a gain that sits exactly on the threshold from failing by a float's error.
    if (gain := round(gains.mean(), 12)) < min_gain:
        yield f"{rule.measure} changes by {gain:+.4f} against {baseline}; it must gain {min_gain}"
    for domain, change in gains.groupby("domain").mean().round(12).items():
        if change < -rule.max_domain_drop:
            allowed = f"at most {rule.max_domain_drop} may be lost"
            yield f"{rule.measure} on {domain} changes by {change:+.4f} against {baseline}; {allowed}"


def describe(verdict: dict[str, Any]) -> str:
    outcome = "Passed the success rule." if verdict["passed"] else f"Failed the success rule: {verdict['reasons']}."
    systems = ", ".join(f"{name} {value:.4f}" for name, value in verdict["systems"].items())
    return f"{outcome} {verdict['measure']} on {verdict['benchmark']}: {systems}. {verdict.get('caution', '')}".strip()
