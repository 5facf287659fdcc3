"""Fine-tune a family's base model, and keep its best epoch."""

from pathlib import Path

from clauserank.core.code_digest import SourceTree
from clauserank.core.files import digest, figure, write_csv, write_json
from clauserank.core.settings import Params, read_yaml
from clauserank.data.tables import EXAMPLES, RUN, Collection
from clauserank.families.lookup import family_settings
from clauserank.training.schedule import TrainingSet
from clauserank.training.settings import TrainSettings, ValidationSettings
from stages.common import DATA, METRICS, MODELS, project_root
from stages.launching import run_launched


def dependency_digests(family: str) -> dict[str, str]:
    """The data that dvc.yaml declares for this stage."""
    declared = read_yaml(Path("dvc.yaml"))["stages"]["train"]["do"]["deps"]
    paths = (Path(path.replace("${key}", family)) for path in declared)
    files = (file for path in paths for file in (path.rglob("*") if path.is_dir() else [path]))
    return {file.as_posix(): digest(file) for file in files if file.is_file()}


def main(family: str) -> None:
    # Not at the top: a process that only starts the launcher would wait seconds for these.
    from clauserank.training.loop import Job, train
    from clauserank.training.validation import Validation

    params, module, data = Params(), family_settings(family), DATA / family
    validation = params.recipe(family, "validation", ValidationSettings)
    training = Collection.read(data, "train")
    candidates = RUN.read(data / "candidates.parquet")
    job = Job(
        family,
        MODELS / family / "base",
        params.recipe(family, "encoder", module.Encoder),
        params.recipe(family, "train", TrainSettings[module.Loss]),  # type: ignore[name-defined]
        TrainingSet(training, EXAMPLES.read(data / "examples.parquet")),
        Validation(Collection.read(data, "validation"), candidates, training, validation),
    )
    # Outside the stage's outputs, which DVC deletes before each run.
    checkpoints = project_root() / ".checkpoints" / family
    inputs = dependency_digests(family), SourceTree(Path()).digest("stages.train", family), validation.model_dump()
    if not (trained := train(job, MODELS / family / "tuned", checkpoints, inputs)):
        return
    curve, best = trained
    write_csv(METRICS / family / "curve.csv", curve)
    figures = {name: figure(curve[name][best]) for name in curve.columns.drop(["epoch", "loss"])}
    summary = {"best_epoch": best, "validation": {"questions": len(job.validation.questions), **figures}}
    write_json(METRICS / family / "training.json", summary)


if __name__ == "__main__":
    run_launched(main)
