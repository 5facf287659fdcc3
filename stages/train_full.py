"""Fit `full`, and measure it on validation questions as labelled and reworded."""

from clauserank.core.files import figure, write_json
from clauserank.full.fitting.cases import read_cases
from clauserank.full.fitting.first_stage import Experts, labelled_wordings
from clauserank.full.fitting.model import fit_model
from clauserank.full.search.searcher import Searcher
from clauserank.full.testing.slices import answerable, measure, reworded, search
from stages.common import DATA, METRICS, MODELS, run
from stages.full_inputs import Inputs


def main() -> None:
    inputs = Inputs()
    training, held_out = (read_cases(inputs.labelled(split)) for split in ("train", "validation"))
    experts = Experts(training, inputs.settings.first_stage)
    model = fit_model(
        training, held_out, experts, inputs.wordings("train"), inputs.encoder, inputs.parts, inputs.settings
    )
    model.save(MODELS / "full" / "tuned")
    write_json(DATA / "full" / "topics.json", labelled_wordings(training, experts))

    searcher, collection = Searcher(model, inputs.encoder, inputs.parts), inputs.collection("validation")
    cases = answerable(held_out, collection)
    figures = {
        name: figure(measure(search(searcher, own), collection, ["ndcg@10"])["value"].mean())
        for name, own in (("ndcg@10", cases), ("reworded_ndcg@10", reworded(cases, inputs.wordings("validation"))))
        if own
    }
    write_json(METRICS / "full" / "training.json", {"topics": len(experts.topics), "validation": figures})


if __name__ == "__main__":
    run(main)
