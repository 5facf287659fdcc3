"""Fine-tune a family's base model, and keep its best epoch."""

from pathlib import Path

from clauserank.core.code_digest import SourceTree
from clauserank.core.files import digest, figure, write_csv, write_json
from clauserank.data.tables import Collection
from clauserank.families.lookup import family_settings
from clauserank.training.schedule import TrainingSet
from clauserank.training.settings import RetrieveSettings, TrainSettings, ValidationSettings
from stages.common import DATA, METRICS, MODELS, Params, project_root
from stages.launching import launched_stage


@launched_stage
def main(params: Params, family: str) -> None:
    # Not at the top: a process that only starts the launcher would wait seconds for these.
    from clauserank.training.loop import Job, train
    from clauserank.training.validation import Validation

    module, data = family_settings(family), DATA / family
    validation = params.recipe(family, "validation", ValidationSettings)
    depth = params.recipe(family, "retrieve", RetrieveSettings).depth
    training, held_out = (Collection.read(data / "passages" / split) for split in ("train", "validation"))
    job = Job(
        family,
        MODELS / family / "base",
        params.recipe(family, "encoder", module.Encoder),
        params.recipe(family, "train", TrainSettings[module.Loss]),  # type: ignore[name-defined]
        TrainingSet(training, data / "examples"),
        Validation(held_out, depth, training, validation),
    )
    # Outside the stage's outputs, which DVC deletes before each run.
    checkpoints = project_root() / ".checkpoints" / family
    digests = [digest(path) for path in (job.base, data / "passages", data / "examples")]
    inputs = digests, depth, SourceTree(Path()).digest("stages.train", family), validation.model_dump()
    if not (trained := train(job, MODELS / family / "tuned", checkpoints, inputs)):
        return
    curve, best = trained
    write_csv(METRICS / family / "curve.csv", curve)
    figures = {name: figure(curve[name][best]) for name in curve.columns.drop(["epoch", "loss"])}
    summary = {"best_epoch": best, "validation": {"questions": len(job.validation.questions), **figures}}
    write_json(METRICS / family / "training.json", summary)
