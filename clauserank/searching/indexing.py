"""Bringing an index up to date with its folder. Every step is a transaction, so a kill loses no finished file."""

import json
import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import closing
from itertools import starmap
from pathlib import Path
from typing import NamedTuple

from clauserank.core.errors import ClauseRankError
from clauserank.core.progress import progress
from clauserank.core.workers import in_processes
from clauserank.full.search.contract import CONTRACTS_WORTH_PROCESSES, Contract
from clauserank.full.search.first_stage import Topics
from clauserank.full.search.library import Shelf
from clauserank.full.search.stored import packed, unpacked
from clauserank.searching.database import FORMAT_VERSION, SCHEMA, SUFFIX, connect, explained, read_about
from clauserank.searching.folder import Problem, as_text, current_digest, list_files, read_entry
from clauserank.searching.models import Loaded

# Of packed contracts: about a hundred.
SHELF_BYTES = 32 * 2**20


class Update(NamedTuple):
    """What indexing did: how many files it read, kept as they were and dropped."""

    path: Path
    read: int
    unchanged: int
    dropped: int
    problems: list[Problem]
    other_files: list[str]


def update_index(folder: Path, path: Path, model: Loaded) -> Update:
    if not folder.is_dir():
        raise ClauseRankError(f"there is no folder {folder}")
    listing = list_files(folder)
    try:
        # It holds the contracts' text.
        path.touch(mode=0o600)
    except OSError as error:
        raise ClauseRankError(f"cannot write {path}: {error.strerror}") from error
    with explained(path), closing(connect(path)) as database:
        read, dropped = fill(database, path, folder, listing.files, model)
        problems = database.execute("SELECT name, problem FROM files WHERE problem != '' ORDER BY name").fetchall()
    others = [name for name in listing.other_files if not name.endswith(SUFFIX)]
    return Update(path, read, len(listing.files) - read, dropped, list(starmap(Problem, problems)), others)


def fill(
    database: sqlite3.Connection, path: Path, folder: Path, files: Mapping[str, Path], model: Loaded
) -> tuple[int, int]:
    """Make the database hold these files. Returns how many were read, and how many dropped."""
    # secure_delete erases the text of dropped files.
    database.executescript("PRAGMA page_size = 16384; PRAGMA secure_delete = ON")
    # Exclusive mode keeps the lock between transactions.
    database.executescript("BEGIN EXCLUSIVE; PRAGMA locking_mode = EXCLUSIVE; COMMIT")
    about = read_about(database, path)
    if not database.execute("SELECT name FROM sqlite_master").fetchone():
        database.executescript(f"BEGIN; {SCHEMA} COMMIT")
    known, place = dict(database.execute("SELECT name, sha256 FROM files")), as_text(folder.resolve())
    if about and about.folder != place and known and not known.keys() & files.keys():
        raise ClauseRankError(f"{path} is the index of {about.folder}; choose another --output")

    # Or else the journal would keep that text until the lock is released.
    database.execute("PRAGMA journal_mode = TRUNCATE")
    dropped = known.keys() - files.keys()
    changed = {name: file for name, file in files.items() if not known.get(name) or known[name] != current_digest(file)}
    with database:
        database.execute("DELETE FROM about")
        database.execute("INSERT INTO about VALUES (?, ?, ?, 0)", (FORMAT_VERSION, model.digest, place))
        if about and about.model != model.digest:
            database.execute("DELETE FROM shelves")
        for name in dropped:
            _remove(database, name)
    _read(database, changed)
    _shelve(database, model.searcher.model.first_stage.topics)
    with database:
        database.execute("UPDATE about SET is_complete = 1")
    database.execute("PRAGMA journal_mode = DELETE")
    return len(changed), len(dropped)


def _remove(database: sqlite3.Connection, name: str) -> None:
    database.execute("DELETE FROM shelves WHERE id = (SELECT shelf FROM files WHERE name = ?)", [name])
    database.execute("DELETE FROM files WHERE name = ?", [name])
    database.execute("DELETE FROM contracts WHERE name = ?", [name])


def _read(database: sqlite3.Connection, files: Mapping[str, Path]) -> None:
    jobs = [(name, file.absolute()) for name, file in files.items()]
    entries = progress(in_processes(read_entry, jobs, len(jobs) >= CONTRACTS_WORTH_PROCESSES), "Reading", len(jobs))
    done = 0
    try:
        for name, (digest, contract, pages, problem) in zip(files, entries, strict=True):
            with database:
                _remove(database, name)
                row = name, digest, problem, json.dumps(pages), len(contract)
                database.execute("INSERT INTO files VALUES (?, ?, ?, ?, ?, NULL)", row)
                database.execute("INSERT INTO contracts VALUES (?, ?)", (name, contract))
            done += 1
    except BrokenExecutor as error:
        place = list(files)[min(done, len(files) - 1)]
        raise ClauseRankError(f"a reader crashed or ran out of memory at {place}, or a file soon after it") from error


def _shelve(database: sqlite3.Connection, topics: Topics) -> None:
    loose = "SELECT name, size FROM files WHERE size AND IFNULL(shelf, 0) NOT IN (SELECT id FROM shelves) ORDER BY name"
    if database.execute(loose).fetchone():
        # Or else daily additions would leave a shelf each, and every question looks at every shelf.
        small = "SELECT shelf FROM files GROUP BY shelf HAVING SUM(size) < ?"
        with database:
            database.execute(f"DELETE FROM shelves WHERE id IN ({small})", [SHELF_BYTES // 2])
    groups = list(_grouped(database.execute(loose).fetchall()))
    select = "SELECT contract FROM contracts WHERE name = ?"
    jobs = (([database.execute(select, [name]).fetchone()[0] for name in names], topics) for names in groups)
    shelves = in_processes(_packed_shelf, jobs, worth_it=len(groups) > 2)
    for names, shelf in zip(groups, progress(shelves, "Cataloguing", len(groups)), strict=True):
        with database:
            [(number,)] = database.execute("INSERT INTO shelves (shelf) VALUES (?) RETURNING id", [shelf])
            database.executemany("UPDATE files SET shelf = ? WHERE name = ?", [(number, name) for name in names])


def _grouped(sizes: Sequence[tuple[str, int]]) -> Iterator[list[str]]:
    names, total = [], 0
    for name, size in sizes:
        names.append(name)
        if (total := total + size) >= SHELF_BYTES:
            yield names
            names, total = [], 0
    if names:
        yield names


def _packed_shelf(contracts: list[bytes], topics: Topics) -> bytes:
    return packed(Shelf.of([unpacked(Contract, contract) for contract in contracts], topics))
