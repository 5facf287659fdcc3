"""Real kills and full disks, in processes of the tests' own."""

import atexit
import errno
import itertools
import multiprocessing
import os
import resource
import signal
import sys
from pathlib import Path


def in_child(work):
    """The exit status of a forked copy of this process, which has nothing left to import."""
    child = multiprocessing.get_context("fork").Process(target=work)
    child.start()
    child.join()
    return child.exitcode


def limit_file_size(size):
    """Writes past this size fail, as on a full disk."""
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


def forbid(monkeypatch, path):
    """Opening or listing the path fails as it would without permission, even for root."""

    def guarded(real):
        def call(target, *arguments, **options):
            if str(target) == str(path):
                raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(path))
            return real(target, *arguments, **options)

        return call

    monkeypatch.setattr(os, "scandir", guarded(os.scandir))
    monkeypatch.setattr(Path, "open", guarded(Path.open))


def kill_at_write(number, kill):
    """Call `kill` just before this process's nth change to a file or folder of the current project."""
    writes, outputs = itertools.count(1), ("data", "models", "metrics", ".checkpoints", f"{Path.cwd()}/.checkpoints")

    def watch(event, arguments):
        is_change = event in ("os.mkdir", "shutil.rmtree") or (event == "open" and "w" in str(arguments[1]))
        if is_change and str(arguments[0]).startswith(outputs) and next(writes) == number:
            kill()

    sys.addaudithook(watch)


def plan_kills(folder, kills):
    """The environment under which each of these stages kills its whole process group, once."""
    folder.mkdir()
    for command, number in kills.items():
        (folder / f"stages.{command}").write_text(str(number))
    (folder / "sitecustomize.py").write_text(f"{Path(__file__).read_text()}\nfollow_plan(Path(__file__).parent)\n")
    return {"PYTHONPATH": str(folder)}


def follow_plan(folder):
    plan = folder / " ".join(sys.orig_argv[2:])
    if sys.orig_argv[1:2] == ["-m"] and plan.is_file():
        number = int(plan.read_text())
        plan.unlink()
        kill_at_write(number, lambda: os.killpg(0, signal.SIGKILL))
        atexit.register(os.killpg, 0, signal.SIGKILL)
