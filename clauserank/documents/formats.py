"""The text of a contract in each supported format. Each reader imports its libraries when it is first used."""

from collections.abc import Callable
from pathlib import PurePath

from clauserank.core.errors import ClauseRankError
from clauserank.documents import edgar
from clauserank.documents.document import MAX_BYTES, MAX_CHARACTERS, Document, check_limit, check_markup, check_size
from clauserank.documents.language import is_foreign
from clauserank.documents.text import decode_keeping_mark, decode_page

NOT_ENGLISH = "it is not in English, so a search may miss what it says"


def is_supported(name: str) -> bool:
    return PurePath(name).suffix.lower() in _READERS


def read_document(name: str, data: bytes) -> Document:
    """Errors give the reason; the caller adds the file's name."""
    suffix = PurePath(name).suffix.lower()
    if suffix not in _READERS:
        raise ClauseRankError(f"{suffix or 'extensionless'} files cannot be read; save it as PDF, DOCX, HTML or TXT")
    check_size(len(data), MAX_BYTES)
    if not data:
        raise ClauseRankError("it is empty")
    document = _READERS[suffix](data)
    check_limit(len(document.text), MAX_CHARACTERS, "characters")
    if not any(character.isalpha() for character in document.text):
        raise ClauseRankError(document.problem or "it holds no text")
    problems = [document.problem, NOT_ENGLISH * is_foreign(document.text)]
    return document._replace(problem="; ".join(filter(None, problems)))


def _markdown(data: bytes) -> Document:
    # No encoding takes more than four bytes a character.
    check_limit(len(data) // 4 - 1, MAX_CHARACTERS, "characters")
    return Document(decode_keeping_mark(data))


def _plain(data: bytes) -> Document:
    return _html(data) if edgar.holds_html(data) else _markdown(data)


def _html(data: bytes) -> Document:
    from clauserank.documents.html.reader import read_html

    parts, problem = edgar.split_submission(data)
    check_markup(sum(map(len, parts)))
    documents = [
        read_html(decode_page(part)) if len(parts) == 1 or edgar.is_html(part) else Document(decode_page(part))
        for part in parts
    ]
    problems = dict.fromkeys(filter(None, [problem, *(document.problem for document in documents)]))
    return Document("\n\n".join(document.text for document in documents), problem="; ".join(problems))


def _docx(data: bytes) -> Document:
    from clauserank.documents.word.reader import read_docx

    return read_docx(data)


def _pdf(data: bytes) -> Document:
    from clauserank.documents.pdf.reader import read_pdf

    return read_pdf(data)


def _image(data: bytes) -> Document:
    from clauserank.documents.pdf.ocr import image_as_pdf

    return _pdf(image_as_pdf(data))


_READERS: dict[str, Callable[[bytes], Document]] = {
    ".txt": _plain,
    **dict.fromkeys([".md", ".markdown"], _markdown),
    **dict.fromkeys([".html", ".htm", ".xhtml"], _html),
    **dict.fromkeys([".docx", ".docm", ".dotx"], _docx),
    ".pdf": _pdf,
    **dict.fromkeys([".tif", ".tiff", ".png", ".jpg", ".jpeg"], _image),
}
