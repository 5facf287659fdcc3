"""One page: its text layer less what is struck out or hidden, with what was typed onto it and what OCR finds."""

from functools import reduce
from typing import Any, NamedTuple

import numpy as np
import pypdfium2

from clauserank.documents.pdf import ocr
from clauserank.documents.pdf.annotations import find_annotations
from clauserank.documents.pdf.characters import TextLayer
from clauserank.documents.pdf.drawings import find_drawings
from clauserank.documents.pdf.grids import upright_rules, with_ruled_rows
from clauserank.documents.pdf.ink import MARGIN, Ink
from clauserank.documents.pdf.pieces import Page, Piece, in_rows, text_of

# A picture over this share of a page may be a scan; a logo is smaller, and has fewer shapes like letters.
_LARGE_PICTURE, _GLYPHS = 0.3, 60
# With this many characters between the margins, a scan has been through OCR already.
_TEXT_LAYER = 400
_MAX_TICKS = 300


class ReadPage(NamedTuple):
    page: Page
    is_ocr: bool
    # It shows text that could not be read.
    is_lost: bool


def read_page(page: pypdfium2.PdfPage, form: Any) -> ReadPage:
    turns_shown = -page.get_rotation() // 90
    page.set_rotation(0)
    layer, drawings, annotations = TextLayer(page), find_drawings(page), find_annotations(page, form)
    pictures = layer.upright(drawings.images)
    is_pictured = (pictures[:, 2:] - pictures[:, :2]).prod(axis=1).sum() > _LARGE_PICTURE * layer.width * layer.height
    in_body = int((np.abs(layer.boxes[:, 3] / layer.height - 0.5) < 0.5 - MARGIN).sum())
    glyphs, ticks = 0, []
    if not (is_pictured and in_body > _TEXT_LAYER):
        ink, (firsts, words) = Ink(page, layer.turns), layer.words()
        layer.hide(firsts, ink.shows(words))
        glyphs = ink.count_glyphs(words)
        squares = layer.upright(drawings.squares[:_MAX_TICKS]).tolist()
        ticks = [Piece("☒" if ink.is_marked(square) else "☐", *square) for square in squares]
    rules = layer.upright(drawings.lines)
    layer.strike(np.vstack([rules, layer.upright(annotations.lines)]))
    typed = [Piece(text, *layer.upright([box])[0].tolist()) for text, box in annotations.texts]
    # A line is parted where something was put into it.
    middles = [[(put.left + put.right) / 2, put.top, (put.left + put.right) / 2, put.bottom] for put in typed + ticks]
    pieces, asides = layer.pieces(np.vstack([upright_rules(rules), *middles]))

    is_scan = glyphs >= _GLYPHS or (is_pictured and not in_body)
    height, recognised = layer.height, list[Piece]()
    if is_scan and ocr.is_installed():
        recognised, turns = ocr.recognise_page(page, layer.turns if in_body else turns_shown)
        if recognised and turns != layer.turns:
            pieces, asides, height = [], [*asides, text_of(pieces)], page.get_size()[1 - turns % 2]
        # OCR reads the text layer too. Of a whole line, the layer is more exact; a few typed words are in OCR's line.
        recognised = [line for line in recognised if sum(_shared(piece, line) for piece in pieces) < 0.7 * line.width]
        pieces = [piece for piece in pieces if not any(_covers(line, piece) for line in recognised)] + recognised
    is_lost = is_scan and not recognised and (glyphs >= _GLYPHS or not ocr.is_installed())

    for tick in ticks:
        # A field may lie on its drawn box, and a box may be drawn twice.
        if not any(_covers(other, tick) or _covers(tick, other) for other in typed) and _labels(pieces, tick):
            typed.append(tick)
    pieces, watermarks = _without_watermarks(reduce(_with_typed, typed, pieces))
    rows = in_rows(with_ruled_rows(pieces, rules))
    return ReadPage(Page(rows, height, asides + watermarks), bool(recognised), is_lost)


def _shared(piece: Piece, other: Piece) -> float:
    """The width over which they lie on one another."""
    is_level = piece.top < other.middle < piece.bottom
    return max(0, min(piece.right, other.right) - max(piece.left, other.left)) * is_level


def _covers(piece: Piece, other: Piece) -> bool:
    return _shared(piece, other) > 0.5 * min(piece.width, other.width)


def _labels(pieces: list[Piece], tick: Piece) -> bool:
    """Whether words follow a square closely, in its line."""
    return any(
        tick.top < piece.middle < tick.bottom and -1 < piece.left - tick.right < 3 * tick.width for piece in pieces
    )


def _with_typed(pieces: list[Piece], typed: Piece) -> list[Piece]:
    """The words join the line that they were typed into, in place of its blank."""
    beside = [piece for piece in pieces if typed.top < piece.middle < typed.bottom]
    line = min(beside, key=lambda piece: abs(piece.middle - min(typed.middle, typed.top + 9)), default=None)
    typed = typed._replace(top=line.top, bottom=line.bottom) if line else typed._replace(bottom=typed.top + 12)
    blanks = [
        piece for piece in beside if piece.overlaps(typed) and not piece.text.strip("_ ") and _covers(piece, typed)
    ]
    if blanks:
        typed = typed._replace(left=blanks[0].left, right=blanks[0].right)
    return [*(piece for piece in pieces if piece not in blanks), typed]


def _without_watermarks(pieces: list[Piece]) -> tuple[list[Piece], list[str]]:
    """Large letters that lie across other text."""
    usual = np.median([piece.height for piece in pieces]) if pieces else 0
    large = [piece for piece in pieces if piece.height > 2.5 * usual][:20]
    marks = [mark for mark in large if any(piece is not mark and _covers(mark, piece) for piece in pieces)]
    return [piece for piece in pieces if piece not in marks], [mark.text for mark in marks]
