"""A table as paragraphs: a row each, with a bar between its cells."""

import re
from collections.abc import Iterator, Sequence

from clauserank.documents.structure.markers import is_marker

# A row's cells, each as its paragraphs.
Row = Sequence[Sequence[str]]
LONG_CELL = 300
# Typesetters give these a cell of their own, to align the figures.
_SIGN_APART = re.compile(r"(?<![^\s|])([$€£(]) \|[ |]*(?=[\d(])|(?<=\d)[ |]*\| ([%)]+)(?![^\s|])")


def table_paragraphs(rows: Sequence[Row]) -> Iterator[str]:
    """A table that only lays text out, with a number beside each paragraph, gives plain paragraphs."""
    rows = [row for row in rows if any(row)]
    is_regular = len({len(row) for row in rows}) == 1
    used = {column for row in rows for column, cell in enumerate(row) if cell}
    for row in rows:
        filled = [cell for cell in row if cell]
        if all(len(cell) == 1 and is_number_of(cell[0], filled[-1][0]) for cell in filled[:-1]):
            yield " ".join(cell[0] for cell in filled)
            yield from filled[-1][1:]
        elif any(len(cell) > 1 and sum(map(len, cell)) > LONG_CELL for cell in filled):
            yield from (paragraph for cell in filled for paragraph in cell)
        else:
            # An empty cell keeps the others under their heads.
            cells = [row[column] for column in sorted(used)] if is_regular else filled
            yield join_cells([" ".join(cell) for cell in cells])


def is_number_of(cell: str, beside: str) -> bool:
    """Whether a cell numbers the paragraph beside it, and is no figure in a row of figures."""
    return is_marker(cell) and (not cell[:1].isdigit() or bool(re.search(r"[^\W\d_]{2}", beside)))


def join_cells(cells: Sequence[str]) -> str:
    if len(cells) > 1 and cells[0] and is_number_of(*cells[:2]) and not cells[0].isdigit():
        cells = [f"{cells[0]} {cells[1]}", *cells[2:]]
    return _SIGN_APART.sub(r"\1\2", " | ".join(" ".join(cell.split()) for cell in cells)).strip(" ")
