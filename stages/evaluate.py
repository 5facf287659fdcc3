"""Measure every system of one benchmark on its test questions."""

import pandas as pd

from clauserank.core.files import write_csv
from clauserank.core.settings import Params
from clauserank.core.tables import RESULTS, RUN, Collection
from clauserank.evaluation.measures import ceiling, evaluate
from clauserank.evaluation.summary import Benchmark, IntervalSettings, intervals
from stages.common import DATA, METRICS, run


def main(name: str) -> None:
    params = Params()
    benchmark = params.get(f"benchmarks.{name}", Benchmark)
    data, tuned = DATA / benchmark.family, f"{benchmark.family}_tuned"
    collection = Collection.read(data, "test")
    questions = collection.questions[collection.questions["source"] == name]
    candidates = RUN.read(data / "candidates" / "test.parquet")
    models = [RUN.read(data / "runs" / f"{kind}.parquet") for kind in ("baselines", "base", "tuned")]
    runs = pd.concat([candidates, *models, ceiling(candidates, collection)])

    parts = [RESULTS.frame([])]
    if not questions.empty:
        for system, scored in runs.groupby("system"):
            parts.append(evaluate(scored, collection, questions, benchmark.measures).assign(system=system))
    results = pd.concat(parts)
    RESULTS.write(results, data / "results" / f"{name}.parquet")
    baselines = sorted(set(results["system"]) - {tuned, "ceiling"})
    differences = intervals(results, tuned, baselines, params.get("intervals", IntervalSettings))
    write_csv(METRICS / "intervals" / f"{name}.csv", differences)


if __name__ == "__main__":
    run(main)
