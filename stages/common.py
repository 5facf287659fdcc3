"""Where things lie, and how a stage starts."""

import os
from collections.abc import Callable
from pathlib import Path

import typer

from clauserank.core.errors import exit_on_error

DATA, MODELS, METRICS = Path("data"), Path("models"), Path("metrics")


def project_root() -> Path:
    """The project itself, even when DVC runs the stage in a temporary copy."""
    return Path(os.environ.get("DVC_ROOT", "."))


def run(stage: Callable[..., None]) -> None:
    # Rich tracebacks can print local variables, which hold contract text.
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
    app.command()(stage)
    with exit_on_error():
        app()
