"""Test `full` and BM25 on the questions as labelled and reworded, and test the confidence."""

import pandas as pd

from clauserank.core.files import write_csv, write_json
from clauserank.core.tables import EVIDENCE, RESULTS
from clauserank.full.fitting.cases import read_cases
from clauserank.full.search.model import Model
from clauserank.full.search.searcher import Searcher
from clauserank.full.testing.presence import confidences, reliability, summarise_presence
from clauserank.full.testing.slices import answerable, first_hits, measure, measure_bm25, reworded
from stages.common import DATA, METRICS, MODELS, run
from stages.full_inputs import Inputs
from stages.full_results import FOLDER


def main() -> None:
    inputs = Inputs()
    searcher = Searcher(Model.load(MODELS / "full" / "tuned"), inputs.encoder, inputs.parts)
    collection, cases, wordings = (
        inputs.collection("test"),
        read_cases(inputs.labelled("test")),
        inputs.wordings("test"),
    )
    original = answerable(cases, collection)
    for name, own in (("original", original), ("reworded", reworded(original, wordings))):
        results = pd.concat(
            [measure(searcher, collection, own, inputs.measures), measure_bm25(collection, own, inputs.measures)]
        )
        # On the questions as labelled, the family's own evaluation already has `bm25`.
        RESULTS.write(results[(results["system"] != "bm25") | (name != "original")], FOLDER / f"{name}.parquet")
    EVIDENCE.write(first_hits(searcher, collection, original), DATA / "full" / "first_hits.parquet")

    topics = {case.topic for case in cases if not len(case.places)}
    tables = {
        "original": confidences(searcher, cases, topics),
        "reworded": confidences(searcher, reworded(cases, wordings), topics),
    }
    write_json(
        METRICS / "full" / "presence.json", {"test": {key: summarise_presence(own) for key, own in tables.items()}}
    )
    write_csv(METRICS / "full" / "reliability.csv", reliability(tables["original"]))


if __name__ == "__main__":
    run(main)
