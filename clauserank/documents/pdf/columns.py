"""Pages that are set in columns."""

from collections import Counter
from itertools import groupby
from statistics import median

from clauserank.documents.pdf.pieces import Row, in_rows, text_of

# Of the text's width: no column is narrower.
_NARROWEST = 0.2


def in_reading_order(rows: list[Row], width: float = 0) -> list[list[Row]]:
    """Runs of rows, each read from top to bottom. A table stays one run, as its cells do not hold running text."""
    pieces = [piece for row in rows for piece in row]
    if not pieces:
        return []
    left, right = min(piece.left for piece in pieces), max(piece.right for piece in pieces)
    width = width or right - left
    starts = Counter(piece.left // 3 * 3 for piece in pieces if left + 0.22 * width < piece.left < right - 0.2 * width)
    # A column's edge is its leftmost start: its numbers may hang.
    for gutter in sorted(start - 1 for start, _ in starts.most_common(4)):
        runs = [list(run) for _, run in groupby(rows, lambda row: any(p.left < gutter < p.right for p in row))]  # noqa: B023
        sides = [_columns(run, gutter, width) for run in runs]
        if any(sides):
            parts = (part for run, columns in zip(runs, sides, strict=True) for part in columns or [run])
            return [flow for part in parts for flow in in_reading_order(part, width)]
    return [rows]


def _columns(rows: list[Row], gutter: float, width: float) -> list[list[Row]]:
    """The two sides, if each is a column."""
    pieces = [piece for row in rows for piece in row]
    left, right = in_rows(p for p in pieces if p.right <= gutter), in_rows(p for p in pieces if p.left >= gutter)
    if len(left) < 3 or not right or sum(map(len, left + right)) < len(pieces):
        return []
    is_beside = right[0][0].top < left[-1][0].bottom and left[0][0].top < right[-1][0].bottom
    return [left, right] if is_beside and _is_running_text(left, width) and _is_running_text(right, width) else []


def _is_running_text(rows: list[Row], width: float) -> bool:
    widths = sorted(max(piece.right - piece.left for piece in row) for row in rows)
    texts = [text_of(row) for row in rows]
    going_on = sum(text[:1].islower() or (text.isupper() and text.count(" ") > 3) for text in texts)
    return median(widths[len(widths) // 2 :]) > _NARROWEST * width and going_on >= 0.25 * len(rows)
