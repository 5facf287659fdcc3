"""Apply the success rule to `full`, and on a pass write its release folder. Nothing is uploaded."""

from importlib.metadata import version
from typing import Any

import pandas as pd

from clauserank.core.files import read_json, write_csv, write_json
from clauserank.core.settings import Params
from clauserank.core.tables import RESULTS
from clauserank.evaluation.summary import Benchmark, IntervalSettings, intervals, summarise_systems
from clauserank.full.settings import DataSettings
from clauserank.release.folder import Release, write_release
from clauserank.release.verdict import SuccessRule, judge
from clauserank.sources.settings import Source
from stages.common import DATA, METRICS, MODELS, run


def main() -> None:
    params, models, metrics = Params(), MODELS / "full", METRICS / "full"
    data, rule = params.get("full.data", DataSettings), params.get("full.success", SuccessRule)
    slices = {key: RESULTS.read(DATA / "full/results" / f"{key}.parquet") for key in ("original", "reworded", "unseen")}
    results = pd.concat(
        [RESULTS.read(DATA / data.family / "results" / f"{data.benchmark}.parquet"), slices.pop("original")]
    )
    verdict = judge(results, f"{data.family}_base", "full", rule)
    write_json(metrics / "verdict.json", verdict)
    baselines = ["bm25_ask", f"{data.family}_base", f"{data.family}_tuned"]
    write_csv(
        metrics / "intervals.csv", intervals(results, "full", baselines, params.get("intervals", IntervalSettings))
    )

    names = dict.fromkeys(["encoder", *read_json(models / "tuned" / "full.json")["blend.parts"]])
    parts = {name: models / "parts" / name for name in names}
    sources = [*params.recipe(data.family, "data.sources", list[str]), params.values["full"]["absence"]["source"]]
    measures = params.get(f"benchmarks.{data.benchmark}", Benchmark).measures
    write_release(
        Release(
            models / "release", "publish_full", "full", verdict, {".": models / "tuned"} | parts, [*parts.values()]
        ),
        rule=rule,
        settings=params.get("full.fit", dict[str, Any]),
        sources={name: params.get(f"sources.{name}", Source) for name in sources if name},
        fetched=read_json(METRICS / data.family / "sources.json"),
        figures={data.benchmark: summarise_systems(results, measures, slices)},
        presence=read_json(metrics / "presence.json")["test"]["original"],
        versions={name: version(name) for name in ("clauserank", "lightgbm", "onnxruntime", "scikit-learn")},
    )


if __name__ == "__main__":
    run(main)
