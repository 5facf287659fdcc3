"""The contracts in a file or a folder."""

import os
from pathlib import Path
from typing import NamedTuple

from clauserank.core.errors import ClauseRankError
from clauserank.documents.formats import MAX_BYTES, UNREADABLE, check_limit, is_hidden, is_supported


class Problem(NamedTuple):
    """A file that was left out, wholly or in part."""

    document: str
    reason: str


class Listing(NamedTuple):
    files: dict[str, Path]
    # Files of formats that contracts do not come in, such as spreadsheets.
    other_files: list[str]


def list_files(path: Path) -> Listing:
    """Names are relative to the folder, with `/`. A subfolder that cannot be listed stands as `name/`."""
    try:
        if path.is_file():
            return Listing({as_text(path.name): path}, [])
        os.scandir(path).close()
    except FileNotFoundError as error:
        raise ClauseRankError(f"there is no file or folder {path}") from error
    except OSError as error:
        raise ClauseRankError(f"cannot list {path}: {error.strerror}") from error
    files: dict[str, Path] = {}
    visited, errors = set(), list[OSError]()
    for folder, subfolders, names in os.walk(path, onerror=errors.append, followlinks=True):
        visited.add(Path(folder).resolve())
        subfolders[:] = [sub for sub in subfolders if not is_hidden(sub) and Path(folder, sub).resolve() not in visited]
        shown = (Path(folder, name) for name in names if not is_hidden(name))
        files |= {as_text(file.relative_to(path).as_posix()): file for file in shown}
    unlisted = (Path(error.filename) for error in errors)
    files |= {f"{as_text(subfolder.relative_to(path).as_posix())}/": subfolder for subfolder in unlisted}
    names = [name for name in sorted(files) if is_supported(name) or name.lower().endswith((*UNREADABLE, "/"))]
    return Listing({name: files[name] for name in names}, sorted(files.keys() - set(names)))


def as_text(path: Path | str) -> str:
    """With any bytes that are not UTF-8 spelled out."""
    return os.fsencode(path).decode(errors="backslashreplace")


def read_bytes(file: Path) -> bytes:
    try:
        # A pipe or a device might never end. Opening a folder gives the system's reason why it cannot be read.
        if not (file.is_file() or file.is_dir()):
            raise ClauseRankError("it is not a regular file")
        check_limit(file.stat().st_size, MAX_BYTES, "MiB")
        return file.read_bytes()
    except OSError as error:
        raise ClauseRankError(f"it cannot be read ({error.strerror})") from error
