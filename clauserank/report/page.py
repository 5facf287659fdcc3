"""Rendering the report."""

from pathlib import Path
from typing import Any, NamedTuple

import jinja2
import pandas as pd

from clauserank.evaluation.summary import IntervalSettings, intervals
from clauserank.report.misses import Miss

_NOTHING = "nothing"


class Section(NamedTuple):
    benchmark: str
    measure: str
    # By system, slice and measure.
    figures: dict[str, dict[str, dict[str, float]]]
    # By system: the interval of its mean of `measure`.
    bounds: dict[str, tuple[float, float]]
    misses: dict[str, list[Miss]]


def mean_bounds(results: pd.DataFrame, settings: IntervalSettings) -> dict[str, tuple[float, float]]:
    """A mean's interval is that of its difference from a system that scores zero. `results` holds one measure."""
    zeros = results.drop_duplicates("question_id").assign(system=_NOTHING, value=0.0)
    found = {key: intervals(pd.concat([results, zeros]), key, [_NOTHING], settings) for key in set(results["system"])}
    return {system: (table["low"][0], table["high"][0]) for system, table in found.items()}


def render(sections: list[Section], curves: dict[str, pd.DataFrame], **facts: Any) -> str:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    lines = {
        f"{family}: {label}": list(curve[["epoch", column]].dropna().itertuples(index=False))
        for family, curve in curves.items()
        for column, label in (("loss", "training loss"), ("ndcg@10", "validation ndcg@10"))
    }
    return environment.get_template("report.html.j2").render(sections=sections, lines=lines, **facts)
