"""The text of a DOCX file."""

import email
import email.policy
from collections.abc import Iterator
from typing import Any

from lxml.etree import LxmlError

from clauserank.core.errors import ClauseRankError
from clauserank.documents.document import (
    PASTED_PAGE,
    ZIP_ERRORS,
    Document,
    check_expansion,
    check_markup,
    is_page_sized,
)
from clauserank.documents.html.reader import read_html
from clauserank.documents.numerals import superscript
from clauserank.documents.tables import MAX_SPAN, Cell, repeated, table_paragraphs
from clauserank.documents.text import decode, decode_page
from clauserank.documents.word.numbering import Numbering
from clauserank.documents.word.package import Package, R, W, is_on, value
from clauserank.documents.word.styles import Styles, is_left_out
from clauserank.documents.word.symbols import MATH, equation, in_font, symbol

_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
_SKIPPED = {W + name for name in ("del", "moveFrom", "pPr", "rPr", "sdtPr", "rt")} | {_FALLBACK}
_CHARACTERS = {f"{W}tab": "\t", f"{W}ptab": "\t", f"{W}br": "\n", f"{W}cr": "\n", f"{W}noBreakHyphen": "-"}
_EXTENT, _AN_INCH = "{http://schemas.openxmlformats.org/drawingml/2006/wordprocessingDrawing}extent", 914_400
_MAX_MERGED_DEPTH = 2


def read_docx(data: bytes, with_numbers: bool = True, depth: int = 0) -> Document:
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise ClauseRankError("it is encrypted, or an old .doc file under another name")
    try:
        check_expansion(data)
        package = Package(data)
        reader = _Reader(package, with_numbers, depth)
        paragraphs = list(reader.blocks(root := package.parse(package.main), is_on_white=True))
        sizes = ((int(extent.get("cx", 0)), int(extent.get("cy", 0))) for extent in root.iter(_EXTENT))
        reader.problems += [PASTED_PAGE] * any(is_page_sized(x / _AN_INCH, y / _AN_INCH) for x, y in sizes)
    except (*ZIP_ERRORS, LxmlError) as error:
        raise ClauseRankError(f"it is not a readable DOCX ({error})") from error
    return Document("\n\n".join(paragraphs), problem="; ".join(reader.problems))


