"""The files in a ZIP archive, read in place. Each has a path as if the archive were a folder."""

import zipfile
from functools import lru_cache
from pathlib import Path, PurePosixPath

from clauserank.core.errors import ClauseRankError
from clauserank.documents.document import MAX_BYTES, ZIP_ERRORS, check_limit, check_size

MAX_MEMBERS = 50_000
MAX_EXPANDED_BYTES = 8 * 2**30
_UTF_8, _ENCRYPTED = 0x800, 0x1


def is_archive(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and path.is_file()


def list_members(archive: Path) -> list[str]:
    return list(_opened(archive)[1])


def read_member(archive: Path, name: str) -> bytes:
    opened, members = _opened(archive)
    if name not in members:
        raise ClauseRankError(f"it is no longer in {archive.name}")
    if members[name].flag_bits & _ENCRYPTED:
        raise ClauseRankError("its archive is encrypted")
    check_size(members[name].file_size, MAX_BYTES)
    try:
        return opened.read(members[name])
    except ZIP_ERRORS as error:
        raise ClauseRankError(f"it cannot be unpacked ({error})") from error


def close_archive() -> None:
    _open.cache_clear()


def _opened(archive: Path) -> tuple[zipfile.ZipFile, dict[str, zipfile.ZipInfo]]:
    try:
        return _open(archive, (status := archive.stat()).st_mtime_ns, status.st_size)
    except ZIP_ERRORS as error:
        raise ClauseRankError(f"it is not a readable ZIP archive ({error})") from error


# Reading the list of members again for each one would take quadratic time.
@lru_cache(1)
def _open(archive: Path, *_version: int) -> tuple[zipfile.ZipFile, dict[str, zipfile.ZipInfo]]:
    opened = zipfile.ZipFile(archive)
    check_limit(len(opened.infolist()), MAX_MEMBERS, "files")
    check_size(sum(member.file_size for member in opened.infolist()), MAX_EXPANDED_BYTES, "when expanded")
    members: dict[str, zipfile.ZipInfo] = {}
    for number, member in enumerate(opened.infolist(), 1):
        parts = [part for part in _name(member).replace("\\", "/").split("/") if part not in ("", ".", "..")]
        if parts and not member.filename.endswith(("/", "\\")):
            name = PurePosixPath(*parts)
            members[str(name.with_stem(f"{name.stem} ({number})") if str(name) in members else name)] = member
    return opened, members


def _name(member: zipfile.ZipInfo) -> str:
    """macOS and Linux write UTF-8 without saying so."""
    try:
        return member.filename if member.flag_bits & _UTF_8 else member.filename.encode("cp437").decode()
    except UnicodeError:
        return member.filename
