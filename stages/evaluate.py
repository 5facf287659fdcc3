"""Measure every system of one benchmark, whatever its family."""

from clauserank.core.files import write_csv, write_json
from clauserank.data.tables import RESULTS
from clauserank.evaluation.benchmarks import PreparedBenchmark, read_runs
from clauserank.evaluation.settings import Benchmark, IntervalSettings
from clauserank.evaluation.summary import intervals, is_trained, summarise_systems
from clauserank.pipeline.plan import Plan
from stages.common import DATA, METRICS, Params, stage


@stage
def main(params: Params, name: str) -> None:
    benchmark, settings = params.get(f"benchmarks.{name}", Benchmark), params.get("intervals", IntervalSettings)
    runs, measures = read_runs(name, Plan.read().tested[name]), benchmark.measures
    results = PreparedBenchmark.read(DATA / "benchmarks" / name).measure(runs, measures)
    if benchmark.mini_questions_per_domain:
        # Nothing reranks BM25's candidates here.
        results = results[(results["system"] != "ceiling") & (results["condition"] == "")]
    RESULTS.write(results, DATA / "results" / f"{name}.parquet")
    summaries = summarise_systems(results, measures)
    for system, figures in summaries.items():
        write_json(METRICS / name / f"{system}.json", {"test": figures})
    if not summaries:
        write_json(METRICS / name / "not_measured.json", {"questions": 0})

    systems = sorted(summaries.keys() - {"ceiling"})
    pairs = [(system, other) for system in filter(is_trained, systems) for other in systems if other != system]
    write_csv(METRICS / "intervals" / f"{name}.csv", intervals(results[results["condition"] == ""], pairs, settings))
