"""The error that users see as a message rather than a traceback."""

import errno
import os
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


class ClauseRankError(Exception):
    """A fault that the user can mend. The message names the place, the cause and the remedy."""


def raise_faults(subject: str, faults: Sequence[str]) -> None:
    """Report every fault at once, so that one pass is enough to mend a file."""
    if faults:
        count = "1 fault" if len(faults) == 1 else f"{len(faults)} faults"
        raise ClauseRankError("\n  ".join([f"{count} in {subject}:", *faults]))


def printable(text: str) -> str:
    """The text with control and direction characters spelled out, so that it cannot steer a terminal."""
    hidden = r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
    return re.sub(hidden, lambda match: ascii(match[0])[1:-1], text)


@contextmanager
def exit_on_error() -> Iterator[None]:
    try:
        yield
    except ClauseRankError as error:
        sys.exit(printable(f"error: {error}"))
    except Exception as error:
        # Libraries wrap this fault in errors of their own, which keep only its words.
        if not any(os.strerror(number) in str(error) for number in _NO_ROOM):
            raise
        sys.exit(printable(f"error: there is no room to write ({error}). Free some, and run the command again"))
