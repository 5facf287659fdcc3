"""How a stage starts that can spread over several GPUs or machines."""

import os
import shlex
import subprocess
import sys
from collections.abc import Callable

from clauserank.core.errors import exit_on_error
from clauserank.training.processes import joined
from stages.common import run

LAUNCHER = "CLAUSERANK_LAUNCHER"


def run_launched(stage: Callable[..., None]) -> None:
    """Run the stage here, or start this same command again under the launcher that the environment names."""
    if (launcher := os.environ.pop(LAUNCHER, "")) and "LOCAL_RANK" not in os.environ:
        with exit_on_error():
            sys.exit(subprocess.call([*shlex.split(launcher), *sys.orig_argv[1:]]))
    run(joined()(stage))
