"""A benchmark: a source's test questions, the passages that every system ranks, and BM25's candidates."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple, Self

import pandas as pd

from clauserank.data.tables import BENCHMARK_RUNS, RESULTS, RUN, Collection
from clauserank.evaluation.measures import ceiling, evaluate
from clauserank.evaluation.presence import PRESENCE_MEASURES, evaluate_presence

ON_CANDIDATES = "on_candidates"
_RUNS = Path("data/runs")
_FAMILY_RUNS = ("base", "tuned", "baselines")


def write_runs(name: str, runs: Iterable[tuple[str, str, pd.DataFrame]]) -> None:
    """Each run comes with its benchmark and its condition."""
    tables = [run.assign(benchmark=benchmark, condition=condition) for benchmark, condition, run in runs]
    BENCHMARK_RUNS.write(pd.concat([BENCHMARK_RUNS.frame([]), *tables]), _RUNS / f"{name}.parquet")


def read_runs(benchmark: str, systems: Iterable[str]) -> pd.DataFrame:
    """A benchmark's runs of BM25 and these systems. A family stands for its base, tuned and baseline models."""
    names = [f"bm25/{benchmark}"]
    for system in systems:
        names += [system] if system in ("full", "shipped") else [f"{system}_{kind}" for kind in _FAMILY_RUNS]
    runs = pd.concat(BENCHMARK_RUNS.read(_RUNS / f"{name}.parquet") for name in names)
    return runs[runs["benchmark"] == benchmark].drop(columns="benchmark")


class PreparedBenchmark(NamedTuple):
    collection: Collection
    # The run of `bm25`, which the families rerank.
    candidates: pd.DataFrame

    @classmethod
    def read(cls, folder: Path) -> Self:
        return cls(Collection.read(folder), RUN.read(folder / "candidates.parquet"))

    def write(self, folder: Path) -> None:
        self.collection.write(folder)
        RUN.write(self.candidates, folder / "candidates.parquet")

    def measure(self, runs: pd.DataFrame, measures: Sequence[str]) -> pd.DataFrame:
        """Each question's results for these runs, BM25 and the ceiling. A condition has the questions of its run."""
        collection, candidates = self
        parts = [runs, pd.concat([candidates, ceiling(candidates, collection)]).assign(condition="")]
        # A system that reads whole contracts is also measured on what the rerankers get to see.
        for _, run in runs[runs["condition"] == ""].groupby("system"):
            if len(seen := run.merge(candidates[["question_id", "passage_id"]])) < len(run):
                parts.append(seen.assign(condition=ON_CANDIDATES))
        results = [RESULTS.frame([])]
        for (system, condition), run in pd.concat(parts).groupby(["system", "condition"]):
            questions = collection.questions
            if condition not in ("", ON_CANDIDATES):
                questions = questions[questions["question_id"].isin(run["question_id"])]
            tables = [
                evaluate(run, collection, questions, [name for name in measures if name not in PRESENCE_MEASURES])
            ]
            if system != "ceiling" and not condition:
                tables.append(evaluate_presence(run, questions, collection.labelled.evidence, measures))
            results += [table.assign(system=system, condition=condition) for table in tables if len(table)]
        return pd.concat(results)
