"""The contracts in a file, a folder or a ZIP archive."""

import os
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from clauserank.core.errors import ClauseRankError
from clauserank.documents.archives import is_archive, list_members, read_member
from clauserank.documents.document import MAX_BYTES, check_size
from clauserank.documents.formats import is_supported

# Files that may well be contracts, or hold them, so that leaving one out is a fault.
UNREADABLE = frozenset(
    """.doc .dot .rtf .odt .ott .pages .wpd .wps .gdoc .xps .oxps .ps .epub .mht .mhtml .webarchive .p7m .asice .msg
    .eml .emlx .mbox .pst .ost .zip .7z .rar .tar .gz .tgz .bmp .gif .heic .webp""".split()  # noqa: SIM905
)


class Problem(NamedTuple):
    """A file that was left out, wholly or in part."""

    document: str
    reason: str


class Listing(NamedTuple):
    files: dict[str, Path]
    # Files of formats that contracts do not come in, such as spreadsheets.
    other_files: list[str]


def is_hidden(name: str) -> bool:
    """Files of file managers, and Word's lock files."""
    return any(part.startswith((".", "~$", "__MACOSX")) for part in PurePosixPath(name).parts)


def list_files(path: Path) -> Listing:
    """Names are relative to the folder, with `/`. A subfolder that cannot be listed stands as `name/`."""
    try:
        if is_archive(path):
            files = _members(path)
        elif path.is_file():
            return Listing({as_text(path.name): path}, [])
        else:
            files = _walk(path)
    except FileNotFoundError as error:
        raise ClauseRankError(f"there is no file or folder {path}") from error
    except OSError as error:
        raise ClauseRankError(f"cannot list {path}: {error.strerror}") from error
    except ClauseRankError as error:
        raise ClauseRankError(f"{path}: {error}") from error
    names = [name for name in sorted(files) if is_supported(name) or _may_be_contract(name)]
    return Listing({name: files[name] for name in names}, sorted(files.keys() - set(names)))


def _may_be_contract(name: str) -> bool:
    return name.endswith("/") or PurePosixPath(name).suffix.lower() in UNREADABLE


def _members(archive: Path) -> dict[str, Path]:
    return {name: archive / name for name in list_members(archive) if not is_hidden(name)}


def _walk(path: Path) -> dict[str, Path]:
    os.scandir(path).close()
    files: dict[str, Path] = {}
    visited, errors = set(), list[OSError]()
    for folder, subfolders, names in os.walk(path, onerror=errors.append, followlinks=True):
        visited.add(Path(folder).resolve())
        subfolders[:] = [sub for sub in subfolders if not is_hidden(sub) and Path(folder, sub).resolve() not in visited]
        shown = (Path(folder, name) for name in names if not is_hidden(name))
        files |= {as_text(file.relative_to(path).as_posix()): file for file in shown}
    for name, archive in [(name, file) for name, file in files.items() if is_archive(file)]:
        del files[name]
        files[f"{name}/"] = archive
        # Reading `name/` gives the reason.
        with suppress(ClauseRankError):
            files |= {f"{name}/{member}": file for member, file in _members(archive).items()}
            del files[f"{name}/"]
    unlisted = (Path(error.filename) for error in errors)
    return files | {f"{as_text(subfolder.relative_to(path).as_posix())}/": subfolder for subfolder in unlisted}


def as_text(path: Path | str) -> str:
    """With any bytes that are not UTF-8 spelled out."""
    return os.fsencode(path).decode(errors="backslashreplace")


def read_bytes(file: Path) -> bytes:
    try:
        if archive := next(filter(is_archive, file.parents), None):
            return read_member(archive, file.relative_to(archive).as_posix())
        if is_archive(file):
            list_members(file)
        # A pipe or a device might never end. Opening a folder gives the system's reason why it cannot be read.
        if not (file.is_file() or file.is_dir()):
            raise ClauseRankError("it is not a regular file")
        check_size(file.stat().st_size, MAX_BYTES)
        return file.read_bytes()
    except OSError as error:
        raise ClauseRankError(f"it cannot be read ({error.strerror})") from error
