"""From rows of words to paragraphs and the rows of tables, across columns and pages."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from clauserank.documents.pdf.columns import in_reading_order
from clauserank.documents.pdf.pieces import Page, Piece, Row
from clauserank.documents.structure.markers import BULLET, Marker, read_marker
from clauserank.documents.structure.paragraphs import ends_in_mid_phrase, ends_item, ends_sentence
from clauserank.documents.structure.titles import ATTACHMENT, is_title
from clauserank.documents.tables import is_number_of, join_cells

# In heights of a line: a gap that parts cells, unless text in the next line runs through it; and one that always does.
_CELL_GAP, _WIDE_GAP = 1.2, 4
# Of the usual distance between lines: a greater one parts paragraphs.
_SPACED = 1.22
_LONG_CELL = 300


class _Column(NamedTuple):
    right: float
    pitch: float


class _Line(NamedTuple):
    piece: Piece
    page: int
    # The width that its column has left after it.
    room: float


def join_pages(pages: Sequence[Page]) -> tuple[str, list[int]]:
    """The text, and where each page starts in it. A line that ends in a hyphen keeps its line end."""
    writer = _Writer()
    runs = [in_reading_order(page.rows) for page in pages]
    usual = [pitch for flows in runs for rows in flows for pitch in _pitches(rows)]
    for number, (page, flows) in enumerate(zip(pages, runs, strict=True)):
        for rows in flows:
            pitches = own if len(own := list(_pitches(rows))) > 3 else usual
            pitch = median(pitches) if pitches else 1.2 * median(row[0].height for row in rows)
            column = _Column(max(row[-1].right for row in rows), pitch)
            for index in range(len(rows)):
                writer.add(_cells(rows, index), number, column, opens_column=not index)
        writer.asides += page.asides
    return writer.finish(len(pages))


def _pitches(rows: list[Row]) -> Iterator[float]:
    """The distances between lines that are surely in one paragraph."""
    return (b[0].middle - a[0].middle for a, b in pairwise(rows) if b[0].text[:1].islower() and b[0].text[1:2] != ".")


def _cells(rows: list[Row], index: int) -> Row:
    """The row's pieces, joined where they are parted only by justification, a blank or a hanging number."""
    row, height = rows[index], rows[index][0].height
    near = [
        piece
        for other in rows[max(0, index - 1) : index] + rows[index + 1 : index + 2]
        for piece in other
        if abs(piece.middle - row[0].middle) < 1.7 * height
    ]
    cells = row[:1]
    for piece in row[1:]:
        last, gap = cells[-1], (piece.left - cells[-1].right) / height
        is_bridged = any(other.left < last.right - height and piece.left + height < other.right for other in near)
        is_number = (
            len(cells) == 1 and is_number_of(last.text, piece.text) and (not last.text.isdigit() or len(row) == 2)
        )
        is_label = len(row) == 2 and last.text.endswith(".") and piece.text.count(" ") > 3
        if gap < _CELL_GAP or (is_bridged and gap < _WIDE_GAP) or is_label or is_number:
            space = (
                " "
                * (gap > 0.1 or last.text[-1:].isalnum() == piece.text[:1].isalnum())
                * (piece.text[:1] not in ",.;:)")
            )
            cells[-1] = last._replace(
                text=f"{last.text}{space}{piece.text}".strip(), right=max(last.right, piece.right)
            )
        else:
            cells.append(piece)
    return cells


class _Writer:
    """Holds the paragraph that is open as stacks of lines: one for running text, or one for each cell of a row."""

    def __init__(self) -> None:
        self.stacks: list[list[_Line]] = []
        self.beside: list[str] = []
        self.asides: list[str] = []
        self.middle = 0.0
        self.parts: list[str] = []
        self.length, self.starts = 0, [0]

    def add(self, cells: Row, page: int, column: _Column, opens_column: bool) -> None:
        lines = [_Line(cell, page, column.right - cell.right) for cell in cells]
        distance = 1 if opens_column else (cells[0].middle - self.middle) / column.pitch
        if opens_column:
            goes_on = len(self.stacks) == len(cells) == 1 and _runs_on(self.stacks[0], lines[0], None)
            places = [self.stacks] if goes_on else []
        else:
            places = [[stack for stack in self.stacks if _lies_under(cell, stack)] for cell in cells]
            goes_on = self._goes_on(lines, places, distance)
        if not goes_on:
            self._write_paragraph()
            self.stacks = [[line] for line in lines]
        else:
            for line, stacks in zip(lines, places, strict=True):
                if stacks:
                    stacks[0].append(line)
                elif len(self.stacks) > 1 or not _is_wide(self.stacks[0]):
                    self.stacks = sorted([*self.stacks, [line]], key=lambda stack: stack[0].piece.left)
                else:
                    self.beside.append(line.piece.text)
        if not goes_on or any(places):
            self.middle = cells[0].middle

    def _goes_on(self, lines: list[_Line], places: list[list[list[_Line]]], distance: float) -> bool:
        under = [line for line, stacks in zip(lines, places, strict=True) if stacks]
        if not self.stacks or any(len(stacks) > 1 for stacks in places):
            return False
        if not under:
            return distance < 0.7 or (distance < 1.1 and len(self.stacks[0]) > 1)
        if len(self.stacks) == 1:
            return len(under) == 1 and _runs_on(self.stacks[0], under[0], distance)
        first = lines[0].piece.text
        is_in_first = bool(places[0]) and places[0][0] is self.stacks[0]
        if distance > _SPACED or (is_in_first and read_marker(first, 0, len(first))):
            return False
        is_wrapped = any(line.piece.text[:1].islower() for line in under) and not all(
            stacks[0][0].piece.text[:1].islower() for stacks in places if stacks
        )
        return distance < 0.7 or not is_in_first or is_wrapped or len(lines) < len(self.stacks)

    def _write_paragraph(self) -> None:
        stacks, self.stacks = self.stacks, []
        if len(stacks) > 1 and len(stacks[0]) > 1 and _is_wide(stacks[0]):
            # A box in the margin.
            self.beside[:0] = [_joined(stack) for stack in stacks[1:]]
            del stacks[1:]
        if len(stacks) == 1:
            for index, line in enumerate(lines := [line for line in stacks[0] if line.piece.text]):
                self._write("\n\n" if not index else _gap(lines[index - 1]), line.piece.text, line.page)
        elif stacks:
            cells = list(filter(None, map(_joined, stacks)))
            is_side_heading = len(cells) == 2 and len(cells[1]) > _LONG_CELL
            for text in cells if is_side_heading else [join_cells(cells)]:
                self._write("\n\n", text, stacks[0][0].page)
        self.asides += filter(None, [" ".join(self.beside)])
        self.beside = []
        # Not between a heading and its text, nor inside a list.
        if self.parts and self.parts[-1].endswith("."):
            self._write_asides()

    def _write_asides(self) -> None:
        for aside in self.asides:
            self._write("\n\n", aside, 0)
        self.asides = []

    def _write(self, gap: str, text: str, page: int) -> None:
        if text:
            self.length += len(gap := gap * bool(self.parts))
            self.starts += [self.length] * (page + 1 - len(self.starts))
            self.parts += [gap, text]
            self.length += len(text)

    def finish(self, pages: int) -> tuple[str, list[int]]:
        self._write_paragraph()
        self._write_asides()
        return "".join(self.parts), self.starts + [self.length] * (pages - len(self.starts))


