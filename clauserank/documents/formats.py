"""The text of a contract in each supported format."""

import io
import re
import threading
import warnings
import zipfile
import zlib
from collections.abc import Callable, Iterator
from itertools import accumulate
from pathlib import PurePath
from typing import Any, NamedTuple

from clauserank.core.errors import ClauseRankError
from clauserank.documents.text import decode, decode_keeping_mark

MAX_BYTES = 200 * 2**20
# HTML, and the XML inside a DOCX or XLSX, take some twenty times their size to parse.
MAX_MARKUP_BYTES = 50 * 2**20
MAX_PAGES = 5_000
MAX_CHARACTERS = 20_000_000
# Files that may well be contracts, so that leaving one out is a fault.
UNREADABLE = (".doc", ".docm", ".rtf", ".odt", ".pages", ".wpd", ".tif", ".tiff", ".png", ".jpg", ".jpeg")
# What reading a damaged, locked or foreign zip archive raises.
ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, OSError, KeyError, ValueError)

# A page with an image and less text than this is a scan, perhaps with a stamp on it.
_SCAN_CHARACTERS = 80
# PDFium is not thread-safe, even on separate documents.
_PDFIUM_LOCK = threading.Lock()
_HTML_BLOCKS = frozenset("p div li tr dt dd pre hr table section article blockquote h1 h2 h3 h4 h5 h6".split())  # noqa: SIM905
_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_LEFT_OUT = (f"{_W}del", f"{_W}moveFrom", "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback")
_CHARACTERS = {f"{_W}tab": "\t", f"{_W}br": "\n", f"{_W}cr": "\n", f"{_W}noBreakHyphen": "-"}


class Document(NamedTuple):
    text: str
    # Where each page starts, in formats that have pages.
    pages: list[int]
    # Why a part of the file is missing from the text, if one is.
    missing: str = ""


def is_supported(name: str) -> bool:
    return PurePath(name).suffix.lower() in _READERS


def is_hidden(name: str) -> bool:
    """Files of file managers, and Word's lock files."""
    return any(part.startswith((".", "~$", "__MACOSX")) for part in PurePath(name).parts)


def check_limit(amount: int, limit: int, unit: str) -> None:
    """An amount in MiB is given in bytes."""
    if amount > limit:
        raise ClauseRankError(f"it has more than the limit of {limit >> 20 if 'MiB' in unit else limit:,} {unit}")


def read_document(name: str, data: bytes) -> Document:
    """Errors give the reason; the caller adds the file's name."""
    if not is_supported(name):
        raise ClauseRankError(f"its format is not one of {', '.join(_READERS)}")
    check_limit(len(data), MAX_BYTES, "MiB")
    if not data:
        raise ClauseRankError("it is empty")
    document = _READERS[PurePath(name).suffix.lower()](data)
    check_limit(len(document.text), MAX_CHARACTERS, "characters")
    if not any(character.isalpha() for character in document.text):
        raise ClauseRankError("it holds no text")
    return document


