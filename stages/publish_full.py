"""Apply the success rule to `full`, and on a pass write its release folder. Nothing is uploaded."""

from importlib.metadata import version
from typing import Any

from clauserank.core.files import read_json, write_csv, write_json
from clauserank.core.settings import Params
from clauserank.core.tables import RESULTS
from clauserank.evaluation.summary import Benchmark, IntervalSettings, intervals, summarise_systems
from clauserank.full.settings import AbsenceSettings, DataSettings
from clauserank.release.folder import Release, write_release
from clauserank.release.verdict import SuccessRule, judge
from clauserank.sources.settings import Source
from stages.common import DATA, METRICS, MODELS, run
from stages.full_results import with_full


def main() -> None:
    params, models, metrics = Params(), MODELS / "full", METRICS / "full"
    data, rule = params.get("full.data", DataSettings), params.get("full.success", SuccessRule)
    results, slices = with_full(RESULTS.read(DATA / data.family / "results" / f"{data.benchmark}.parquet"))
    verdict = judge(results, f"{data.family}_base", "full", rule)
    write_json(metrics / "verdict.json", verdict)
    baselines = sorted(set(results["system"]) - {"full", "ceiling"})
    write_csv(
        metrics / "intervals.csv", intervals(results, "full", baselines, params.get("intervals", IntervalSettings))
    )

    contents = {".": models / "tuned", "encoder": models / "encoder"}
    fetched = read_json(METRICS / data.family / "sources.json")
    sources = [*fetched, params.get("full.absence", AbsenceSettings).source]
    measures = params.get(f"benchmarks.{data.benchmark}", Benchmark).measures
    write_release(
        Release(models / "release", "publish_full", "full", verdict, contents, [models / "encoder"]),
        rule=rule,
        settings=params.get("full.fit", dict[str, Any]),
        sources={name: params.get(f"sources.{name}", Source) for name in sources if name},
        fetched=fetched,
        figures={data.benchmark: summarise_systems(results, measures, slices)},
        presence=read_json(metrics / "presence.json")["test"]["original"],
        versions={name: version(name) for name in ("lightgbm", "onnxruntime", "scikit-learn")},
    )


if __name__ == "__main__":
    run(main)
