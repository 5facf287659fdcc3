"""Running DVC and Git as programs. The library does not import DVC."""

import json
import os
import subprocess
import sys
from pathlib import Path

from clauserank.core.errors import ClauseRankError


def run(project: Path, *command: str, quiet: bool = True) -> str:
    # This environment's `dvc` and `python` come first, whether or not it is activated.
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ.get("PATH", "")])
    try:
        done = subprocess.run(command, cwd=project, env=os.environ | {"PATH": path}, capture_output=quiet, text=True)
    except FileNotFoundError as error:
        raise ClauseRankError(f"cannot run {command[0]} in {project}: {error}") from error
    if done.returncode:
        raise ClauseRankError(f"`{' '.join(command)}` failed" + (f":\n{done.stderr.strip()}" if quiet else ""))
    return done.stdout or ""


def changed_stages(project: Path, stage: str) -> list[str]:
    """The stages, up to and with `stage`, that `dvc repro` would not skip."""
    status = json.loads(run(project, "dvc", "status", "--json", "--with-deps", stage))
    if "check" in status:
        # Any edit changes this first stage. Only what it writes tells which later stages the edit reaches.
        run(project, "dvc", "repro", "check")
        status = json.loads(run(project, "dvc", "status", "--json", "--with-deps", stage))
    return sorted(status)
