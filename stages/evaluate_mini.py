"""Test on the mini benchmark a `full` that was fitted without its documents."""

from clauserank.core.files import write_csv, write_json, write_text
from clauserank.core.tables import LabelledSet
from clauserank.evaluation.measures import evaluate
from clauserank.evaluation.summary import ALL, summarise
from clauserank.full.fitting.cases import read_cases
from clauserank.full.fitting.first_stage import Experts
from clauserank.full.fitting.model import fit_model
from clauserank.full.search.searcher import Searcher
from clauserank.full.settings import MiniSettings
from clauserank.full.testing import mini
from stages.common import DATA, METRICS, run
from stages.full_inputs import Inputs


def main() -> None:
    inputs = Inputs()
    size = inputs.params.get("full.mini", MiniSettings).questions_per_domain
    folder = METRICS / f"{inputs.data.benchmark}_mini"
    if size is None:
        write_json(folder / "full.json", {"questions": 0})
        write_text(folder / "curve.csv", "k,precision,recall\n")
        return
    benchmark = mini.select(LabelledSet.read(DATA / inputs.data.family / "labelled"), inputs.data.benchmark, size)
    overlap = inputs.params.get("split.duplicate_overlap", float)
    training, held_out = (
        read_cases(mini.without(inputs.labelled(split), benchmark, overlap)) for split in ("train", "validation")
    )
    experts = Experts(training, inputs.settings.first_stage)
    model = fit_model(
        training, held_out, experts, inputs.wordings("train"), inputs.encoder, inputs.parts, inputs.settings
    )
    collection, found = mini.search_all(Searcher(model, inputs.encoder, inputs.parts), benchmark)
    summary = summarise(evaluate(found, collection, collection.questions, mini.MEASURES), mini.MEASURES)
    write_json(folder / "full.json", {"test": summary})
    write_csv(folder / "curve.csv", mini.curve(summary[ALL]))


if __name__ == "__main__":
    run(main)
