"""A table as paragraphs: a row each, with a bar between its cells."""

import re
from collections.abc import Iterator, Sequence

from clauserank.documents.structure.markers import after_markers, is_marker

# A cell's paragraphs; None where the cell to the left reaches over this column.
Cell = list[str] | None
LONG_CELL = 300
# Of a table's columns, and of the rows that one cell spans.
MAX_SPAN = 64
# Typesetters give these a cell of their own, to align the figures.
_SIGN = re.compile(r"[$€£(%)]+")
_SIGN_APART = re.compile(r"(?<![^\s|])([$€£(]) (?:\|[ |]*)?(?=[\d(])|(?<=\d)(?:[ |]*\|)? ([%)]+)(?![^\s|])")


def table_paragraphs(rows: Sequence[Sequence[Cell]]) -> Iterator[str]:
    """A table that only lays text out, with a number or a heading beside each paragraph, gives plain paragraphs."""
    rows = [row for row in rows if any(row)]
    columns = _columns(rows)
    for row in rows:
        filled = [cell for cell in row if cell]
        if all(len(cell) == 1 and is_number_of(cell[0], filled[-1][0]) for cell in filled[:-1]):
            yield " ".join(cell[0] for cell in filled)
            yield from filled[-1][1:]
        elif any(len(cell) > 1 and sum(map(len, cell)) > LONG_CELL for cell in filled):
            yield from (paragraph for cell in filled for paragraph in cell)
        else:
            spanned = (
                row[columns[at] : columns[at + 1] if at + 1 < len(columns) else None] for at in range(len(columns))
            )
            yield from row_paragraphs([" ".join(text for cell in cells for text in cell or []) for cells in spanned])


def repeated(above: Sequence[Cell]) -> list[str]:
    """A label that reaches over several rows is said in each. Running text is said once."""
    return [text for cell in above for text in cell or [] if sum(map(len, cell or [])) < LONG_CELL // 3]


def _columns(rows: Sequence[Sequence[Cell]]) -> list[int]:
    """Where each column starts. One that is always empty, or that only shifts a cell under its head, is none."""
    worded = [[bool(cell) and not _SIGN.fullmatch("".join(cell or [])) for cell in row] for row in rows]
    starts, taken = [0], set[int]()
    for column in range(min(MAX_SPAN, max(map(len, rows), default=0))):
        holders = {number for number, row in enumerate(worded) if row[column : column + 1] == [True]}
        is_spanned = any(list(row[column : column + 1]) == [None] for row in rows)
        if taken and holders and (holders & taken or not is_spanned):
            starts.append(column)
            taken = set()
        taken |= holders
    return starts


def is_number_of(cell: str, beside: str) -> bool:
    """Whether a cell numbers the paragraph beside it, and is no figure in a row of figures."""
    return is_marker(cell) and (not cell[:1].isdigit() or bool(re.search(r"[^\W\d_]{2}", beside)))


def row_paragraphs(cells: Sequence[str]) -> list[str]:
    """One; or two, for a heading that stands beside its clause. An empty cell keeps the others under their heads."""
    # A line end stays after a hyphen, which may or may not be the word's.
    cells = [re.sub(r"\s+(?<!\w-\n)", " ", cell).strip() for cell in cells]
    if len(cells) > 1 and cells[0] and is_number_of(cells[0], cells[1]) and not cells[0].isdigit():
        cells[:2] = [f"{cells[0]} {cells[1]}"]
    if len(filled := list(filter(None, cells))) == 2 and filled[1].count(" ") > 8:
        is_numbered = any(after_markers(cell, 0, len(cell)) and "." in cell[:5] for cell in filled)
        if len(filled[1]) > LONG_CELL or (is_numbered and not filled[0].endswith(":")):
            return filled
    return [_SIGN_APART.sub(r"\1\2", " | ".join(cells)).strip(" ")] if len(filled) > 1 else filled
