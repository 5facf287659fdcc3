"""Where things lie, and how a stage starts."""

import os
import sys
from collections.abc import Callable
from pathlib import Path

from clauserank.core.errors import exit_on_error
from clauserank.core.settings import Params

__all__ = ["DATA", "METRICS", "MODELS", "Params", "project_root", "stage"]

DATA, MODELS, METRICS = Path("data"), Path("models"), Path("metrics")


def project_root() -> Path:
    """The project itself, even when DVC runs the stage in a temporary copy."""
    return Path(os.environ.get("DVC_ROOT", "."))


def stage(main: Callable[..., None]) -> Callable[..., None]:
    """Runs the function if its script is the program, with the parameters and the words that dvc.yaml passes."""
    if main.__module__ == "__main__":
        with exit_on_error():
            main(Params(), *sys.argv[1:])
    return main
