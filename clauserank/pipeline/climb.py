"""Greedy hill-climbing over a list of parameter changes, one DVC experiment a trial."""

import json
import tempfile
from collections.abc import Iterator
from pathlib import Path
from shutil import copyfile
from typing import Annotated, NamedTuple

from pydantic import AfterValidator, Field
from tabulate import tabulate

from clauserank.core.errors import ClauseRankError
from clauserank.core.files import digest, text_digest
from clauserank.core.settings import Name, Params, Settings, parse, read_yaml
from clauserank.pipeline import dvc_cli
from clauserank.pipeline.checks import check_params
from clauserank.pipeline.project import set_params

MEASURE = "ndcg@10"
# The other sections decide what validation measures, so changing them would make trials incomparable.
TUNABLE = ("train", "mine", "encoder")

Changes = dict[str, bool | int | float | str | None]


def _tunable(changes: Changes) -> Changes:
    for key in changes:
        if key.partition(".")[0] not in TUNABLE or "." not in key:
            raise ValueError(f"{key} is not a key under {', '.join(TUNABLE)}")
    return changes


Step = Annotated[Changes, AfterValidator(_tunable)]


class Climb(Settings):
    family: Name
    recipe: Name
    start: Step
    steps: Annotated[list[Step], Field(min_length=1)]

    def overrides(self, changes: Changes) -> Changes:
        recipe = {f"{self.family}.{self.recipe}.{key}": value for key, value in changes.items()}
        return {f"recipe.{self.family}": self.recipe} | recipe


class Trial(NamedTuple):
    change: Changes
    experiment: str
    score: float
    kept: bool
    # Every parameter that the trial set.
    overrides: Changes


def read_climb(project: Path, file: Path) -> Climb:
    """Every step is checked now, so that a slip in the last one does not show hours later."""
    climb = parse(Climb, read_yaml(file), str(file))
    with tempfile.TemporaryDirectory() as folder:
        for number, step in enumerate([{}, *climb.steps]):
            copy = copyfile(project / "params.yaml", Path(folder) / "params.yaml")
            try:
                set_params(copy, climb.overrides(climb.start | step))
                check_params(Params(copy))
            except ClauseRankError as error:
                label = f"step {number}" if number else "start"
                raise ClauseRankError(f"{file}, {label}: {str(error).replace(str(copy), 'params.yaml')}") from error
    return climb


def run_climb(project: Path, climb: Climb) -> Iterator[Trial]:
    """Trials stop at the train stage, so no test figure is computed. Finished trials are read, not run again."""
    state = [dvc_cli.run(project, "git", *command) for command in (["rev-parse", "HEAD"], ["diff", "HEAD"])]
    state.append(digest(project / "inputs"))
    kept: Changes = {}
    best = -1.0
    for change in [climb.start, *climb.steps]:
        overrides = climb.overrides(kept | change)
        name = f"climb-{text_digest(json.dumps([state, overrides], sort_keys=True))[:8]}"
        if not _experiment(project, name):
            _run_experiment(project, name, overrides, f"train@{climb.family}")
        record = f"{_experiment(project, name)}:metrics/{climb.family}/training.json"
        score = json.loads(dvc_cli.run(project, "git", "show", record))["validation"][MEASURE]
        yield Trial(change, name, score, score > best, overrides)
        if score > best:
            kept, best = kept | change, score


def _experiment(project: Path, name: str) -> str:
    return dvc_cli.run(project, "git", "for-each-ref", "--format=%(refname)", f"refs/exps/*/*/{name}").strip()


def as_flags(overrides: Changes) -> list[str]:
    return [part for key, value in overrides.items() for part in ("-S", f"++{key}={json.dumps(value)}")]


def _run_experiment(project: Path, name: str, overrides: Changes, stage: str) -> None:
    flags = as_flags(overrides)
    # The temporary copy lacks what Git ignores, unless DVC tracks it.
    ignored = dvc_cli.run(project, "git", "ls-files", "-zoi", "--exclude-standard", "--directory", "inputs")
    for path in filter(None, (path.rstrip("/") for path in ignored.split("\0"))):
        if not (project / f"{path}.dvc").exists():
            flags += ["--copy-paths", path]
    dvc_cli.run(project, "dvc", "exp", "run", "--temp", "--name", name, *flags, stage, quiet=False)
    if not _experiment(project, name):
        raise ClauseRankError(f"experiment {name} did not finish; run the same command again to go on")


def trial_table(trials: list[Trial]) -> str:
    table = [
        (
            ", ".join(f"{key} = {json.dumps(value)}" for key, value in trial.change.items()) or "none",
            trial.score,
            "start" if number == 0 else "kept" if trial.kept else "discarded",
            trial.experiment,
        )
        for number, trial in enumerate(trials)
    ]
    return tabulate(table, ["Change", f"Validation {MEASURE}", "Outcome", "Experiment"], "github", floatfmt=".4f")
