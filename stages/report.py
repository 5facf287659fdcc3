"""Write reports/report.html."""

from pathlib import Path

import pandas as pd

from clauserank.core.files import private_replacement, read_json, write_text
from clauserank.data.tables import RESULTS
from clauserank.evaluation.benchmarks import PreparedBenchmark, read_runs
from clauserank.evaluation.report.page import render, section
from clauserank.evaluation.settings import Benchmark, IntervalSettings
from clauserank.pipeline.plan import Plan
from clauserank.pipeline.verdict import describe
from stages.common import DATA, METRICS, Params, stage


@stage
def main(params: Params) -> None:
    sections = []
    settings, families = params.get("intervals", IntervalSettings), list(params.get("recipe", dict[str, str]))
    for name, systems in Plan.read().tested.items():
        if len(results := RESULTS.read(DATA / "results" / f"{name}.parquet")):
            collection = PreparedBenchmark.read(DATA / "benchmarks" / name).collection
            measures = params.get(f"benchmarks.{name}", Benchmark).measures
            sections.append(section(name, measures, collection, read_runs(name, systems), results, settings))
    page = render(
        sections,
        {family: pd.read_csv(METRICS / family / "curve.csv") for family in families},
        verdicts={name: describe(read_json(METRICS / name / "verdict.json")) for name in [*families, "full"]},
        confidence=settings.confidence,
    )
    Path("reports").mkdir(exist_ok=True)
    with private_replacement(Path("reports/report.html")) as file:
        write_text(file, page)
