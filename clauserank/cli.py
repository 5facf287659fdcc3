"""The `clauserank` command. Each command imports what it needs, so that `--help` is quick."""

import gc
import io
import shlex
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from clauserank.core.errors import ClauseRankError, exit_on_error, printable

# The results are there, but some file is missing from them.
INCOMPLETE = 3

app = typer.Typer(
    help="Find the evidence for a question inside contracts, and train the models that do.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
Project = Annotated[Path, typer.Option(help="The folder that holds dvc.yaml.")]
Searched = Annotated[Path, typer.Argument(help="A contract, a folder or ZIP archive of contracts, or an index.")]
Model = Annotated[
    str | None, typer.Option(help="A release of `full` or ColBERT: a folder or Hub id. Default: the shipped.")
]


@app.command()
def search(
    path: Searched,
    question: Annotated[str | None, typer.Argument(help="It may name the contract that it is about.")] = None,
    questions: Annotated[Path | None, typer.Option(help="A file of questions, one a line.")] = None,
    top_k: Annotated[int, typer.Option(min=1, help="Hits for each question.")] = 5,
    json: Annotated[bool, typer.Option("--json", help="Print one JSON object a hit.")] = False,
    model: Model = None,
) -> None:
    """Print the clauses that best answer a question."""
    if (question is None) == (questions is None):
        raise typer.BadParameter("give either a question or --questions")
    from clauserank.api import Contracts
    from clauserank.documents.questions_file import read_questions
    from clauserank.index.searcher import READ_WHOLE
    from clauserank.output import terminal

    asked = read_questions(questions) if questions else [str(question)]
    contracts = Contracts(path, model)
    for hits in contracts.search_many(asked, top_k):
        if name := contracts.unknown_name(hits[0].question):
            print(printable(f"No contract here is called {name!r}; these hits may be from others."), file=sys.stderr)
        if len(contracts.documents) > max(top_k, READ_WHOLE) and all(hit.probably_absent for hit in hits):
            print("Only the likeliest contracts were read; `clauserank review` reads every one.", file=sys.stderr)
        if json:
            print("\n".join(map(terminal.as_json, hits)))
        else:
            terminal.show(hits, {problem.document for problem in contracts.problems})
    _report(contracts.problems, contracts.other_files)


@app.command()
def review(
    path: Searched,
    table: Annotated[Path, typer.Argument(help="The .xlsx or .csv file to write.")],
    questions: Annotated[Path | None, typer.Option(help="A file of questions. Default: the starter checklist.")] = None,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace the table if it exists.")] = False,
    model: Model = None,
) -> None:
    """Write a table with a row for each contract, and its best clause for each question."""
    from clauserank.api import Contracts
    from clauserank.documents.questions_file import CHECKLIST, read_questions
    from clauserank.output import workbook

    if table.suffix.lower() not in workbook.TABLE_FORMATS or not table.parent.is_dir():
        raise ClauseRankError(f"{table} must end in .xlsx or .csv, and lie in a folder that exists")
    if table.exists() and not overwrite:
        raise ClauseRankError(f"{table} exists, and may hold your notes; pass --overwrite to replace it")
    asked, contracts = read_questions(questions or CHECKLIST), Contracts(path, model)
    workbook.write_table(table, asked, contracts.review(asked), contracts.problems)
    print(f"Wrote {table}: {len(contracts.documents)} contracts by {len(asked)} questions.")
    _report(contracts.problems, contracts.other_files)


@app.command()
def index(
    folder: Path,
    output: Annotated[Path | None, typer.Option(help="The index file. Default: FOLDER.clauserank.")] = None,
    model: Model = None,
) -> None:
    """Create or update a folder's index, which `search` and `review` take in place of the folder."""
    from clauserank.api import build_index

    done = build_index(folder, output, model)
    print(f"{done.path}: {done.read} read, {done.unchanged} unchanged, {done.dropped} dropped.")
    _report(done.problems, done.other_files)


def _report(problems: Sequence[tuple[str, str]], other_files: Sequence[str]) -> None:
    if other_files:
        more = f" and {len(other_files) - 5} more" if len(other_files) > 5 else ""
        print(printable(f"Not contracts, so left out: {', '.join(other_files[:5])}{more}"), file=sys.stderr)
    for document, reason in problems:
        print(printable(f"error: {document}: {reason}"), file=sys.stderr)
    if problems:
        raise typer.Exit(INCOMPLETE)


@app.command()
def init(
    folder: Path,
    public: Annotated[bool, typer.Option("--public", help="Use the public data, not inputs/contracts.")] = False,
) -> None:
    """Create a pipeline project, with a sample in inputs/contracts to replace with your own."""
    from clauserank.pipeline.project import create_project

    create_project(folder, sample=not public)
    print(f"Created {folder}. Run `dvc repro` there; `dvc exp run` needs a first Git commit too.")


@app.command()
def upgrade(project: Project = Path()) -> None:
    """Replace a project's copy of the library, its stages and its graph with those of this clauserank."""
    from clauserank.pipeline.project import upgrade_project

    if faults := upgrade_project(project):
        print(faults, "So params.yaml is now that of a new project; `git diff` shows values to set again.", sep="\n")
    print("Upgraded. `git status` lists the files that were replaced or removed: look for any of your own.")
    print("Then follow the changelog, and run `dvc repro`.")


@app.command()
def results(project: Project = Path()) -> None:
    """Print a project's test figures and verdicts."""
    from clauserank.pipeline.results import describe_results

    print(*describe_results(project), sep="\n")


@app.command()
def climb(
    file: Annotated[Path, typer.Argument(help="The changes to try, in order; see climbs/.")], project: Project = Path()
) -> None:
    """Hill-climb over parameters on validation data. Run it again to resume."""
    from clauserank.pipeline.climb import as_flags, read_climb, run_climb, trial_table

    trials = []
    try:
        for trial in run_climb(project, read_climb(project, file)):
            trials.append(trial)
    finally:
        if trials:
            print(trial_table(trials))
    best = [trial for trial in trials if trial.kept][-1]
    print(f"\nTo adopt the best trial and test it:\ndvc exp run {shlex.join(as_flags(best.overrides))}")


@app.command()
def push(
    repo_id: Annotated[str, typer.Argument(help="The Hub repository, as OWNER/NAME. Its files are replaced.")],
    family: Annotated[str, typer.Option(help="Whose release: reranker, colbert, colbert_small or full.")] = "reranker",
    public: Annotated[bool, typer.Option("--public", help="Create, or write to, a public repository.")] = False,
    project: Project = Path(),
) -> None:
    """Upload a release that passed and is current to the Hugging Face Hub, privately."""
    from clauserank.pipeline.upload import check_release, upload

    print(f"Uploaded to {upload(check_release(project, family), repo_id, public)}")


def main() -> None:
    # Imports make many objects and no garbage.
    gc.set_threshold(50_000)
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A contract may hold characters that the console's encoding lacks.
        sys.stdout.reconfigure(errors="backslashreplace")
    with exit_on_error():
        try:
            app()
        except ModuleNotFoundError as error:
            raise ClauseRankError(f"this needs {error.name}; install clauserank with its `train` extra") from error
