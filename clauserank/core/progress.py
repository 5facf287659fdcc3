"""Progress bars that stay readable in a log file."""

import sys
from collections.abc import Iterable
from typing import Any

from tqdm import tqdm


def progress(items: Iterable[Any] | None, label: str, total: int | None = None, initial: int = 0) -> tqdm:
    seconds = 0.2 if sys.stderr.isatty() else 30
    return tqdm(items, desc=label, total=total, initial=initial, mininterval=seconds, maxinterval=60, delay=2)
