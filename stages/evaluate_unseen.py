"""Test on each fold of the topics a `full` that was fitted without them."""

import pandas as pd

from clauserank.core.tables import RESULTS
from clauserank.evaluation.summary import Benchmark
from clauserank.full.fitting.cases import read_cases
from clauserank.full.fitting.first_stage import Experts
from clauserank.full.fitting.model import fit_model
from clauserank.full.search.searcher import Searcher
from clauserank.full.settings import UnseenSettings
from clauserank.full.testing.slices import answerable, measure, measure_bm25, topic_folds
from stages.common import run
from stages.full_inputs import RESULTS_FOLDER, Inputs


def main() -> None:
    inputs = Inputs()
    measures = inputs.params.get(f"benchmarks.{inputs.data.benchmark}", Benchmark).measures
    unseen, collection = inputs.params.get("full.unseen", UnseenSettings), inputs.collection("test")
    training, held_out = (read_cases(inputs.labelled(split)) for split in ("train", "validation"))
    experts, wordings = Experts(training, inputs.settings.first_stage), inputs.wordings("train")
    tested = [case for case in answerable(read_cases(collection.labelled), collection) if case.topic in experts.topics]

    named = [case._replace(ask=collection.question_text[case.question_id]) for case in tested]
    results = [
        measure_bm25(collection, named, measures).assign(system="bm25"),
        measure_bm25(collection, tested, measures).assign(system="bm25_ask"),
    ]
    for hidden in topic_folds(experts.topics, unseen.folds, unseen.seed):
        rest, rest_held_out = ([case for case in own if case.topic not in hidden] for own in (training, held_out))
        model = fit_model(rest, rest_held_out, experts, wordings, inputs.encoder, inputs.parts, inputs.settings)
        own = [case for case in tested if case.topic in hidden]
        results.append(measure(Searcher(model, inputs.encoder, inputs.parts), collection, own, measures))
    RESULTS.write(pd.concat(results), RESULTS_FOLDER / "unseen.parquet")


if __name__ == "__main__":
    run(main)
