"""A page's text layer: from its characters and their boxes to pieces of lines."""

import ctypes
import re
from collections import deque
from collections.abc import Sequence
from itertools import repeat
from typing import Any

import numpy as np
import pypdfium2
import pypdfium2.raw as pdfium

from clauserank.documents.numerals import superscript
from clauserank.documents.pdf.drawings import THIN, Box
from clauserank.documents.pdf.pieces import Piece, turned
from clauserank.documents.text import LIGATURES

# The bullets and boxes of Symbol and Wingdings, and PDFium's marks for a hyphen at a line's end.
_SYMBOLS = {"\uf0b7": "•", "\uf0a7": "•", "\uf0fe": "☒", "\uf0a8": "☐", "\x02": "-", "\ufffe": "-", "\xad": "-"}
_SPELLING = str.maketrans(_SYMBOLS) | LIGATURES
# Calibri's ft is a letter of names too.
_INSIDE_WORDS = re.compile(r"(?<=[a-z])Ō")
_WHITE_SPACE = [*map(ord, " \t\r\n\xa0\u2002\u2003\u200b")]
# In heights of a line: a gap that parts words, and one that parts pieces.
_SPACE, _APART = 0.1, 0.9
# In quarter turns. A crooked scan is within it; a watermark is not.
_TILT = 0.12
_MIN_HEIGHT = 1.5
# Of the size of the type.
_ASCENT, _DESCENT = 0.9, 0.22