def _gap(line: _Line) -> str:
    return "\n" if line.piece.text.endswith("-") and line.piece.text[-2:-1].isalnum() else " "


def _joined(stack: list[_Line]) -> str:
    return "".join(line.piece.text + _gap(line) for line in stack).strip()


def _is_wide(stack: list[_Line]) -> bool:
    """Running text, and no cell."""
    return stack[0].piece.right - stack[0].piece.left > 2.5 * stack[0].room and len(stack[0].piece.text) > 45


def _lies_under(cell: Piece, stack: list[_Line]) -> bool:
    return any(cell.overlaps(line.piece) for line in stack[-3:])


def _runs_on(stack: list[_Line], line: _Line, distance: float | None) -> bool:
    """Whether a line of running text goes on with the paragraph. `distance` is None in a new column."""
    text, last = line.piece.text, stack[-1].piece
    ending = next((earlier.piece.text for earlier in reversed(stack[-50:]) if earlier.piece.text), "")
    marker, is_ended, is_full = read_marker(text, 0, len(text)), ends_sentence(ending), _is_full(stack, line)
    is_spaced = distance is not None and distance > _SPACED
    if text[:1] == "§" or (text[:1].islower() and not marker):
        is_apart = is_spaced or (distance is None and not is_full)
        return not (is_apart and (is_ended or ends_item(ending) or (distance or 0) > 3 or len(ending) < 25))
    if is_spaced or not ending or ATTACHMENT.fullmatch(text):
        return not (is_spaced or ending) and is_full
    if ends_in_mid_phrase(ending):
        return True
    is_prose = len(stack) > 1 or (len(ending) > 45 and not is_title(ending.lstrip("0123456789. ")))
    shift = (line.piece.left - last.left) / last.height if len(stack) > 1 and distance is not None else 0
    if marker and (marker.style != "1" or "." in marker.label or is_ended):
        return is_full and is_prose and not is_ended and abs(shift) < 1 and _is_inline(stack, marker, distance is None)
    if not is_ended:
        return is_full or (is_prose and not ends_item(ending) and not is_title(text))
    is_short = line.room > 0.3 * (line.piece.right + line.room - line.piece.left)
    is_heading = is_short and text[-1:] != "." and is_title(text)
    return is_full and shift < 1 and not (is_heading or (distance is None and text[:1] in '"“'))


def _is_full(stack: list[_Line], line: _Line) -> bool:
    """Whether the last line had no room for the next word. Its paragraph may be indented on the right."""
    last, (text, left, _, right, _) = stack[-1], line.piece
    word = (right - left) * (len(text.partition(" ")[0]) + 1) / max(1, len(text))
    width = last.piece.right - last.piece.left
    indent = min(0.15 * (width + last.room), line.room, *(earlier.room for earlier in stack[-4:-1]))
    return last.room - indent < word + 1.5 * last.piece.height and width > 10 * last.piece.height


def _is_inline(stack: list[_Line], marker: Marker, opens_column: bool) -> bool:
    """Whether a marker after a full line is one of a list inside the sentence, and only happens to start its line."""
    words = " ".join(line.piece.text for line in stack[:1] + stack[1:][-40:])
    places = (0, *(match.start() for match in re.finditer(r"(?<= )\(\w{1,5}\) ", words)))
    earlier = filter(None, (read_marker(words, place, len(words)) for place in places))
    before = [other for other in earlier if marker.follows(other)]
    if before or marker.kind == BULLET:
        return before[-1].start > 0 if before else marker.style.isascii() and not read_marker(words, 0, len(words))
    return not (opens_column and (ends_item(words) or words.endswith(":"))) or stack[-1].room < 1
