"""Write reports/report.html."""

from pathlib import Path

import pandas as pd

from clauserank.core.files import read_json, write_text
from clauserank.core.settings import Params
from clauserank.core.tables import EVIDENCE, RESULTS, RUN, Collection
from clauserank.evaluation.measures import judged_part
from clauserank.evaluation.summary import Benchmark, IntervalSettings
from clauserank.release.verdict import describe
from clauserank.report.misses import worst_misses
from clauserank.report.page import Section, mean_bounds, render
from stages.common import DATA, METRICS, run
from stages.full_results import with_full


def section(name: str, benchmark: Benchmark, has_full: bool, settings: IntervalSettings) -> Section | None:
    data, measure = DATA / benchmark.family, "ndcg@10" if "ndcg@10" in benchmark.measures else benchmark.measures[0]
    results, collection = RESULTS.read(data / "results" / f"{name}.parquet"), Collection.read(data, "test")
    if results.empty:
        return None
    returned = {}
    if has_full:
        results, _ = with_full(results)
        returned["full"] = EVIDENCE.read(DATA / "full/first_hits.parquet")
    tuned = judged_part(RUN.read(data / "runs/tuned.parquet"), collection).sort_values(
        "score", ascending=False, kind="stable"
    )
    returned[f"{benchmark.family}_tuned"] = tuned.drop_duplicates("question_id").merge(collection.passages)
    results = results[results["measure"] == measure]
    return Section(
        name,
        measure,
        {system: read_json(METRICS / name / f"{system}.json")["test"] for system in sorted(set(results["system"]))},
        mean_bounds(results, settings),
        {
            key: worst_misses(results[results["system"] == key], own, collection.labelled)
            for key, own in returned.items()
        },
    )


def main() -> None:
    params = Params()
    settings, families = params.get("intervals", IntervalSettings), list(params.get("recipe", dict[str, str]))
    sections = (
        section(name, benchmark, name == params.get("full.data.benchmark", str), settings)
        for name, benchmark in params.get("benchmarks", dict[str, Benchmark]).items()
    )
    page = render(
        [found for found in sections if found],
        {family: pd.read_csv(METRICS / family / "curve.csv") for family in families},
        verdicts={name: describe(read_json(METRICS / name / "verdict.json")) for name in [*families, "full"]},
        confidence=settings.confidence,
    )
    write_text(Path("reports/report.html"), page)


if __name__ == "__main__":
    run(main)