class _Reader:
    def __init__(self, package: Package, with_numbers: bool, depth: int) -> None:
        self.package, self.depth, self.problems = package, depth, list[str]()
        self.with_numbers = with_numbers
        self.styles = Styles(package.linked("styles"))
        self.numbering = Numbering(package.linked("numbering"), self.styles)
        kinds = ("footnote", "endnote")
        self.notes = {
            (f"{W}{kind}Reference", note.get(f"{W}id")): note for kind in kinds for note in package.linked(f"{kind}s")
        }
        self.noted = 0
        self.merged: set[str] = set()
        # For each field that is open, whether its instruction is still being given.
        self.fields: list[bool] = []

    def blocks(self, parent: Any, is_on_white: bool = False) -> Iterator[str]:
        """The paragraphs. Text boxes and notes follow the paragraph that they are anchored in."""
        words, asides = "", list[tuple[str, Any]]()
        for child in _children(parent, (f"{W}p", f"{W}tbl", f"{W}altChunk")):
            if child.tag == f"{W}p":
                words, runs_on = self._paragraph(child, words, asides, is_on_white)
                if runs_on:
                    continue
            yield from filter(None, [words.strip()])
            for mark, aside in asides:
                yield from (f"{mark * (not row)}{text}" for row, text in enumerate(self.blocks(aside)))
            words, asides = "", []
            if child.tag == f"{W}tbl":
                yield from table_paragraphs(self._rows(child))
            elif child.tag == f"{W}altChunk":
                yield from filter(None, [self._merged_part(child.get(f"{R}id")).strip()])
        yield from filter(None, [words.strip()])

    def _rows(self, table: Any) -> list[list[Cell]]:
        rows: list[list[Cell]] = [[]]
        for row in (row for row in _children(table, (f"{W}tr",)) if value(row, "trPr/del") is None):
            cells: list[Cell] = [[]] * min(MAX_SPAN, int(value(row, "trPr/gridBefore") or 0))
            for cell in _children(row, (f"{W}tc",)):
                above = rows[-1][len(cells) : len(cells) + 1] if value(cell, "tcPr/vMerge") in ("", "continue") else []
                cells.append(list(self.blocks(cell)) or repeated(above))
                cells += [None] * (min(MAX_SPAN, int(value(cell, "tcPr/gridSpan") or 1)) - 1)
            rows.append(cells)
        return rows

    def _paragraph(
        self, paragraph: Any, before: str, asides: list[tuple[str, Any]], is_on_white: bool
    ) -> tuple[str, bool]:
        """The text so far, and whether it runs on: a deleted or hidden mark joins a paragraph to the next."""
        properties = paragraph.find(f"{W}pPr")
        style, mark = self.styles.of_paragraph(properties), None if properties is None else properties.find(f"{W}rPr")
        shaded = (value(properties, "shd"), *(value(item, "pPr/shd") for item in self.styles.chain(style)))
        is_on_white = is_on_white and all(shading is None for shading in shaded)
        words = "".join(self._inline(paragraph, style, asides, is_on_white))
        is_deleted = any(value(mark, name) is not None for name in ("del", "moveFrom"))
        runs_on = is_deleted or is_on(self.styles.of_run(mark, style).get("vanish"))
        if before.strip() or (runs_on and not words.strip()):
            return before + words, runs_on
        number = self.numbering.next_number(properties, style) * self.with_numbers
        return f"{number} {words.lstrip()}" if number and words.strip() else words, runs_on

    def _inline(
        self, paragraph: Any, style: str | None, asides: list[tuple[str, Any]], is_on_white: bool
    ) -> Iterator[str]:
        for run in _children(paragraph, (f"{W}r", f"{MATH}oMath")):
            if run.tag != f"{W}r":
                yield equation(run)
                continue
            formatting = self.styles.of_run(run.find(f"{W}rPr"), style)
            is_shown = not (formatting and is_left_out(formatting, is_on_white))
            for item in run:
                if item.tag == f"{W}fldChar":
                    yield self._field(item) * is_shown
                elif is_shown and not any(self.fields):
                    text = self._run_item(item, asides)
                    text = in_font(text, formatting.get("rFonts")) if item.tag == f"{W}t" else text
                    yield superscript(text) if formatting.get("vertAlign") == "superscript" else text

    def _run_item(self, item: Any, asides: list[tuple[str, Any]]) -> str:
        if item.tag == f"{W}t":
            return item.text or ""
        if (note := self.notes.pop((item.tag, item.get(f"{W}id")), None)) is not None:
            self.noted += 1
            asides.append((f"{superscript(str(self.noted))} ", note))
            return superscript(str(self.noted))
        if item.tag == f"{W}sym":
            return symbol(item)
        if item.tag not in _SKIPPED:
            asides += (("", box) for box in _children(item, (f"{W}txbxContent",)))
        return _CHARACTERS.get(item.tag, "")

    def _field(self, mark: Any) -> str:
        """A drop-down list or a check box keeps its value here, not in its text."""
        kind = mark.get(f"{W}fldCharType")
        if kind != "begin":
            self.fields[-1:] = [False] if kind == "separate" else []
            return ""
        self.fields.append(True)
        if (box := mark.find(f"{W}ffData/{W}checkBox")) is not None:
            checked = value(box, "checked")
            return "☒" if is_on(value(box, "default") if checked is None else checked) else "☐"
        if (choices := mark.find(f"{W}ffData/{W}ddList")) is not None:
            chosen = int(value(choices, "result") or value(choices, "default") or 0)
            return "".join(entry.get(f"{W}val", "") for entry in choices.findall(f"{W}listEntry")[chosen : chosen + 1])
        return ""

    def _merged_part(self, link: str) -> str:
        name = self.package.links[link][1]
        if name in self.merged:
            return ""
        self.merged.add(name)
        data = self.package.read(name)
        try:
            check_markup(len(data))
            document = self._merged_document(name.lower(), data)
        except ClauseRankError as error:
            self.problems.append(f"its merged part {name} cannot be read: {error}")
            return ""
        self.problems += filter(None, [document.problem])
        return document.text

    def _merged_document(self, name: str, data: bytes) -> Document:
        if data.startswith(b"PK") and self.depth < _MAX_MERGED_DEPTH:
            return read_docx(data, self.with_numbers, self.depth + 1)
        if name.endswith((".mht", ".mhtml")):
            body: Any = email.message_from_bytes(data, policy=email.policy.default).get_body(("html", "plain"))
            return read_html(decode_page(body.get_payload(decode=True) if body else b""))
        if data.startswith((b"PK", b"{\\rtf", b"<?xml")) and b"<html" not in data[:1000]:
            raise ClauseRankError("open the file in Word and save it again")
        return Document(decode(data)) if name.endswith(".txt") else read_html(decode_page(data))


def _children(parent: Any, tags: tuple[str, ...]) -> Iterator[Any]:
    """The nearest descendants of these kinds, through content controls, links and insertions."""
    for child in parent:
        if child.tag in tags:
            yield child
        elif child.tag not in _SKIPPED:
            yield from _children(child, tags)
