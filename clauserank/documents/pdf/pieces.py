"""Words in their place on a page. Distances are in points, from the top left."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np


class Piece(NamedTuple):
    """Words that stand close together in one line. Struck-out words leave their room, and no text."""

    text: str
    left: float
    top: float
    right: float
    bottom: float
    # In which the page draws its pieces; -1 for one that it does not draw as text.
    order: int = -1

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def middle(self) -> float:
        return (self.top + self.bottom) / 2

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def first_word_width(self) -> float:
        """With its space, if all letters were equally wide."""
        return self.width * (len(self.text.partition(" ")[0]) + 1) / max(1, len(self.text))

    def is_drawn_after(self, other: "Piece") -> bool:
        """Straight after, as the words of one line are, and unlike those of a box beside it."""
        return min(self.order, other.order) < 0 or self.order == other.order + 1

    def overlaps(self, other: "Piece") -> bool:
        """Across the page."""
        return self.left < other.right and other.left < self.right


# From left to right.
Row = list[Piece]


class Page(NamedTuple):
    rows: list[Row]
    height: float
    # Text that is no part of the flow: stamps along the edge, footnotes, and boxes in the margin.
    asides: list[str]


def in_rows(pieces: Iterable[Piece]) -> list[Row]:
    rows: list[Row] = []
    for piece in sorted(pieces, key=lambda piece: piece.middle):
        if rows and piece.middle - rows[-1][0].middle < 0.5 * min(piece.height, rows[-1][0].height):
            rows[-1].append(piece)
        else:
            rows.append([piece])
    return [sorted(row, key=lambda piece: piece.left) for row in rows]


def text_of(row: Iterable[Piece]) -> str:
    return " ".join(piece.text for piece in row if piece.text)


def turned(boxes: np.ndarray, turns: int, width: float, height: float) -> np.ndarray:
    """Boxes on a page of this size, after the page has been given quarter turns to the left."""
    for _ in range(turns % 4):
        left, top, right, bottom = boxes.T
        boxes, width, height = np.column_stack([top, width - right, bottom, width - left]), height, width
    return boxes
