"""From the results of single questions to figures, and to intervals on their differences."""

from collections.abc import Sequence
from itertools import chain

import numpy as np
import pandas as pd

from clauserank.core.files import figure
from clauserank.evaluation.presence import PRESENCE_MEASURES
from clauserank.evaluation.settings import IntervalSettings

INTERVAL_COLUMNS = ["system", "baseline", "measure", "difference", "low", "high", "clusters"]


def is_trained(system: str) -> bool:
    return system == "full" or system.endswith("_tuned")


def summarise_systems(results: pd.DataFrame, measures: Sequence[str]) -> dict[str, dict[str, dict[str, float]]]:
    """Each system's means over questions: for all, for each of several domains and styles, and for each condition."""
    summaries: dict[str, dict[str, dict[str, float]]] = {}
    for (system, condition), whole in results.groupby(["system", "condition"]):
        columns = [column for column in ("domain", "style") if not condition and whole[column].nunique() > 1]
        for name, part in [(condition or "all", whole), *chain.from_iterable(map(whole.groupby, columns))]:
            means = part.groupby("measure")["value"].mean()
            figures = {measure: figure(means[measure]) for measure in measures if measure in means}
            if answered := part.loc[~part["measure"].isin(PRESENCE_MEASURES), "question_id"].nunique():
                summaries.setdefault(system, {})[name] = {"questions": answered, **figures}
    return summaries


def intervals(results: pd.DataFrame, pairs: Sequence[tuple[str, str]], settings: IntervalSettings) -> pd.DataFrame:
    """Paired percentile bootstrap. Whole documents are resampled, as their questions are not independent."""
    tail = (1 - settings.confidence) / 2
    table = []
    for measure, part in results[~results["measure"].isin(PRESENCE_MEASURES)].groupby("measure"):
        values = part.pivot(index=["cluster", "question_id"], columns="system", values="value")
        for system, baseline in pairs:
            clusters = (values[system] - values[baseline]).groupby("cluster").agg(["sum", "size"]).to_numpy()
            rng = np.random.default_rng(settings.seed)
            draws = (clusters[rng.integers(len(clusters), size=len(clusters))] for _ in range(settings.resamples))
            low, high = np.quantile([np.divide(*draw.sum(axis=0)) for draw in draws], [tail, 1 - tail])
            table.append((system, baseline, measure, np.divide(*clusters.sum(axis=0)), low, high, len(clusters)))
    return pd.DataFrame(table, columns=INTERVAL_COLUMNS)
