"""From the results of single questions to figures, and to intervals on their differences."""

from collections.abc import Mapping, Sequence
from typing import Annotated

import numpy as np
import pandas as pd
from pydantic import AfterValidator, Field, NonNegativeInt

from clauserank.core.files import figure
from clauserank.core.settings import Name, Settings
from clauserank.evaluation.measures import parse_measure

ALL = "all"
INTERVAL_COLUMNS = ["system", "baseline", "measure", "difference", "low", "high", "clusters"]


def _checked(name: str) -> str:
    parse_measure(name)
    return name


Measure = Annotated[str, AfterValidator(_checked)]


class Benchmark(Settings):
    family: Name
    measures: Annotated[list[Measure], Field(min_length=1)]


class IntervalSettings(Settings):
    confidence: Annotated[float, Field(gt=0, lt=1)]
    resamples: Annotated[int, Field(ge=100)]
    seed: NonNegativeInt


def summarise(results: pd.DataFrame, measures: Sequence[str]) -> dict[str, dict[str, float]]:
    """One system's means over questions: for all of them, and by domain if there are several."""
    domains = {str(domain): part for domain, part in results.groupby("domain")}
    summary = {}
    for name, part in ({ALL: results} | (domains if len(domains) > 1 else {})).items():
        means = part.groupby("measure")["value"].mean()
        figures = {measure: figure(means[measure]) for measure in measures if measure in means}
        summary[name] = {"questions": part["question_id"].nunique(), **figures}
    return summary


def summarise_systems(
    results: pd.DataFrame, measures: Sequence[str], slices: Mapping[str, pd.DataFrame] | None = None
) -> dict[str, dict[str, dict[str, float]]]:
    """Each system's summary. `slices` holds the results of the same questions under other conditions."""
    summaries = {str(system): summarise(own, measures) for system, own in results.groupby("system")}
    for name, other in (slices or {}).items():
        for system, own in other.groupby("system"):
            summaries[str(system)][name] = summarise(own, measures)[ALL]
    return summaries


def intervals(results: pd.DataFrame, system: str, baselines: Sequence[str], settings: IntervalSettings) -> pd.DataFrame:
    """Paired percentile bootstrap. Whole documents are resampled, as their questions are not independent."""
    tail = (1 - settings.confidence) / 2
    found = []
    for measure, part in results.groupby("measure"):
        values = part.pivot(index=["cluster", "question_id"], columns="system", values="value")
        for baseline in baselines:
            clusters = (values[system] - values[baseline]).groupby("cluster").agg(["sum", "size"]).to_numpy()
            rng = np.random.default_rng(settings.seed)
            draws = (clusters[rng.integers(len(clusters), size=len(clusters))] for _ in range(settings.resamples))
            low, high = np.quantile([np.divide(*draw.sum(axis=0)) for draw in draws], [tail, 1 - tail])
            found.append((system, baseline, measure, np.divide(*clusters.sum(axis=0)), low, high, len(clusters)))
    return pd.DataFrame(found, columns=INTERVAL_COLUMNS)
