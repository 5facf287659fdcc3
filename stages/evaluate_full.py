"""Test `full` and BM25 on the questions as labelled and reworded, and test the confidence."""

import pandas as pd

from clauserank.core.files import write_csv, write_json
from clauserank.core.tables import EVIDENCE, RESULTS
from clauserank.full.fitting.cases import read_cases
from clauserank.full.search.model import Model
from clauserank.full.search.searcher import Searcher
from clauserank.full.testing.presence import confidences, reliability, summarise_presence
from clauserank.full.testing.slices import answerable, first_hits, measure, measure_bm25, reworded, search
from stages.common import DATA, METRICS, MODELS, run
from stages.full_inputs import Inputs
from stages.full_results import FOLDER


def main() -> None:
    inputs = Inputs()
    searcher = Searcher(Model.load(MODELS / "full" / "tuned"), inputs.encoder, inputs.parts)
    collection, cases = inputs.collection("test"), read_cases(inputs.labelled("test"))
    lacking, tables = {case.topic for case in cases if not len(case.places)}, {}
    for name, own in (("original", cases), ("reworded", reworded(cases, inputs.wordings("test")))):
        answers = search(searcher, own)
        tables[name] = confidences(answers, lacking)
        tested = [(case, hits) for case, hits in answers if case.question_id in collection.question_text]
        baselines = measure_bm25(collection, answerable(own, collection), inputs.measures)
        if name == "original":
            EVIDENCE.write(first_hits(tested, collection), DATA / "full" / "first_hits.parquet")
            # The family's own evaluation already has this one.
            baselines = baselines[baselines["system"] != "bm25"]
        RESULTS.write(pd.concat([measure(tested, collection, inputs.measures), baselines]), FOLDER / f"{name}.parquet")
    write_json(
        METRICS / "full" / "presence.json", {"test": {key: summarise_presence(own) for key, own in tables.items()}}
    )
    write_csv(METRICS / "full" / "reliability.csv", reliability(tables["original"]))


if __name__ == "__main__":
    run(main)
