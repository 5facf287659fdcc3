"""Rendering the report."""

from pathlib import Path
from typing import Any, NamedTuple

import jinja2
import pandas as pd

from clauserank.data.tables import Collection, rows
from clauserank.evaluation.measures import judged_part
from clauserank.evaluation.report.misses import Miss, worst_misses
from clauserank.evaluation.settings import IntervalSettings
from clauserank.evaluation.summary import intervals, is_trained, summarise_systems

_NOTHING = "nothing"


class Section(NamedTuple):
    benchmark: str
    measure: str
    # By system, slice and measure.
    figures: dict[str, dict[str, dict[str, float]]]
    # By system: the interval of its mean of `measure`.
    bounds: dict[str, tuple[float, float]]
    misses: dict[str, list[Miss]]


def section(
    name: str,
    measures: list[str],
    collection: Collection,
    runs: pd.DataFrame,
    results: pd.DataFrame,
    settings: IntervalSettings,
) -> Section:
    measure, figures = "ndcg@10" if "ndcg@10" in measures else measures[0], summarise_systems(results, measures)
    results = results[(results["measure"] == measure) & (results["condition"] == "")]
    # A mean's interval is that of its difference from a system that scores zero.
    zeros = results.drop_duplicates("question_id").assign(system=_NOTHING, value=0.0)
    means = intervals(pd.concat([results, zeros]), [(system, _NOTHING) for system in figures], settings)
    misses = {}
    for system in filter(is_trained, figures):
        run = judged_part(runs[(runs["system"] == system) & (runs["condition"] == "")], collection)
        firsts = run.sort_values("score", ascending=False, kind="stable").drop_duplicates("question_id")
        scores = results[results["system"] == system]
        misses[system] = worst_misses(scores, firsts.merge(collection.passages), collection.labelled)
    bounds = {system: (low, high) for system, low, high in rows(means, "system", "low", "high")}
    return Section(name, measure, figures, bounds, misses)


def render(sections: list[Section], curves: dict[str, pd.DataFrame], **facts: Any) -> str:
    source = Path(__file__).with_name("report.html.j2").read_text(encoding="utf-8")
    page = jinja2.Template(source, autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True)
    lines = {
        f"{family}: {label}": list(curve[["epoch", column]].dropna().itertuples(index=False))
        for family, curve in curves.items()
        for column, label in (("loss", "training loss"), ("ndcg@10", "validation ndcg@10"))
    }
    return page.render(sections=sections, lines=lines, **facts)
