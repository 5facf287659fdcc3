"""The error that users see as a message rather than a traceback."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager


class ClauseRankError(Exception):
    """A fault that the user can mend. The message names the place, the cause and the remedy."""


def raise_faults(subject: str, faults: Sequence[str]) -> None:
    """Report every fault at once, so that one pass is enough to mend a file."""
    if faults:
        count = "1 fault" if len(faults) == 1 else f"{len(faults)} faults"
        raise ClauseRankError("\n  ".join([f"{count} in {subject}:", *faults]))


@contextmanager
def exit_on_error() -> Iterator[None]:
    try:
        yield
    except ClauseRankError as error:
        sys.exit(f"error: {error}")
