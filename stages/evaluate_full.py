"""Test `full` and BM25 on the questions as labelled and reworded, and test the confidence."""

import pandas as pd

from clauserank.core.files import write_csv, write_json
from clauserank.core.tables import RESULTS
from clauserank.evaluation.summary import Benchmark
from clauserank.full.fitting.cases import read_cases
from clauserank.full.search.model import Model
from clauserank.full.search.searcher import Searcher
from clauserank.full.testing.presence import confidences, reliability, summarise_presence
from clauserank.full.testing.slices import answerable, measure, measure_bm25, reworded
from stages.common import METRICS, MODELS, run
from stages.full_inputs import RESULTS_FOLDER, Inputs


def main() -> None:
    inputs = Inputs()
    measures = inputs.params.get(f"benchmarks.{inputs.data.benchmark}", Benchmark).measures
    searcher = Searcher(Model.load(MODELS / "full" / "tuned"), inputs.encoder, inputs.parts)
    collection, cases, wordings = (
        inputs.collection("test"),
        read_cases(inputs.labelled("test")),
        inputs.wordings("test"),
    )

    original = answerable(cases, collection)
    for name, own, systems in (
        ("original", original, ["bm25_ask"]),
        ("reworded", reworded(original, wordings), ["bm25", "bm25_ask"]),
    ):
        lexical = measure_bm25(collection, own, measures)
        results = [measure(searcher, collection, own, measures), *(lexical.assign(system=system) for system in systems)]
        RESULTS.write(pd.concat(results), RESULTS_FOLDER / f"{name}.parquet")

    topics = {case.topic for case in cases if not len(case.places)}
    tables = {"original": confidences(searcher, cases, topics)}
    tables["reworded"] = confidences(searcher, reworded(cases, wordings), topics)
    write_json(
        METRICS / "full" / "presence.json", {"test": {key: summarise_presence(own) for key, own in tables.items()}}
    )
    write_csv(METRICS / "full" / "reliability.csv", reliability(tables["original"]))


if __name__ == "__main__":
    run(main)
