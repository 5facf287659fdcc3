"""What a reader makes of a file, and how much it is willing to read."""

import io
import zipfile
import zlib
from collections.abc import Sequence
from typing import NamedTuple

from clauserank.core.errors import ClauseRankError

MAX_BYTES = 200 * 2**20
# HTML, and the XML inside a DOCX or XLSX, take some twenty times their size to parse.
MAX_MARKUP_BYTES = 50 * 2**20
MAX_PAGES = 5_000
MAX_CHARACTERS = 20_000_000
PASTED_PAGE = "it has a picture the size of a page, which was not read; save it as PDF, where OCR can read that"
# What reading a damaged, locked or foreign zip archive raises.
ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, OSError, KeyError, ValueError)


class Document(NamedTuple):
    text: str
    # Where each page starts, in formats that have pages.
    pages: Sequence[int] = ()
    # Why the text is not all of the contract, or cannot be searched well.
    problem: str = ""
    # The numbers of the pages that were read by OCR.
    ocr_pages: Sequence[int] = ()
    # The running heads and feet that were left out. A quote copied from a viewer may hold them.
    furniture: Sequence[str] = ()


def is_page_sized(width: float, height: float) -> bool:
    """In inches."""
    return min(width, height) > 4.5 and max(width, height) > 6.5


def check_limit(amount: int, limit: int, unit: str) -> None:
    if amount > limit:
        raise ClauseRankError(f"it has more than the limit of {limit:,} {unit}")


def check_size(size: int, limit: int, of_what: str = "") -> None:
    if size > limit:
        raise ClauseRankError(f"it has more than the limit of {limit >> 20:,} MiB {of_what}".rstrip())


def check_markup(size: int) -> None:
    check_size(size, MAX_MARKUP_BYTES, "of markup")


def check_expansion(data: bytes) -> None:
    """DOCX and XLSX files are zip archives, whose XML is parsed in memory."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        sizes = [(member.file_size, member.filename.lower()) for member in archive.infolist()]
    check_size(sum(size for size, _ in sizes), 2 * MAX_BYTES, "when expanded")
    check_markup(sum(size for size, name in sizes if name.endswith((".xml", ".rels"))))
