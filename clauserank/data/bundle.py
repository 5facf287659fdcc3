"""The files of a zip archive or a folder, read in place.

Nothing is extracted: no member can escape, and names that Windows forbids do no harm.
"""

import io
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from clauserank.core.errors import ClauseRankError
from clauserank.documents.archives import MAX_EXPANDED_BYTES
from clauserank.documents.folder import is_hidden
from clauserank.documents.text import decode


def normal_name(name: str) -> str:
    return unicodedata.normalize("NFC", name)


class Bundle:
    def __init__(self, path: Path, files: dict[str, Callable[[], bytes]]) -> None:
        self.path = path
        self.files = {normal_name(name): files[name] for name in sorted(files, key=normal_name) if not is_hidden(name)}

    def read(self, name: str) -> bytes:
        try:
            return self.files[name]()
        except (zipfile.BadZipFile, zlib.error) as error:
            raise ClauseRankError(f"{self.path}: {name} is damaged ({error})") from error

    def text(self, name: str) -> str:
        try:
            return decode(self.read(name))
        except ClauseRankError as error:
            raise ClauseRankError(f"{self.path}: {name}: {error}") from error

    def text_with_offsets(self, name: str) -> str:
        """The text as labelled offsets count it: UTF-8, with a byte-order mark kept and a line end as one character."""
        try:
            return io.TextIOWrapper(io.BytesIO(self.read(name)), encoding="utf-8").read()
        except UnicodeDecodeError as error:
            raise ClauseRankError(
                f"{self.path}: {name} is not UTF-8 (byte {error.start}: {error.reason}); save it as UTF-8"
            ) from error

    def find(self, ending: str) -> str:
        """The one file with this name, at any depth and in any letter case."""
        matches = [name for name in self.files if f"/{name}".lower().endswith(f"/{ending}".lower())]
        if len(matches) != 1:
            raise ClauseRankError(f"{self.path} must hold one {ending}, and holds {matches or 'none'}")
        return matches[0]


@contextmanager
def open_bundle(path: Path) -> Iterator[Bundle]:
    if path.is_dir():
        files = filter(Path.is_file, path.rglob("*"))
        yield Bundle(path, {file.relative_to(path).as_posix(): file.read_bytes for file in files})
        return
    try:
        archive = zipfile.ZipFile(path, metadata_encoding="utf-8")
    except (zipfile.BadZipFile, UnicodeDecodeError) as error:
        raise ClauseRankError(f"{path} is not a whole zip archive ({error}); fetch it again") from error
    with archive:
        members = [member for member in archive.infolist() if not member.is_dir()]
        if sum(member.file_size for member in members) > MAX_EXPANDED_BYTES:
            raise ClauseRankError(f"{path} expands to more than the limit of {MAX_EXPANDED_BYTES >> 30} GiB")
        yield Bundle(path, {member.filename: partial(archive.read, member) for member in members})
