"""From the results of single questions to figures, and to intervals on their differences."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from clauserank.core.files import figure
from clauserank.evaluation.settings import IntervalSettings

INTERVAL_COLUMNS = ["system", "baseline", "measure", "difference", "low", "high", "clusters"]


def is_trained(system: str) -> bool:
    return system == "full" or system.endswith("_tuned")


def summarise_systems(results: pd.DataFrame, measures: Sequence[str]) -> dict[str, dict[str, dict[str, float]]]:
    """Each system's means over questions: for all, for each domain if there are several, and for each condition."""
    summaries: dict[str, dict[str, dict[str, float]]] = {}
    for (system, condition), whole in results.groupby(["system", "condition"]):
        domains = list(whole.groupby("domain")) if not condition and whole["domain"].nunique() > 1 else []
        for name, part in [(condition or "all", whole), *domains]:
            means = part.groupby("measure")["value"].mean()
            figures = {measure: figure(means[measure]) for measure in measures if measure in means}
            summaries.setdefault(system, {})[name] = {"questions": part["question_id"].nunique(), **figures}
    return summaries


def intervals(results: pd.DataFrame, pairs: Sequence[tuple[str, str]], settings: IntervalSettings) -> pd.DataFrame:
    """Paired percentile bootstrap. Whole documents are resampled, as their questions are not independent."""
    tail = (1 - settings.confidence) / 2
    table = []
    for measure, part in results.groupby("measure"):
        values = part.pivot(index=["cluster", "question_id"], columns="system", values="value")
        for system, baseline in pairs:
            clusters = (values[system] - values[baseline]).groupby("cluster").agg(["sum", "size"]).to_numpy()
            rng = np.random.default_rng(settings.seed)
            draws = (clusters[rng.integers(len(clusters), size=len(clusters))] for _ in range(settings.resamples))
            low, high = np.quantile([np.divide(*draw.sum(axis=0)) for draw in draws], [tail, 1 - tail])
            table.append((system, baseline, measure, np.divide(*clusters.sum(axis=0)), low, high, len(clusters)))
    return pd.DataFrame(table, columns=INTERVAL_COLUMNS)
