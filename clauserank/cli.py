"""The `clauserank` command. Each command imports what it needs, so that `--help` is quick."""

from pathlib import Path
from typing import Annotated

import typer

from clauserank.core.errors import exit_on_error

app = typer.Typer(
    help="Train, evaluate and publish models that find evidence inside contracts.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
Project = Annotated[Path, typer.Option(help="The folder that holds dvc.yaml.")]


@app.command()
def init(
    folder: Path,
    sample: Annotated[bool, typer.Option(help="Run on the bundled sample instead of the public data sets.")] = True,
) -> None:
    """Create a pipeline project."""
    from clauserank.project import create_project

    create_project(folder, sample)
    print(f"Created {folder}. Run `dvc repro` there; `dvc exp run` needs a first Git commit too.")


@app.command()
def results(project: Project = Path()) -> None:
    """Print the test figures and the verdicts."""
    from clauserank.results import describe_results

    print(*describe_results(project), sep="\n")


@app.command()
def push(
    repo_id: Annotated[str, typer.Argument(help="The Hub repository, as OWNER/NAME. Its files are replaced.")],
    family: Annotated[str, typer.Option(help="Whose release to upload.")] = "reranker",
    public: Annotated[bool, typer.Option("--public", help="Create, or write to, a public repository.")] = False,
    project: Project = Path(),
) -> None:
    """Upload a release that passed and is current to the Hugging Face Hub, privately."""
    from clauserank.upload import check_release, upload

    print(f"Uploaded to {upload(check_release(project, family), repo_id, public)}")


@app.command()
def climb(
    file: Annotated[Path, typer.Argument(help="The changes to try, in order; see climbs/.")], project: Project = Path()
) -> None:
    """Hill-climb over parameters on validation data. Run it again to resume."""
    from clauserank.climb import read_climb, run_climb, trial_table

    trials = []
    try:
        for trial in run_climb(project, read_climb(project, file)):
            trials.append(trial)
    finally:
        if trials:
            print(trial_table(trials))
    best = [trial for trial in trials if trial.kept][-1]
    print(f"\nTo adopt the best trial and test it: dvc exp apply {best.experiment} && dvc repro")


def main() -> None:
    with exit_on_error():
        app()
