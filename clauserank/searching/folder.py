"""The contracts in a file or a folder."""

import hashlib
import os
from pathlib import Path
from typing import NamedTuple

from clauserank.core.errors import ClauseRankError
from clauserank.documents.formats import UNREADABLE, check_size, is_hidden, is_supported, read_document
from clauserank.full.search.contract import analyse
from clauserank.full.search.stored import packed


class Problem(NamedTuple):
    """A file that was left out, wholly or in part."""

    document: str
    reason: str


class Entry(NamedTuple):
    # Empty if the file's bytes could not be had.
    digest: str
    # Packed; empty if the file could not be read.
    contract: bytes
    pages: list[int]
    problem: str


class Listing(NamedTuple):
    files: dict[str, Path]
    # Files of formats that contracts do not come in, such as spreadsheets.
    other_files: list[str]


def list_files(path: Path) -> Listing:
    """Names are relative to the folder, with `/`."""
    if path.is_file():
        return Listing({as_text(path.name): path}, [])
    if not path.is_dir():
        raise ClauseRankError(f"there is no file or folder {path}")
    found: dict[str, Path] = {}
    visited = set()
    for folder, subfolders, names in os.walk(path, onerror=_unreadable_folder, followlinks=True):
        visited.add(Path(folder).resolve())
        subfolders[:] = [sub for sub in subfolders if not is_hidden(sub) and Path(folder, sub).resolve() not in visited]
        files = (Path(folder, name) for name in names if not is_hidden(name))
        found |= {as_text(file.relative_to(path).as_posix()): file for file in files}
    contracts = {name: found[name] for name in sorted(found) if is_supported(name) or name.lower().endswith(UNREADABLE)}
    return Listing(contracts, sorted(found.keys() - contracts.keys()))


def as_text(path: Path | str) -> str:
    """With any bytes that are not UTF-8 spelled out."""
    return os.fsencode(path).decode(errors="backslashreplace")


def _unreadable_folder(error: OSError) -> None:
    raise ClauseRankError(f"cannot list {error.filename}: {error.strerror}") from error


def read_bytes(file: Path) -> bytes:
    try:
        if not file.is_file():
            raise ClauseRankError("it is not a regular file")
        check_size(file.stat().st_size)
        return file.read_bytes()
    except OSError as error:
        raise ClauseRankError(f"it cannot be read ({error.strerror})") from error


def current_digest(file: Path) -> str:
    try:
        return hashlib.sha256(read_bytes(file)).hexdigest()
    except ClauseRankError:
        return ""


def read_entry(name: str, file: Path) -> Entry:
    digest = ""
    try:
        data = read_bytes(file)
        digest, document = hashlib.sha256(data).hexdigest(), read_document(name, data)
        if not len(contract := analyse(name, document.text)):
            raise ClauseRankError("it holds no text")
    except ClauseRankError as error:
        return Entry(digest, b"", [], str(error))
    return Entry(digest, packed(contract), document.pages, document.missing)
