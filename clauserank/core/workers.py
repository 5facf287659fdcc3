"""Using every core. Results come in the order of the items, whatever the number of cores."""

import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import starmap
from typing import Any, TypeVar

from joblib import Parallel, cpu_count, delayed
from threadpoolctl import ThreadpoolController

T = TypeVar("T")
R = TypeVar("R")


def cores() -> int:
    """As OpenMP is told; or else all that this process may use, within a container's quota too."""
    return int(os.environ.get("OMP_NUM_THREADS", "").partition(",")[0] or 0) or cpu_count()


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
    return Parallel(cores(), return_as="generator", max_nbytes=None)(delayed(work)(*own) for own in arguments)
