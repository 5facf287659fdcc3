"""From rows of words to paragraphs and the rows of tables, across columns and pages."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median

from clauserank.documents.pdf.cells import as_one, find_cells
from clauserank.documents.pdf.columns import in_reading_order, text_width
from clauserank.documents.pdf.lines import LEVEL, SPACED, Line, Stack, gap_after, is_wide, runs_on
from clauserank.documents.pdf.pieces import Page, Piece, Row, text_of
from clauserank.documents.structure.markers import read_marker
from clauserank.documents.structure.paragraphs import ends_sentence
from clauserank.documents.tables import row_paragraphs


def join_pages(pages: Sequence[Page]) -> tuple[str, list[int]]:
    """The text, and where each page starts in it."""
    text, width = _Text(), text_width(pages)
    paragraph, flows = _OpenParagraph(text), [in_reading_order(page.rows, width) for page in pages]
    pitches = [pitch for runs in flows for rows in runs for pitch in _pitches(rows)]
    usual = median(pitches) if pitches else 0
    for number, (page, runs) in enumerate(zip(pages, flows, strict=True)):
        for rows in runs:
            own, (left, right) = list(_pitches(rows)), _edges(rows)
            pitch = median(own) if len(own) > 3 else usual or 1.2 * median(row[0].height for row in rows)
            for index in range(len(rows)):
                lines = [Line(cell, number, cell.left - left, right - cell.right) for cell in find_cells(rows, index)]
                paragraph.add(lines, pitch if index else None)
        text.asides += page.asides
    paragraph.close()
    text.write_asides()
    return "".join(text.parts), text.starts + [text.length] * (len(pages) - len(text.starts))


def _edges(rows: list[Row]) -> tuple[float, float]:
    """Those of the running text, if there is any, and not of a box in the margin."""
    pieces = [piece for row in rows for piece in row]
    running = [piece for piece in pieces if len(piece.text) > 50]
    pieces = running if len(running) > 1 else pieces
    return min(piece.left for piece in pieces), max(piece.right for piece in pieces)


def _pitches(rows: list[Row]) -> Iterator[float]:
    """The distances between lines that are surely in one paragraph."""
    return (b[0].middle - a[0].middle for a, b in pairwise(rows) if b[0].text[:2].isalpha() and b[0].text[0].islower())


class _Text:
    def __init__(self) -> None:
        self.parts: list[str] = []
        self.length, self.starts = 0, [0]
        # Footnotes and boxes, which wait for a paragraph to end in a full stop.
        self.asides: list[str] = []

    def write(self, gap: str, words: str, page: int) -> None:
        if words:
            self.length += len(gap := gap * bool(self.parts))
            self.starts += [self.length] * (page + 1 - len(self.starts))
            self.parts += [gap, words]
            self.length += len(words)

    def write_asides(self) -> None:
        for aside in self.asides:
            self.write("\n\n", aside, 0)
        self.asides = []


class _OpenParagraph:
    """One stack of lines for running text, or one for each cell of a row."""

    def __init__(self, text: _Text) -> None:
        self.text, self.stacks, self.middle = text, list[Stack](), 0.0
        # The lines of text boxes beside it.
        self.boxed: list[Piece] = []
        # How far each column of the table that is open reaches.
        self.columns: list[tuple[float, float]] = []

    def add(self, lines: list[Line], pitch: float | None) -> None:
        """Add a row's cells. `pitch` is the usual distance between lines, and None at the top of a column."""
        if pitch is None:
            places = [self.stacks]
            goes_on = len(self.stacks) == len(lines) == 1 and runs_on(self.stacks[0], lines[0], None)
        elif lines := self._without_boxes(lines, pitch):
            places = [[stack for stack in self.stacks if _lies_under(line, stack)] for line in lines]
            goes_on = self._goes_on(lines, places, (lines[0].piece.middle - self.middle) / pitch)
        else:
            return
        if not goes_on:
            self.close()
            places = [[] for _ in lines]
        if not goes_on or any(places):
            self.middle = lines[0].piece.middle
        for line, stacks in zip(lines, places, strict=True):
            if stacks:
                stacks[0].append(line)
            else:
                self.stacks = sorted([*self.stacks, [line]], key=lambda stack: stack[0].piece.left)

    def _without_boxes(self, lines: list[Line], pitch: float) -> list[Line]:
        """In the middle of running text, what is drawn apart from the next line is a box, and the rest is that line."""
        if in_box := [line for line in lines if self.boxed and _goes_on_in_box(line.piece, self.boxed[-1])]:
            self.boxed.append(in_box[0].piece)
            lines = [line for line in lines if line is not in_box[0]]
        wide = [stack for stack in self.stacks if is_wide(stack)]
        if not lines or len(wide) != 1 or (distance := (lines[0].piece.middle - self.middle) / pitch) > SPACED:
            return lines
        first, last = wide[0][0].piece, wide[0][-1].piece
        others = [line.piece for stack in self.stacks if stack is not wide[0] for line in stack]
        following = [line for line in lines if line.piece.order == last.order + 1 and line.piece.overlaps(last)]
        # The cells of a row are drawn one after the other.
        is_row = last.order < 0 or any(abs(other.order - first.order) < 3 for other in others)
        if is_row or ends_sentence(last.text) or not (following or distance < LEVEL):
            return lines
        self.stacks, self.boxed = wide, self.boxed + others
        for line in (line for line in lines if line not in following):
            is_within = bool(following) and following[0].piece.left < line.piece.left < max(first.right, last.right)
            if is_within and line.piece.is_drawn_after(following[0].piece):
                following = [following[0]._replace(piece=as_one(following[0].piece, line.piece), room=line.room)]
            elif not following or line.piece.left != following[0].piece.left:
                self.boxed.append(line.piece)
        return following

    def _goes_on(self, lines: list[Line], places: list[list[Stack]], distance: float) -> bool:
        """`places` has the stacks that each line lies under."""
        under = [(line, stacks[0]) for line, stacks in zip(lines, places, strict=True) if stacks]
        if not self.stacks or any(len(stacks) > 1 for stacks in places):
            return False
        if not under:
            return distance < LEVEL or (distance < 1.1 and len(self.stacks[0]) > 1)
        if len(self.stacks) == 1:
            return len(under) == 1 and runs_on(self.stacks[0], under[0][0], distance)
        first, is_in_first = lines[0].piece.text, under[0][1] is self.stacks[0]
        if distance > SPACED or (is_in_first and read_marker(first, 0, len(first))):
            return False
        is_wrapped = any(_is_lower(line) and not _is_lower(stack[0]) for line, stack in under)
        # A first cell that had room for this line's word did not wrap: the row has empty cells.
        (above, *_), line = self.stacks[0][-1], lines[0].piece
        is_full = above.right + line.first_word_width + 2 * line.height > self.stacks[1][0].piece.left
        return distance < LEVEL or not is_in_first or is_wrapped or (is_full and len(lines) < len(self.stacks))

    def close(self) -> None:
        if len(self.stacks) == 1:
            self.columns, gap = [], "\n\n"
            for line in (line for line in self.stacks[0] if line.piece.text):
                self.text.write(gap, line.piece.text, line.page)
                gap = gap_after(line)
        elif self.stacks:
            for words in row_paragraphs(self._cells()):
                self.text.write("\n\n", words, self.stacks[0][0].page)
        self.text.asides += filter(None, [text_of(self.boxed)])
        self.stacks, self.boxed = [], []
        if self.text.parts and self.text.parts[-1].endswith("."):
            self.text.write_asides()

    def _cells(self) -> list[str]:
        """An empty cell keeps the others in their columns."""
        cells = ["".join(line.piece.text + gap_after(line) for line in stack).strip() for stack in self.stacks]
        spans = [(stack[0].piece.left, max(line.piece.right for line in stack)) for stack in self.stacks]
        places = [_nearest(span, self.columns) for span in spans] if len(spans) < len(self.columns) else []
        if len(set(places)) < len(cells):
            self.columns = spans
            return cells
        placed = dict(zip(places, cells, strict=True))
        return [placed.get(column, "") for column in range(max(placed) + 1)]


def _nearest(span: tuple[float, float], columns: list[tuple[float, float]]) -> int:
    return min(range(len(columns)), key=lambda at: max(columns[at][0] - span[1], span[0] - columns[at][1]))


def _is_lower(line: Line) -> bool:
    return line.piece.text[:1].islower()


def _lies_under(line: Line, stack: Stack) -> bool:
    return any(line.piece.overlaps(above.piece) for above in stack[-3:])


def _goes_on_in_box(piece: Piece, box: Piece) -> bool:
    is_near = piece.overlaps(box) and piece.top - box.bottom < box.height and piece.width < box.width + 6 * box.height
    return is_near and piece.is_drawn_after(box)
