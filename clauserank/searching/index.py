"""A folder's contracts, read once and kept in an SQLite file. Each contract is stored in one transaction."""

import json
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from clauserank.core.errors import ClauseRankError
from clauserank.core.files import file_digest
from clauserank.core.progress import progress
from clauserank.full.search.contract import Contract
from clauserank.searching.folder import Entry, Problem, list_files, read_entry

FORMAT_VERSION = 1
SUFFIX = ".clauserank"
_SCHEMA = """
CREATE TABLE IF NOT EXISTS about (format_version INTEGER, model TEXT, folder TEXT, is_complete INTEGER);
CREATE TABLE IF NOT EXISTS files (name TEXT PRIMARY KEY, sha256 TEXT, problem TEXT, pages TEXT, contract BLOB);
"""


class Update(NamedTuple):
    """What indexing did: how many files it read, kept as they were and dropped."""

    path: Path
    read: int
    unchanged: int
    dropped: int
    problems: list[Problem]
    other_files: list[str]


def is_index(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return path.suffix == SUFFIX or file.read(16) == b"SQLite format 3\x00"


@contextmanager
def _opened(path: Path) -> Iterator[sqlite3.Connection]:
    try:
        with closing(sqlite3.connect(path, timeout=2)) as database:
            yield database
    except (sqlite3.Error, zlib.error) as error:
        if "locked" in str(error):
            raise ClauseRankError(
                f"{path} is being written by another process; try again when it has finished"
            ) from error
        raise ClauseRankError(
            f"cannot use the index {path}: {error}. If it is damaged, delete it and index again"
        ) from error


def _about(database: sqlite3.Connection, path: Path) -> tuple[str, str, bool] | None:
    found = database.execute("SELECT format_version, model, folder, is_complete FROM about").fetchone()
    if found and found[0] > FORMAT_VERSION:
        raise ClauseRankError(f"{path} has format version {found[0]}; upgrade clauserank")
    return found and found[1:]


def update_index(folder: Path, path: Path, model: str) -> Update:
    if not folder.is_dir():
        raise ClauseRankError(f"there is no folder {folder}")
    listing = list_files(folder)
    try:
        # It holds the contracts' text.
        path.touch(mode=0o600)
    except OSError as error:
        raise ClauseRankError(f"cannot write {path}: {error.strerror}") from error
    with _opened(path) as database:
        # Exclusive mode keeps the lock between transactions; secure_delete erases the text of dropped files.
        database.executescript("PRAGMA locking_mode = EXCLUSIVE; PRAGMA secure_delete = ON")
        if not database.execute("SELECT name FROM sqlite_master").fetchone():
            database.executescript(f"BEGIN; {_SCHEMA} COMMIT")
        about, known = _about(database, path), dict(database.execute("SELECT name, sha256 FROM files"))
        if about and about[1] != str(folder.resolve()) and known and not known.keys() & listing.files.keys():
            raise ClauseRankError(f"{path} is the index of {about[1]}; choose another --output")
        dropped = known.keys() - listing.files.keys()
        with database:
            database.execute("DELETE FROM about")
            database.execute("INSERT INTO about VALUES (?, ?, ?, 0)", (FORMAT_VERSION, model, str(folder.resolve())))
            database.executemany("DELETE FROM files WHERE name = ?", [(name,) for name in dropped])
        read = 0
        for name, file in progress(listing.files.items(), "Indexing"):
            digest = _digest(file)
            if not digest or known.get(name) != digest:
                contract, pages, problem = read_entry(name, file)
                packed = zlib.compress(contract.to_bytes(), 1) if contract else None
                with database:
                    database.execute(
                        "REPLACE INTO files VALUES (?, ?, ?, ?, ?)", (name, digest, problem, json.dumps(pages), packed)
                    )
                read += 1
        with database:
            database.execute("UPDATE about SET is_complete = 1")
        problems = [
            Problem(*row)
            for row in database.execute("SELECT name, problem FROM files WHERE problem != '' ORDER BY name")
        ]
    return Update(
        path,
        read,
        len(listing.files) - read,
        len(dropped),
        problems,
        [name for name in listing.other_files if not name.endswith(SUFFIX)],
    )


def _digest(file: Path) -> str:
    """Empty if the file cannot be read; reading it then gives the reason."""
    try:
        return file_digest(file) if file.is_file() else ""
    except OSError:
        return ""


def read_index(path: Path, model: str) -> dict[str, Entry]:
    with _opened(path) as database:
        about = _about(database, path)
        if not about or not about[2]:
            raise ClauseRankError(f"indexing into {path} did not finish; run `clauserank index` again to go on")
        if about[0] != model:
            raise ClauseRankError(
                f"{path} was made for another model; search with that one, or index again with this one"
            )
        rows = database.execute("SELECT name, problem, pages, contract FROM files ORDER BY name")
        return {
            name: Entry(Contract.from_bytes(zlib.decompress(packed)) if packed else None, json.loads(pages), problem)
            for name, problem, pages, packed in rows
        }
