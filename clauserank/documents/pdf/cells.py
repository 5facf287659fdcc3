"""Which gaps in a row part the cells of a table."""

from clauserank.documents.pdf.pieces import Piece, Row
from clauserank.documents.tables import is_number_of

# In heights of a line: a gap that parts cells, unless text in the next line runs through it; and one that always does.
_CELL_GAP, _WIDE_GAP = 1.2, 4


def find_cells(rows: list[Row], index: int) -> Row:
    """The row's pieces, joined where they are parted only by justification, a blank or a hanging number."""
    row, height = rows[index], rows[index][0].height
    neighbours = rows[max(0, index - 1) : index] + rows[index + 1 : index + 2]
    near = [other[0] for other in neighbours if len(other) == 1 and abs(other[0].middle - row[0].middle) < 1.7 * height]
    cells = row[:1]
    for piece in row[1:]:
        last, gap = cells[-1], (piece.left - cells[-1].right) / height
        bridges = [other for other in near if other.left < last.right - height and piece.left + height < other.right]
        is_bridged = any(gap < _WIDE_GAP or abs(other.right - row[-1].right) < 0.5 for other in bridges)
        is_number = (
            len(cells) == 1 and is_number_of(last.text, piece.text) and (len(row) == 2 or not last.text.isdigit())
        )
        is_headed = len(row) == 2 and last.text.endswith(".") and piece.text.count(" ") > 3
        is_close = gap < _CELL_GAP or is_bridged or is_headed
        if is_number or gap < _CELL_GAP / 3 or (is_close and piece.is_drawn_after(last)):
            cells[-1] = as_one(last, piece)
        else:
            cells.append(piece)
    return cells


def as_one(last: Piece, piece: Piece) -> Piece:
    space = "" if piece.text[:1] in ",.;:)" and not piece.text[1:2].isdigit() else " "
    text = f"{last.text}{space}{piece.text}".strip()
    return last._replace(text=text, right=max(last.right, piece.right), order=piece.order)