def _plain(data: bytes) -> Document:
    # No encoding takes more than four bytes a character.
    check_limit(len(data) // 4 - 1, MAX_CHARACTERS, "characters")
    return Document(decode_keeping_mark(data), [])


def _html(data: bytes) -> Document:
    from bs4 import BeautifulSoup
    from bs4.element import NavigableString

    check_limit(len(data), MAX_MARKUP_BYTES, "MiB of markup")
    # Unlike libxml2, this parser has no limit on depth, which filings with unclosed tags exceed.
    with warnings.catch_warnings(action="ignore"):
        page = BeautifulSoup(decode(data), "html.parser")
    for hidden in page(["script", "style", "title", "template", "del", "s", "strike"]):
        hidden.extract()
    pieces = []
    for node in page.descendants:
        names = (getattr(node.previous_sibling, "name", None), getattr(node, "name", None))
        pieces.append(
            "\n\n" if _HTML_BLOCKS.intersection(names) else {"br": "\n", "td": " ", "th": " "}.get(names[1] or "", "")
        )
        if type(node) is NavigableString:
            pieces.append(node if getattr(node.parent, "name", None) == "pre" else re.sub(r"\s+", " ", node))
    return Document(re.sub(r" ?\n\s*\n ?", "\n\n", "".join(pieces)).strip(), [])


def _pdf(data: bytes) -> Document:
    import pypdfium2

    texts, scanned, characters = [], [], 0
    try:
        with _PDFIUM_LOCK, pypdfium2.PdfDocument(data) as pdf:
            check_limit(len(pdf), MAX_PAGES, "pages")
            for number, page in enumerate(pdf, 1):
                # PDFium joins a line that ends with a hyphen to the next, and marks the place.
                text = page.get_textpage().get_text_range().replace("\r\n", "\n").replace("\ufffe", "-")
                if len(text.strip()) < _SCAN_CHARACTERS and any(page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])):
                    scanned.append(number)
                texts.append(text + "\n")
                check_limit(characters := characters + len(text), MAX_CHARACTERS, "characters")
    except pypdfium2.PdfiumError as error:
        locked = error.err_code in (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY)
        raise ClauseRankError("it is encrypted" if locked else f"it is not a readable PDF ({error})") from error
    if scanned and len(scanned) == len(texts):
        raise ClauseRankError("it is scanned and has no text layer; run OCR on it")
    missing = f"page {', '.join(map(str, scanned))} of it is scanned and has no text layer; run OCR on it"
    return Document("".join(texts), [0, *accumulate(map(len, texts[:-1]))], missing if scanned else "")


def _docx(data: bytes) -> Document:
    import docx
    from docx.oxml import parse_xml
    from lxml.etree import LxmlError

    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise ClauseRankError("it is encrypted, or an old .doc file under another name")
    try:
        check_expansion(data)
        document = docx.Document(io.BytesIO(data))
        notes = (link for link in document.part.rels.values() if link.reltype.endswith(("/footnotes", "/endnotes")))
        roots = [document.element.body, *(parse_xml(link.target_part.blob) for link in notes)]
    except (*ZIP_ERRORS, LxmlError) as error:
        raise ClauseRankError(f"it is not a readable DOCX ({error})") from error
    paragraphs = "".join(piece for root in roots for piece in _accepted_text(root)).split("\n\n")
    return Document("\n\n".join(filter(None, (paragraph.strip(" |\n") for paragraph in paragraphs))), [])


def check_expansion(data: bytes) -> None:
    """DOCX and XLSX files are zip archives, whose XML is parsed in memory."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        sizes = [(member.file_size, member.filename.lower()) for member in archive.infolist()]
    check_limit(sum(size for size, _ in sizes), 2 * MAX_BYTES, "MiB when expanded")
    markup = sum(size for size, name in sizes if name.endswith((".xml", ".rels")))
    check_limit(markup, MAX_MARKUP_BYTES, "MiB of markup")


def _accepted_text(element: Any) -> Iterator[str]:
    """The text under a Word element as if every tracked change were accepted. A table row reads as one paragraph."""
    for child in element:
        if child.tag in _LEFT_OUT or child.tag == f"{_W}pPr" or child.find(f"{_W}trPr/{_W}del") is not None:
            continue
        if child.tag == f"{_W}t":
            yield child.text or ""
        elif child.tag == f"{_W}tc":
            yield "".join(_accepted_text(child)).strip() + " | "
        else:
            yield _CHARACTERS.get(child.tag, "")
            yield from _accepted_text(child)
            # A paragraph whose mark is deleted runs on into the next.
            if child.tag in (f"{_W}p", f"{_W}tr") and child.find(f"{_W}pPr/{_W}rPr/{_W}del") is None:
                yield "\n\n"


_READERS: dict[str, Callable[[bytes], Document]] = {
    ".txt": _plain,
    ".md": _plain,
    ".markdown": _plain,
    ".html": _html,
    ".htm": _html,
    ".pdf": _pdf,
    ".docx": _docx,
}
