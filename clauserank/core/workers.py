"""Using every core. Results come in the order of the items, whatever the number of cores."""

import os
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import starmap
from threading import Thread
from typing import Any, TypeVar

from joblib import Parallel, cpu_count, delayed
from threadpoolctl import ThreadpoolController

T = TypeVar("T")
R = TypeVar("R")


def cores() -> int:
    """As OpenMP is told, if by a number; or else all that this process may use, within a container's quota too."""
    told = os.environ.get("OMP_NUM_THREADS", "").partition(",")[0].strip()
    return (int(told) if told.isdecimal() else 0) or cpu_count()


@cache
def _libraries() -> ThreadpoolController:
    return ThreadpoolController()


def in_threads(work: Callable[[T], R], items: Iterable[T]) -> list[R]:
    """For work that a native library does outside Python's lock."""
    # BLAS's own threads would spin on the cores that these need.
    with _libraries().limit(limits=1, user_api="blas"), ThreadPoolExecutor(cores()) as pool:
        return list(pool.map(work, items))


def in_processes(work: Callable[..., R], arguments: Iterable[tuple[Any, ...]], worth_it: bool) -> Iterator[R]:
    """For seconds of work in Python itself. Unlike multiprocessing, joblib does not run the caller's script again."""
    if not worth_it or cores() == 1:
        return starmap(work, arguments)
    # No memory maps: they would put contracts in temporary files.
    pool = Parallel(cores(), return_as="generator", max_nbytes=None, initializer=_end_with, initargs=(os.getpid(),))
    return pool(delayed(work)(*job) for job in arguments)


def _end_with(parent: int) -> None:
    """A worker whose parent was killed would otherwise wait, with contracts in its memory."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    # On Windows the parent's number never changes, and may be that of a launcher.
    if os.name == "posix":
        Thread(target=watch, daemon=True).start()
