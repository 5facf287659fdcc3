"""The SQLite file of an index: its tables and their versions, and what its errors mean to a user."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import NamedTuple

from zstandard import ZstdError

from clauserank.core.code_digest import SourceTree
from clauserank.core.errors import ClauseRankError

FORMAT_VERSION = 2
SUFFIX = ".clauserank"
# SQLite's names for faults that leave the file as it was.
CANNOT_WRITE = ("SQLITE_FULL", "SQLITE_IOERR", "SQLITE_READONLY", "SQLITE_CANTOPEN")

# Contracts have a table of their own, so that listing the files reads none of them.
_SCHEMA = """
CREATE TABLE about (format_version INT, model TEXT, folder TEXT, is_complete INT, is_shipped INT, code TEXT);
CREATE TABLE segments (id INTEGER PRIMARY KEY AUTOINCREMENT, segment BLOB);
CREATE TABLE files (
    name TEXT PRIMARY KEY, sha256 TEXT, problem TEXT, pages TEXT, size INTEGER, segment INTEGER,
    reader TEXT, analyser TEXT, ocr_pages TEXT
);
CREATE TABLE IF NOT EXISTS contracts (name TEXT PRIMARY KEY, contract BLOB);
"""
_SHIPPED_WITH_VERSION_1 = "757e5adc3af994328152617c69555bfd"
_FROM_VERSION_1 = f"""
ALTER TABLE about RENAME TO old_about; ALTER TABLE files RENAME TO old_files; DROP TABLE shelves; {_SCHEMA}
INSERT INTO about SELECT 2, model, folder, is_complete, model = '{_SHIPPED_WITH_VERSION_1}', '' FROM old_about;
INSERT INTO files SELECT name, sha256, problem, pages, size, NULL, '', '', '[]' FROM old_files;
DROP TABLE old_about; DROP TABLE old_files;
"""


@cache
def versions() -> tuple[str, ...]:
    """Digests of the reader, the analyser and the code that catalogues: any change to one makes it a new version."""
    modules = "clauserank.documents.formats", "clauserank.ranking.contract", "clauserank.index.corpus"
    return tuple(map(SourceTree(Path(__file__).parents[2]).digest, modules))


class About(NamedTuple):
    model: str
    folder: str
    is_complete: bool
    is_shipped: bool
    # The versions that everything in the index was brought to; empty until it has been.
    code: str


def is_index(path: Path) -> bool:
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            return path.suffix == SUFFIX or file.read(16) == b"SQLite format 3\x00"
    except OSError as error:
        raise ClauseRankError(f"cannot read {path}: {error.strerror}") from error


def connect(path: Path | str) -> sqlite3.Connection:
    return sqlite3.connect(path, timeout=2, check_same_thread=False)


def _tables(database: sqlite3.Connection) -> set[str]:
    return {name for (name,) in database.execute("SELECT name FROM sqlite_master")}


def read_about(database: sqlite3.Connection, path: Path) -> About | None:
    """None if indexing has not begun."""
    if not (tables := _tables(database)):
        return None
    if not {"about", "files"} <= tables:
        raise ClauseRankError(f"{path} is another program's database, not an index; it was left as it is")
    if not (rows := database.execute("SELECT * FROM about").fetchall()):
        return None
    version, *values = rows[0]
    if version > FORMAT_VERSION:
        raise ClauseRankError(f"{path} has format version {version}; upgrade clauserank")
    if version == 1:
        values += [values[0] == _SHIPPED_WITH_VERSION_1, ""]
    return About(*values)


@contextmanager
def writing(database: sqlite3.Connection, path: Path) -> Iterator[About | None]:
    """Holds the lock, with the tables in the current format."""
    # secure_delete erases the text of dropped files. Exclusive mode keeps the lock between transactions.
    database.executescript("PRAGMA page_size = 16384; PRAGMA secure_delete = ON")
    database.executescript("BEGIN EXCLUSIVE; PRAGMA locking_mode = EXCLUSIVE; COMMIT")
    about = read_about(database, path)
    # Or else the journal would keep that text until the lock is released.
    database.execute("PRAGMA journal_mode = TRUNCATE")
    if "segments" not in (tables := _tables(database)):
        database.executescript(f"BEGIN; {_FROM_VERSION_1 if tables else _SCHEMA} COMMIT")
    try:
        yield about
    finally:
        database.execute("PRAGMA journal_mode = DELETE")


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, ZstdError) as error:
        name = getattr(error, "sqlite_errorname", "")
        if name.startswith("SQLITE_BUSY"):
            message = f"{path} is being written by another process; try again when it has finished"
        elif name.startswith(CANNOT_WRITE):
            message = f"cannot use the index {path}: {error}. Is its disk full or read-only? What it holds is kept"
        else:
            message = f"cannot use the index {path}: {error}. If it is damaged, delete it and index again"
        raise ClauseRankError(message) from error