class TextLayer:
    """The characters other than white space, in the order in which they were drawn. The page must not be rotated."""

    def __init__(self, page: pypdfium2.PdfPage) -> None:
        layer = page.get_textpage()
        handle, count = layer.raw, layer.count_chars()
        codes = _codes(layer)
        is_space = np.isin(codes, _WHITE_SPACE)
        is_unknown = ~is_space & ~_is_decoded(codes)
        # A few unknown symbols show as such. Many are a font that cannot be read, whose words are only ink.
        codes[is_unknown] = 0xFFFD
        indexes = np.flatnonzero(~is_space & ~(is_unknown & (is_unknown.sum() > 0.05 * count)))
        # PDFium guesses at spaces too, and puts some before a hyphen that was drawn by itself.
        guessed = [index for index in np.flatnonzero(is_space).tolist() if pdfium.FPDFText_IsGenerated(handle, index)]
        boxes, quarters = _geometry(handle, indexes.tolist())
        layer.close()

        self._origin, self._size = page.get_bbox()[::3], page.get_size()
        self.codes, self._follows_space = codes[indexes], np.roll(is_space, 1)[indexes]
        self._is_guess = np.isin(indexes - 1, guessed)
        # -1 for a diagonal.
        self._turns = np.where(np.abs(quarters - quarters.round()) < _TILT, quarters.round() % 4, -1).astype(int)
        self.turns = int(np.bincount(self._turns[self._turns >= 0], minlength=1).argmax())
        self.width, self.height = self._size[:: -1 if self.turns % 2 else 1]
        self.boxes = self.upright(boxes)
        left, top, right, bottom = self.boxes.T
        self._is_there = (right > 0) & (bottom > 0) & (left < self.width) & (top < self.height)
        self._is_there &= np.maximum(bottom - top, right - left) > _MIN_HEIGHT
        self.is_shown = self._is_there.copy()

    def upright(self, boxes: np.ndarray | Sequence[Box]) -> np.ndarray:
        """Boxes of the page's own space, on the page as it is read."""
        left, bottom, right, top = np.asarray(boxes, float).reshape(-1, 4).T
        x, y = self._origin
        return turned(np.column_stack([left - x, y - top, right - x, y - bottom]), self.turns, *self._size)

    def words(self) -> tuple[np.ndarray, np.ndarray]:
        """Each word's first character, and its box."""
        is_new_line = np.abs(np.diff(self.boxes[:, 3], prepend=np.inf)) > 3
        firsts = np.flatnonzero(self._follows_space | is_new_line | (self._turns != self.turns))
        corners = np.minimum.reduceat(self.boxes[:, :2], firsts), np.maximum.reduceat(self.boxes[:, 2:], firsts)
        return firsts, np.hstack(corners)

    def hide(self, firsts: np.ndarray, is_seen: np.ndarray) -> None:
        """Leave out the words that are not seen. Punctuation is too small to tell by."""
        is_letter = np.char.isalnum(self.codes.view("U1"))
        is_hidden = ~is_seen & np.logical_or.reduceat(is_letter, firsts)
        self.is_shown &= ~np.repeat(is_hidden, np.diff(firsts, append=len(self.codes)))

    def strike(self, lines: np.ndarray) -> None:
        """Leave out what a line runs through. An underline lies lower, and a table's rule runs on past the words."""
        left, top, right, bottom = self.boxes.T
        across, high, low = (left + right) / 2, top + 0.3 * (bottom - top), top + 0.7 * (bottom - top)
        for start, above, end, below in lines[lines[:, 3] - lines[:, 1] < THIN].tolist():
            y = (above + below) / 2
            struck = np.flatnonzero((high < y) & (y < low) & (start < across) & (across < end))
            struck = struck[(self._turns[struck] == self.turns) & (bottom - top < 30)[struck]]
            if len(struck) and right[struck].max() - left[struck].min() > 0.7 * (end - start) - 36:
                self.is_shown[struck] = False

    def pieces(self, rules: np.ndarray) -> tuple[list[Piece], list[str]]:
        """The pieces that stand upright, none of them across a rule; and the text that runs another way."""
        left, top, right, bottom = self.boxes.T
        gaps = np.flatnonzero(left[1:] - right[:-1] > 0.2 * (bottom - top)[1:])
        is_between = (right[gaps, None] < rules[:, 2]) & (rules[:, 0] < left[gaps + 1, None])
        is_beside = (rules[:, 1] < bottom[gaps, None] - 2) & (top[gaps, None] + 2 < rules[:, 3])
        follows_rule = np.isin(np.arange(len(left)), 1 + gaps[(is_between & is_beside).any(axis=1)])
        by_turns = {turns: np.flatnonzero((self._turns == turns) & self._is_there) for turns in range(4)}
        found = {
            turns: self._pieces(rows, turns - self.turns, follows_rule[rows])
            for turns, rows in by_turns.items()
            if len(rows)
        }
        upright = found.pop(self.turns, [])
        return upright, [" ".join(piece.text for piece in pieces) for pieces in found.values()]

    def _pieces(self, rows: np.ndarray, turns: int, follows_rule: np.ndarray) -> list[Piece]:
        codes, (left, top, right, bottom) = self.codes[rows], turned(self.boxes[rows], turns, self.width, self.height).T
        height, gap = bottom - top, np.append(0, left[1:] - right[:-1])
        size = np.maximum(height, np.roll(height, 1))
        is_blank = codes == ord("_")
        starts = (gap > _APART * size) & ~_is_justified(codes, gap, size)
        starts |= follows_rule | (np.diff(left, prepend=np.inf) < -0.5 * size)
        starts |= np.abs(np.diff(top + bottom, prepend=0)) / 2 > 0.7 * size
        # A blank to fill in is a piece of its own.
        starts |= (is_blank != np.roll(is_blank, 1)) & (is_blank & np.roll(is_blank, -1) | np.roll(is_blank, 2))
        firsts = np.flatnonzero(starts)
        lengths = np.diff(firsts, append=len(rows))
        # Spaced-out letters have a gap too: the one that is usual in their piece.
        by_piece = (gap * ~starts)[np.lexsort((gap * ~starts, np.cumsum(starts)))]
        is_gap = gap > _SPACE * size + np.repeat(by_piece[firsts + lengths // 2].clip(0) * (lengths > 4), lengths)
        is_spaced = is_gap | (self._follows_space[rows] & ~self._is_guess[rows])
        line_top, line_bottom = (np.add.reduceat(side, firsts) / lengths for side in (top, bottom))
        is_raised = height < 0.85 * np.repeat(line_bottom - line_top, lengths)
        is_raised &= bottom < np.repeat(line_bottom, lengths) - 0.25 * height
        codes[is_raised] = [ord(superscript(chr(code))) for code in codes[is_raised].tolist()]

        # Each character has room before it for a break or a space; 0 is left out.
        spelled = np.column_stack([np.where(starts, ord("\n"), is_spaced * ord(" ")), codes * self.is_shown[rows]])
        text = spelled[spelled > 0].astype("<u4").tobytes().decode("utf-32-le", errors="ignore")
        texts = _INSIDE_WORDS.sub("ft", text.translate(_SPELLING)).split("\n")[1:]
        boxes = np.column_stack([left[firsts], line_top, np.maximum.reduceat(right, firsts), line_bottom]).tolist()
        placed = enumerate(zip(texts, boxes, strict=True))
        return [Piece._make([" ".join(words.split()), *box, order]) for order, (words, box) in placed]


def _codes(layer: pypdfium2.PdfTextPage) -> np.ndarray:
    """Asking for all at once is quicker, but leaves some kinds of character out."""
    count, text = layer.count_chars(), layer.get_text_range()
    if len(text) == count:
        return np.frombuffer(text.encode("utf-32-le"), np.uint32).copy()
    return np.array([pdfium.FPDFText_GetUnicode(layer.raw, index) for index in range(count)], np.uint32)


def _geometry(handle: Any, indexes: list[int]) -> tuple[np.ndarray, np.ndarray]:
    """Each character's box, and the quarter turns to the right that it is set at."""
    rectangles = (pdfium.FS_RECTF * len(indexes))()
    deque(map(pdfium.FPDFText_GetLooseCharBox, repeat(handle), indexes, rectangles), 0)
    boxes = np.frombuffer(rectangles, np.float32).reshape(-1, 4)[:, [0, 3, 2, 1]]
    # The address of the text object that draws each character.
    owners = np.frombuffer(b"".join(map(pdfium.FPDFText_GetTextObject, repeat(handle), indexes)), np.intp)
    firsts = np.flatnonzero(np.diff(owners, prepend=-1))
    runs, matrix, x, y = [], pdfium.FS_MATRIX(), ctypes.c_double(), ctypes.c_double()
    for index in (indexes[first] for first in firsts.tolist()):
        pdfium.FPDFText_GetMatrix(handle, index, matrix)
        pdfium.FPDFText_GetCharOrigin(handle, index, x, y)
        size = pdfium.FPDFText_GetFontSize(handle, index)
        runs.append((x.value, y.value, matrix.a * size, matrix.b * size, matrix.c * size, matrix.d * size))
    origin, along, up = np.split(
        np.repeat(np.reshape(runs, (-1, 6)), np.diff(firsts, append=len(indexes)), axis=0), 3, axis=1
    )
    # Fonts misstate their heights, so across its line a box goes by the baseline and the size, if that is credible.
    rows, axis = np.arange(len(indexes)), (np.abs(along[:, 0]) > np.abs(along[:, 1])).astype(int)
    sides = np.sort(origin[rows, axis, None] + up[rows, axis, None] * [-_DESCENT, _ASCENT], axis=1)
    ratio = (boxes[rows, axis + 2] - boxes[rows, axis]) / np.maximum(sides[:, 1] - sides[:, 0], 1e-6)
    tallest = np.repeat(np.maximum.reduceat(ratio, firsts), np.diff(firsts, append=len(indexes)))
    rows = rows[(tallest < 6) & (sides[:, 1] - sides[:, 0] < 150)]
    boxes[rows, axis[rows]], boxes[rows, axis[rows] + 2] = sides[rows].T
    return boxes, np.arctan2(-along[:, 1], along[:, 0]) / (np.pi / 2)


def _is_justified(codes: np.ndarray, gap: np.ndarray, size: np.ndarray) -> np.ndarray:
    """Justification may set words far apart. Unlike the cells of a table, they are all equally far."""
    words = np.flatnonzero(np.abs(gap) > 2 * _SPACE * size)
    is_equal = np.abs(np.diff(gap[words])) < 0.03 * gap[words][1:]
    is_lower = np.char.islower(codes[words].view("U1"))
    is_equal &= is_lower[1:] | is_lower[:-1] | (gap < 2.5 * size)[words][1:]
    is_letter, is_justified = np.char.isalpha(codes.view("U1")), np.zeros(len(gap), bool)
    is_justified[words[1:][is_equal]] = is_justified[words[:-1][is_equal]] = True
    return is_justified & (gap < 8 * size) & (is_letter | np.roll(is_letter, 1))


def _is_decoded(codes: np.ndarray) -> np.ndarray:
    """A font without a map to Unicode gives control and private characters."""
    is_private = (codes >= 0xD800) & (codes <= 0xF8FF)
    return ((codes > 32) & ~is_private & (codes != 0xFFFD) & (codes < 0x110000)) | np.isin(codes, [*map(ord, _SYMBOLS)])
