"""Measure, on validation contracts, what each neural part adds to the first stage."""

from clauserank.core.files import read_json, write_csv
from clauserank.families.lookup import family_settings
from clauserank.full.fitting.cases import read_cases
from clauserank.full.fitting.first_stage import MODES, Rehearser, with_rewordings
from clauserank.full.fitting.model import rehearse
from clauserank.full.search.model import Model
from clauserank.full.search.parts import LATE_INTERACTION, Part, load_parts
from clauserank.full.testing.ablation import ablate, ablation_table, remembering
from clauserank.full.testing.slices import answerable
from clauserank.neural.family import scoring
from stages.common import DATA, METRICS, MODELS, run
from stages.full_inputs import Inputs

COMBINATIONS: tuple[list[str], ...] = (
    [],
    [LATE_INTERACTION],
    ["reranker_base"],
    [LATE_INTERACTION, "reranker_base"],
    ["colbert_tuned"],
    ["reranker_tuned"],
)


def family_part(inputs: Inputs, family: str, kind: str) -> Part:
    encoder, module = inputs.params.recipe(family, "encoder", family_settings(family).Encoder), scoring(family)
    model = module.load(MODELS / family / kind, encoder)
    return remembering(lambda pairs: module.score(model, pairs, encoder)[:, None])


def main() -> None:
    inputs = Inputs()
    wordings = with_rewordings(read_json(DATA / "full" / "topics.json"), inputs.wordings("train"))
    rehearser = Rehearser(wordings, inputs.encoder, inputs.settings.first_stage)
    collection = inputs.collection("validation")
    cases = answerable(read_cases(collection.labelled), collection)
    rehearsed = rehearse(Model.load(MODELS / "full" / "tuned").first_stage, rehearser, cases)

    parts, rows = load_parts(inputs.encoder, [LATE_INTERACTION]), {}
    for names in COMBINATIONS:
        parts |= {name: family_part(inputs, *name.split("_")) for name in names if name not in parts}
        # The tuned models were trained on these topics, so none is unseen to them.
        modes = MODES[:2] if any(name.endswith("_tuned") for name in names) else MODES
        chosen = {name: parts[name] for name in names}
        rows[" + ".join(["first_stage", *names])] = ablate(rehearsed, collection, chosen, inputs.settings.blend, modes)
    write_csv(METRICS / "full" / "ablation.csv", ablation_table(rows))


if __name__ == "__main__":
    run(main)
