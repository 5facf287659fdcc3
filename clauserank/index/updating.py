"""Bringing an index up to date with its folder and with this release. Each step is a transaction, safe from a kill."""

import json
import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from clauserank.core.errors import ClauseRankError
from clauserank.core.progress import progress
from clauserank.core.stored import packed, unpacked
from clauserank.core.workers import in_processes
from clauserank.documents.archives import close_archive, is_archive
from clauserank.documents.folder import Problem, as_text, list_files
from clauserank.documents.pdf import ocr
from clauserank.index.corpus import Segment
from clauserank.index.database import FORMAT_VERSION, SUFFIX, About, connect, explained, is_index, versions, writing
from clauserank.index.entries import analyse_again, current_digest, read_entry
from clauserank.index.models import Loaded
from clauserank.ranking.contract import CONTRACTS_WORTH_PROCESSES, Contract
from clauserank.ranking.first_stage import TypeModels

# Of packed contracts: about a hundred.
SEGMENT_BYTES = 32 * 2**20
# A PDF takes about as long to read as this many text files.
_PDF_WORK = 10


class Update(NamedTuple):
    """What indexing did: how many files it read, kept as they were and dropped."""

    path: Path
    read: int
    unchanged: int
    dropped: int
    problems: list[Problem]
    other_files: list[str]


def update_index(folder: Path, path: Path, model: Loaded) -> Update:
    listing = list_files(folder)
    if not (folder.is_dir() or is_archive(folder)):
        raise ClauseRankError(f"{folder} is not a folder or a ZIP archive")
    try:
        if not is_index(path) and path.exists() and (path.stat().st_size or not path.is_file()):
            raise ClauseRankError(f"{path} exists and is not an index; choose another --output")
        # It holds the contracts' text.
        path.touch(mode=0o600)
        if not path.stat().st_size:
            path.chmod(0o600)
    except OSError as error:
        raise ClauseRankError(f"cannot write {path}: {error.strerror}") from error
    with explained(path), closing(connect(path)) as database:
        counts = fill(database, path, folder, listing.files, model)
        others = [name for name in listing.other_files if not name.endswith(SUFFIX)]
        return Update(path, *counts, list_problems(database), others)


def list_problems(database: sqlite3.Connection) -> list[Problem]:
    return [Problem(*row) for row in database.execute("SELECT name, problem FROM files WHERE problem != '' ORDER BY 1")]


def is_current(about: About | None, model: Loaded) -> bool:
    return bool(about and (about.model, about.code) == (model.digest, " ".join(versions())))


def fill(
    database: sqlite3.Connection, path: Path, folder: Path, files: Mapping[str, Path], model: Loaded
) -> tuple[int, int, int]:
    """Make the database hold these files. Returns how many were read, kept as they were, and dropped."""
    with writing(database, path) as about:
        known, origin = dict(database.execute("SELECT name, sha256 FROM files")), as_text(folder.resolve())
        # What lies in a subfolder that cannot be listed is not known to be gone.
        unlisted = tuple(name for name in files if name.endswith("/"))
        dropped = [name for name in known if name not in files and not name.startswith(unlisted)]
        if about and about.folder != origin and known and len(dropped) == len(known):
            raise ClauseRankError(f"{path} is the index of {about.folder}; choose another --output")
        outdated = _outdated(database)
        changed = {
            name: file
            for name, file in files.items()
            if name in outdated or not known.get(name) or known[name] != current_digest(file)
        }
        with database:
            _begin(database, about, origin, model, is_complete=False)
            for name in dropped:
                _remove(database, name)
        _read(database, changed, keep_held=False)
        _finish(database, model)
    return len(changed.keys() - unlisted), len(known.keys() - changed.keys() - set(dropped)), len(dropped)


def upgrade(database: sqlite3.Connection, path: Path, model: Loaded) -> None:
    """Make the index hold the same contracts as this release reads them: from their files, or else from its text."""
    with writing(database, path) as about:
        if about and not is_current(about, model):
            held = _outdated(database)
            files = {name: Path(about.folder, name) for name in held}
            with database:
                _begin(database, about, about.folder, model, about.is_complete)
            same = {name: file for name, file in files.items() if held[name] and current_digest(file) == held[name]}
            _read(database, same, keep_held=True)
            _finish(database, model)


def _outdated(database: sqlite3.Connection) -> dict[str, str]:
    """The files to read again, with their digests: other code read or analysed them, or they waited for OCR."""
    files = "SELECT name, sha256 FROM files WHERE reader != ? OR analyser != ? OR (? AND instr(problem, ?))"
    return dict(database.execute(files, [*versions()[:2], ocr.is_installed(), ocr.NEEDS_OCR]))


def _begin(database: sqlite3.Connection, about: About | None, folder: str, model: Loaded, is_complete: bool) -> None:
    code = " ".join(versions()) if is_current(about, model) else ""
    if not code:
        database.execute("DELETE FROM segments")
    database.execute("DELETE FROM about")
    row = FORMAT_VERSION, model.digest, folder, is_complete, model.is_shipped, code
    database.execute("INSERT INTO about VALUES (?, ?, ?, ?, ?, ?)", row)


