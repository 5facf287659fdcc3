"""Test on each fold of the topics a `full` that was fitted without them."""

import pandas as pd

from clauserank.core.tables import RESULTS
from clauserank.full.fitting.cases import read_cases
from clauserank.full.fitting.first_stage import Experts
from clauserank.full.fitting.model import fit_model
from clauserank.full.search.searcher import Searcher
from clauserank.full.settings import UnseenSettings
from clauserank.full.testing.slices import answerable, measure, measure_bm25, reworded, search, topic_folds
from stages.common import run
from stages.full_inputs import Inputs
from stages.full_results import FOLDER


def main() -> None:
    inputs = Inputs()
    unseen, collection = inputs.params.get("full.unseen", UnseenSettings), inputs.collection("test")
    training, held_out = (read_cases(inputs.labelled(split)) for split in ("train", "validation"))
    experts, wordings = Experts(training, inputs.settings.first_stage), inputs.wordings("train")
    tested = [case for case in answerable(read_cases(collection.labelled), collection) if case.topic in experts.topics]
    slices = {"unseen": tested, "unseen_reworded": reworded(tested, inputs.wordings("test"))}

    results = {name: [RESULTS.frame([])] for name in slices}
    for hidden in topic_folds(experts.topics, unseen.folds, unseen.seed):
        rest, rest_held_out = ([case for case in own if case.topic not in hidden] for own in (training, held_out))
        if not all(any(len(case.places) for case in own) for own in (rest, rest_held_out)):
            print("Too few topics to hide these and still fit, so their questions are left out of the unseen slices.")
            continue
        model = fit_model(rest, rest_held_out, experts, wordings, inputs.encoder, inputs.parts, inputs.settings)
        searcher = Searcher(model, inputs.encoder, inputs.parts)
        for name, cases in slices.items():
            own = [case for case in cases if case.topic in hidden]
            results[name].append(measure_bm25(collection, own, inputs.measures))
            results[name].append(measure(search(searcher, own), collection, inputs.measures))
    for name, parts in results.items():
        RESULTS.write(pd.concat(parts), FOLDER / f"{name}.parquet")


if __name__ == "__main__":
    run(main)
