"""The text of a PDF file."""

import threading
from bisect import bisect_right
from itertools import accumulate, groupby

import pypdfium2

from clauserank.core.errors import ClauseRankError
from clauserank.core.progress import progress
from clauserank.documents.document import MAX_CHARACTERS, MAX_PAGES, Document, check_limit
from clauserank.documents.pdf import ocr
from clauserank.documents.pdf.flow import join_pages
from clauserank.documents.pdf.margins import without_margins
from clauserank.documents.pdf.page import ReadPage, read_page
from clauserank.documents.structure.hyphens import find_broken_words
from clauserank.documents.structure.omissions import OMITTED, blanked

# PDFium is not thread-safe, even on separate documents.
_PDFIUM_LOCK = threading.Lock()


def read_pdf(data: bytes) -> Document:
    try:
        with _PDFIUM_LOCK, pypdfium2.PdfDocument(data) as pdf:
            pages, problems = _read_pages(pdf), _unread_parts(pdf)
    except pypdfium2.PdfiumError as error:
        locked = error.err_code in (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY)
        raise ClauseRankError("it is encrypted" if locked else f"it is not a readable PDF ({error})") from error
    if lost := [number for number, page in enumerate(pages, 1) if page.is_lost]:
        subject = "it" if len(lost) == len(pages) else f"page {_ranges(lost)} of it"
        remedy = "OCR cannot read it" if ocr.is_installed() else ocr.NEEDS_OCR
        problems.insert(0, f"{subject} is scanned or drawn, and has no text layer; {remedy}")
        if len(lost) == len(pages) and not any(len(page.page.rows) > 4 for page in pages):
            raise ClauseRankError(problems[0])
    bodies, furniture = without_margins([page.page for page in pages])
    text, starts = _with_whole_words(*join_pages(bodies))
    ocr_pages = [number for number, page in enumerate(pages, 1) if page.is_ocr]
    return Document(text, starts, "; ".join(problems), ocr_pages, furniture)


def _read_pages(pdf: pypdfium2.PdfDocument) -> list[ReadPage]:
    check_limit(len(pdf), MAX_PAGES, "pages")
    if pdf.get_formtype() in (pypdfium2.raw.FORMTYPE_ACRO_FORM, pypdfium2.raw.FORMTYPE_XFA_FOREGROUND):
        pdf.init_forms()
    pages, characters = [], 0
    for page in progress(pdf, "Reading pages", len(pdf)):
        pages.append(read_page(page, pdf.formenv.raw if pdf.formenv else None))
        page.close()
        characters += sum(len(piece.text) for row in pages[-1].page.rows for piece in row)
        check_limit(characters, MAX_CHARACTERS, "characters")
    return pages


def _unread_parts(pdf: pypdfium2.PdfDocument) -> list[str]:
    names = [pdf.get_attachment(index).get_name() for index in range(pdf.count_attachments())]
    attached = [name for name in names if name.lower().endswith((".pdf", ".docx", ".doc"))]
    problems = [f"its attachment {', '.join(attached)} was not read; save it as a file of its own"] * bool(attached)
    is_dynamic = pdf.get_formtype() == pypdfium2.raw.FORMTYPE_XFA_FULL
    return problems + ["it is an XFA form, which only Acrobat shows; print it to PDF"] * is_dynamic


def _ranges(numbers: list[int]) -> str:
    runs = ([number for _, number in run] for _, run in groupby(enumerate(numbers), lambda item: item[1] - item[0]))
    return ", ".join(f"{run[0]} to {run[-1]}" if len(run) > 2 else ", ".join(map(str, run)) for run in runs)


def _with_whole_words(text: str, starts: list[int]) -> tuple[str, list[int]]:
    breaks = list(find_broken_words(text))
    ends, removed = [end for _, end in breaks], [0, *accumulate(end - start for start, end in breaks)]
    return blanked(text, breaks).replace(OMITTED, ""), [start - removed[bisect_right(ends, start)] for start in starts]
