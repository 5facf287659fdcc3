"""Pages that are set in columns."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from statistics import median

from clauserank.documents.pdf.pieces import Page, Row, in_rows, text_of

# Of the text's width: no column is narrower.
_NARROWEST = 0.2


def text_width(pages: Sequence[Page]) -> float:
    """That of a full page."""
    widths = [max(row[-1].right for row in rows) - min(row[0].left for row in rows) for rows, *_ in pages if rows]
    return max(1, sorted(widths or [1])[len(widths) * 3 // 4])


def in_reading_order(rows: list[Row], width: float) -> list[list[Row]]:
    """Runs of rows, each read from top to bottom. A table stays one run, as its cells do not hold running text."""
    pieces = [piece for row in rows for piece in row]
    if not pieces:
        return []
    left = min(piece.left for piece in pieces)
    starts = Counter(
        piece.left // 3 * 3 for piece in pieces if _NARROWEST < (piece.left - left) / width < 1 - _NARROWEST
    )
    # Of gutters as long, the first: a column's numbers may hang.
    splits = [_split(rows, start - 1, width) for start in sorted(dict(starts.most_common(4)))]
    length, parts = max(splits, key=lambda split: split[0], default=(0, []))
    return [flow for part in parts for flow in in_reading_order(part, width)] if length else [rows]


def _split(rows: list[Row], gutter: float, width: float) -> tuple[int, list[list[Row]]]:
    """How many rows the gutter parts into columns, and all the rows in runs."""
    length, parts = 0, list[list[Row]]()
    for _, group in groupby(rows, lambda row: any(piece.left < gutter < piece.right for piece in row)):
        columns = _columns(run := list(group), gutter, width)
        length, parts = length + len(run) * bool(columns), parts + (columns or [run])
    return length, parts


def _columns(rows: list[Row], gutter: float, width: float) -> list[list[Row]]:
    """The two sides, if each is a column."""
    pieces = [piece for row in rows for piece in row]
    left, right = in_rows(p for p in pieces if p.right <= gutter), in_rows(p for p in pieces if p.left >= gutter)
    if len(left) < 3 or not right or sum(map(len, left + right)) < len(pieces):
        return []
    is_beside = right[0][0].top < left[-1][0].bottom and left[0][0].top < right[-1][0].bottom
    # The last column may hold only signatures. Then it shows by being drawn after the first.
    is_last = 0 <= max(row[-1].order for row in left) < min(row[0].order for row in right)
    is_column = _is_running_text(right, width) or (is_last and gutter - min(p.left for p in pieces) < 0.6 * width)
    return [left, right] if is_beside and is_column and _is_running_text(left, width) else []


def _is_running_text(rows: list[Row], width: float) -> bool:
    widths = sorted(max(piece.width for piece in row) for row in rows)
    texts = [text_of(row) for row in rows]
    going_on = sum(text[:1].islower() or (text.isupper() and text.count(" ") > 3) for text in texts)
    return median(widths[len(widths) // 2 :]) > _NARROWEST * width and going_on >= 0.25 * len(rows)
