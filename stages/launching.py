"""How a stage starts that can spread over several GPUs or machines."""

import os
import shlex
import subprocess
import sys
from collections.abc import Callable

from clauserank.training.processes import joined
from stages.common import stage

LAUNCHER = "CLAUSERANK_LAUNCHER"


def launched_stage(main: Callable[..., None]) -> Callable[..., None]:
    """Runs the stage here, or starts this same command again under the launcher that the environment names."""
    if main.__module__ == "__main__" and (launcher := os.environ.pop(LAUNCHER, "")) and "LOCAL_RANK" not in os.environ:
        sys.exit(subprocess.call([*shlex.split(launcher), *sys.orig_argv[1:]]))
    return stage(joined()(main))
