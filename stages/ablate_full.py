"""Measure, on validation contracts, what each neural part adds to the first stage."""

from clauserank.core.files import read_json, write_csv
from clauserank.families.lookup import family_settings
from clauserank.full.fitting.cases import read_cases
from clauserank.full.fitting.first_stage import MODES, Rehearser, with_rewordings
from clauserank.full.fitting.model import rehearse
from clauserank.full.search.model import Model
from clauserank.full.search.parts import CROSS_ENCODER, ENCODER, Part, load_parts, remembering
from clauserank.full.testing.ablation import ablate, ablation_table
from clauserank.full.testing.slices import answerable
from clauserank.neural.family import scoring
from stages.common import DATA, METRICS, MODELS, run
from stages.full_inputs import PARTS, Inputs


def tuned_part(inputs: Inputs, family: str) -> Part:
    encoder, module = inputs.params.recipe(family, "encoder", family_settings(family).Encoder), scoring(family)
    model = module.load(MODELS / family / "tuned", encoder)
    return remembering(lambda pairs: module.score(model, pairs, encoder)[:, None])


def main() -> None:
    inputs = Inputs()
    wordings = with_rewordings(read_json(DATA / "full" / "topics.json"), inputs.wordings("train"))
    rehearser = Rehearser(wordings, inputs.encoder, inputs.settings.first_stage)
    collection = inputs.collection("validation")
    cases = answerable(read_cases(collection.labelled), collection)
    rehearsed = rehearse(Model.load(MODELS / "full" / "tuned").first_stage, rehearser, cases)

    parts, rows = load_parts(PARTS, inputs.encoder, [ENCODER, CROSS_ENCODER]), {}
    for names in ([], [ENCODER], [CROSS_ENCODER], [ENCODER, CROSS_ENCODER]):
        chosen = {name: parts[name] for name in names}
        rows[" + ".join(["first_stage", *names])] = ablate(rehearsed, collection, chosen, inputs.settings.blend)
    for family in ("colbert", "reranker"):
        # The tuned models were trained on these topics, so no topic is unseen to them.
        chosen = {family: tuned_part(inputs, family)}
        rows[f"first_stage + {family}_tuned"] = ablate(rehearsed, collection, chosen, inputs.settings.blend, MODES[:2])
    write_csv(METRICS / "full" / "ablation.csv", ablation_table(rows))


if __name__ == "__main__":
    run(main)
