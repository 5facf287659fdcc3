"""Tables that are ruled. Their lines tell the cells, however the words are aligned in them."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from clauserank.documents.pdf.pieces import Piece, in_rows, text_of
from clauserank.documents.tables import LONG_CELL, MAX_SPAN, row_paragraphs

# Lines this close are one.
_NEAR = 3
_MAX_RULES = 5000


def upright_rules(lines: np.ndarray) -> np.ndarray:
    return lines[(lines[:, 3] - lines[:, 1] > 2 * _NEAR) & (len(lines) <= _MAX_RULES)]


def with_ruled_rows(pieces: list[Piece], lines: np.ndarray) -> list[Piece]:
    """Each row of a ruled table as one piece, with bars between its cells."""
    level = lines[lines[:, 2] - lines[:, 0] > 2 * _NEAR]
    for top, bottom, xs in _tables(upright_rules(lines)):
        rules = level[(level[:, 1] > top - _NEAR) & (level[:, 3] < bottom + _NEAR)]
        ys = _distinct(rules[(rules[:, 2] > xs[0]) & (rules[:, 0] < xs[-1]), 1])
        if len(ys) > 2 and 2 < len(xs) <= MAX_SPAN:
            pieces = _in_grid(pieces, rules, xs, ys)
    return pieces


def _distinct(places: np.ndarray) -> list[float]:
    ordered = np.sort(places)
    return ordered[np.diff(ordered, prepend=-np.inf) > _NEAR].tolist()


def _tables(upright: np.ndarray) -> Iterator[tuple[float, float, list[float]]]:
    """The top, the bottom and the columns' edges of each run of upright lines."""
    upright = upright[np.argsort(upright[:, 1])]
    starts = np.flatnonzero(upright[1:, 1] > np.maximum.accumulate(upright[:, 3])[:-1] + _NEAR) + 1
    for run in filter(len, np.split(upright, starts)):
        yield run[0, 1], run[:, 3].max(), _distinct(run[:, 0])


def _in_grid(pieces: list[Piece], rules: np.ndarray, xs: list[float], ys: list[float]) -> list[Piece]:
    # For each column and row, the row in which its cell begins: a cell may reach over several.
    firsts = []
    for left, right in pairwise(xs):
        crossing = rules[(rules[:, 0] < (left + right) / 2) & ((left + right) / 2 < rules[:, 2]), 1]
        is_ruled = (np.abs(crossing - np.array(ys)[:, None]) <= _NEAR).any(axis=1)
        firsts.append(np.maximum.accumulate(np.arange(len(ys)) * is_ruled).tolist())
    cells = defaultdict(list)
    for piece in pieces:
        column, row = bisect_right(xs, piece.left + _NEAR) - 1, bisect_right(ys, piece.middle) - 1
        if 0 <= column < len(firsts) and 0 <= row < len(ys) - 1:
            cells[column, firsts[column][row]].append(piece)
    rows, used = [], set()
    for row, top in enumerate(ys[:-1]):
        own = [cells.get((column, first[row]), []) for column, first in enumerate(firsts)]
        lines = [[text_of(line) for line in in_rows(cell)] for cell in own]
        texts = row_paragraphs(["\n".join(cell) for cell in lines])
        # Long cells hold paragraphs, and columns of figures are rows that have no lines between them.
        figures = sum(len(cell) > 1 and all(any(map(str.isdigit, line)) for line in cell) for cell in lines)
        if len(texts) == 1 and " | " in texts[0] and len(texts[0]) < 2 * LONG_CELL and figures < 2:
            height = min(piece.height for cell in own for piece in cell)
            rows.append(Piece(texts[0], xs[0], top + 1, xs[-1], top + 1 + height))
            used |= {piece for cell in own for piece in cell}
    return [*(piece for piece in pieces if piece not in used), *rows]
