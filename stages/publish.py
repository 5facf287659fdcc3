"""Apply the success rule, and on a pass write the release folder. Nothing is uploaded."""

from pathlib import Path
from typing import Any

import pandas as pd

from clauserank.core.files import read_json, write_json
from clauserank.core.settings import Params
from clauserank.core.tables import RESULTS
from clauserank.evaluation.summary import Benchmark, summarise_systems
from clauserank.release.folder import Release, write_release
from clauserank.release.verdict import SuccessRule, judge
from clauserank.sources.settings import DataSettings, Source
from stages.common import DATA, METRICS, MODELS, run

# The sections of a recipe that its card shows; `model` may hold a local path.
SHOWN = ("data", "chunk", "mine", "retrieve", "encoder", "train", "validation")


def main(family: str) -> None:
    params, models, metrics = Params(), MODELS / family, METRICS / family
    rule = params.recipe(family, "success", SuccessRule)
    sources = params.recipe(family, "data", DataSettings).sources
    benchmarks = {
        name: benchmark
        for name, benchmark in params.get("benchmarks", dict[str, Benchmark]).items()
        if benchmark.family == family and name in sources
    }
    results = {name: RESULTS.read(DATA / family / "results" / f"{name}.parquet") for name in benchmarks}
    verdict = judge(results[rule.benchmark], f"{family}_base", f"{family}_tuned", rule)
    write_json(metrics / "verdict.json", verdict)
    write_release(
        Release(models / "release", f"publish@{family}", "family", verdict, {".": models / "tuned"}, [models / "base"]),
        family=family,
        usage=Path("clauserank/families", family, "usage.md").read_text(encoding="utf-8").strip(),
        rule=rule,
        recipe={section: params.recipe(family, section, dict[str, Any]) for section in SHOWN},
        sources={name: params.get(f"sources.{name}", Source) for name in sources},
        fetched=read_json(metrics / "sources.json"),
        record=read_json(models / "tuned" / "training.json"),
        curve=pd.read_csv(metrics / "curve.csv"),
        figures={name: summarise_systems(own, benchmarks[name].measures) for name, own in results.items() if len(own)},
    )


if __name__ == "__main__":
    run(main)
