"""The SQLite file of an index: its tables, and what its errors mean to a user."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from zstandard import ZstdError

from clauserank.core.errors import ClauseRankError

FORMAT_VERSION = 1
SUFFIX = ".clauserank"
# Contracts have a table of their own, so that listing the files reads none of them.
SCHEMA = """
CREATE TABLE about (format_version INTEGER, model TEXT, folder TEXT, is_complete INTEGER);
CREATE TABLE shelves (id INTEGER PRIMARY KEY AUTOINCREMENT, shelf BLOB);
CREATE TABLE files (name TEXT PRIMARY KEY, sha256 TEXT, problem TEXT, pages TEXT, size INTEGER, shelf INTEGER);
CREATE TABLE contracts (name TEXT PRIMARY KEY, contract BLOB);
"""


class About(NamedTuple):
    model: str
    folder: str
    is_complete: bool


def is_index(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return path.suffix == SUFFIX or file.read(16) == b"SQLite format 3\x00"


def connect(path: Path | str) -> sqlite3.Connection:
    return sqlite3.connect(path, timeout=2, check_same_thread=False)


def read_about(database: sqlite3.Connection, path: Path) -> About | None:
    """None if indexing has not begun."""
    if not database.execute("SELECT name FROM sqlite_master").fetchone():
        return None
    found = database.execute("SELECT format_version, model, folder, is_complete FROM about").fetchone()
    if found and found[0] > FORMAT_VERSION:
        raise ClauseRankError(f"{path} has format version {found[0]}; upgrade clauserank")
    return found and About(*found[1:])


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, ZstdError) as error:
        name = getattr(error, "sqlite_errorname", "")
        if name.startswith("SQLITE_BUSY"):
            message = f"{path} is being written by another process; try again when it has finished"
        elif name.startswith(("SQLITE_FULL", "SQLITE_IOERR", "SQLITE_READONLY", "SQLITE_CANTOPEN")):
            message = f"cannot use the index {path}: {error}. Is its disk full or read-only? What it holds is kept"
        else:
            message = f"cannot use the index {path}: {error}. If it is damaged, delete it and index again"
        raise ClauseRankError(message) from error