def _finish(database: sqlite3.Connection, model: Loaded) -> None:
    _analyse_held(database)
    _catalogue(database, model.searcher.model.first_stage.types)
    with database:
        database.execute("UPDATE about SET is_complete = 1, code = ?", [" ".join(versions())])


def _remove(database: sqlite3.Connection, name: str) -> None:
    database.execute("DELETE FROM segments WHERE id = (SELECT segment FROM files WHERE name = ?)", [name])
    database.execute("DELETE FROM files WHERE name = ?", [name])
    database.execute("DELETE FROM contracts WHERE name = ?", [name])


def _read(database: sqlite3.Connection, files: Mapping[str, Path], keep_held: bool) -> None:
    """With `keep_held`, a file that cannot be read now keeps the text that the index has of it."""
    jobs = [(name, file.absolute()) for name, file in files.items()]
    work = sum(_PDF_WORK if name.lower().endswith(".pdf") else 1 for name in files)
    entries = progress(in_processes(read_entry, jobs, work >= CONTRACTS_WORTH_PROCESSES), "Reading", len(jobs))
    recognised = dict(database.execute("SELECT name, sha256 FROM files WHERE ocr_pages != '[]'"))
    done = 0
    try:
        for name, (digest, contract, problem, *pages) in zip(files, entries, strict=True):
            # What OCR read is kept, even if it is no longer installed.
            if (contract or not keep_held) and not (recognised.get(name) == digest and ocr.NEEDS_OCR in problem):
                with database:
                    _remove(database, name)
                    starts, ocr_pages = map(json.dumps, pages)
                    row = name, digest, problem, starts, len(contract), *versions()[:2], ocr_pages
                    database.execute("INSERT INTO files VALUES (?, ?, ?, ?, ?, NULL, ?, ?, ?)", row)
                    database.execute("INSERT INTO contracts VALUES (?, ?)", (name, contract))
            done += 1
    except BrokenExecutor as error:
        name = list(files)[min(done, len(files) - 1)]
        raise ClauseRankError(f"a reader crashed or ran out of memory at {name}, or a file soon after it") from error
    finally:
        close_archive()


def _contract(database: sqlite3.Connection, name: str) -> bytes:
    return database.execute("SELECT contract FROM contracts WHERE name = ?", [name]).fetchone()[0]


def _analyse_held(database: sqlite3.Connection) -> None:
    _, analyser, _ = versions()
    names = [name for (name,) in database.execute("SELECT name FROM files WHERE size AND analyser != ?", [analyser])]
    jobs = ((name, _contract(database, name)) for name in names)
    analysed = in_processes(analyse_again, jobs, len(names) >= CONTRACTS_WORTH_PROCESSES)
    for name, (contract, clauses) in zip(names, progress(analysed, "Upgrading", len(names)), strict=True):
        with database:
            database.execute("UPDATE contracts SET contract = ? WHERE name = ?", (contract, name))
            database.execute("UPDATE files SET size = ?, analyser = ? WHERE name = ?", (len(contract), analyser, name))
            if not clauses:
                database.execute("UPDATE files SET size = 0, problem = 'it holds no text' WHERE name = ?", [name])


def _catalogue(database: sqlite3.Connection, types: TypeModels) -> None:
    loose = "SELECT name, size FROM files WHERE size AND IFNULL(segment, 0) NOT IN (SELECT id FROM segments) ORDER BY 1"
    if database.execute(loose).fetchone():
        # Or else daily additions would leave a segment each, and every question looks at every segment.
        small = "SELECT segment FROM files GROUP BY segment HAVING SUM(size) < ?"
        with database:
            database.execute(f"DELETE FROM segments WHERE id IN ({small})", [SEGMENT_BYTES // 2])
    groups = list(_grouped(database.execute(loose).fetchall()))
    jobs = (([_contract(database, name) for name in names], types) for names in groups)
    segments = in_processes(_packed_segment, jobs, worth_it=len(groups) > 2)
    for names, segment in zip(groups, progress(segments, "Cataloguing", len(groups)), strict=True):
        with database:
            number = database.execute("INSERT INTO segments (segment) VALUES (?)", [segment]).lastrowid
            database.executemany("UPDATE files SET segment = ? WHERE name = ?", [(number, name) for name in names])


def _grouped(sizes: Sequence[tuple[str, int]]) -> Iterator[list[str]]:
    names, total = [], 0
    for name, size in sizes:
        names.append(name)
        if (total := total + size) >= SEGMENT_BYTES:
            yield names
            names, total = [], 0
    if names:
        yield names


def _packed_segment(contracts: list[bytes], types: TypeModels) -> bytes:
    return packed(Segment.of([unpacked(Contract, contract) for contract in contracts], types))
