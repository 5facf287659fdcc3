"""Whether a line of a page goes on with the paragraph above it."""

import re
from typing import NamedTuple

from clauserank.documents.pdf.pieces import Piece
from clauserank.documents.structure.markers import BULLET, Marker, read_marker
from clauserank.documents.structure.paragraphs import ends_in_mid_phrase, ends_item, ends_sentence
from clauserank.documents.structure.titles import ATTACHMENT, is_title

# Of the usual distance between lines: a greater one parts paragraphs, and a lesser one is the same line.
SPACED, LEVEL = 1.22, 0.7


class Line(NamedTuple):
    piece: Piece
    page: int
    # How much of its column's width lies before it, and after it.
    indent: float
    room: float


# The lines of one paragraph, or of one cell.
Stack = list[Line]


def is_wide(stack: Stack) -> bool:
    """Running text, and no cell."""
    return stack[0].piece.width > 1.5 * (stack[0].indent + stack[0].room) and len(stack[0].piece.text) > 20


def gap_after(line: Line) -> str:
    """A hyphen keeps its line end, until the whole text can tell whether it is the word's."""
    return "\n" if line.piece.text.endswith("-") and line.piece.text[-2:-1] not in " -" else " "


def runs_on(stack: Stack, line: Line, distance: float | None) -> bool:
    """Whether a line of running text goes on with the paragraph. `distance` is None in a new column."""
    text, last = line.piece.text, stack[-1].piece
    if " | " in text or " | " in last.text:
        return False
    ending = next((earlier.piece.text for earlier in reversed(stack[-50:]) if earlier.piece.text), "")
    marker, is_ended, is_full = read_marker(text, 0, len(text)), ends_sentence(ending), _is_full(stack, line)
    is_spaced = distance is not None and distance > SPACED
    if text[:1] == "§" or (text[:1].islower() and not marker):
        is_apart = is_spaced or (distance is None and not is_full)
        return not (is_apart and (is_ended or ends_item(ending) or (distance or 0) > 3 or len(ending) < 25))
    if is_spaced or not ending or ATTACHMENT.fullmatch(text):
        return not (is_spaced or ending) and is_full
    if ends_in_mid_phrase(ending):
        return True
    is_prose = len(stack) > 1 or (len(ending) > 45 and not is_title(ending.lstrip("0123456789. ")))
    shift = (line.piece.left - last.left) / last.height if len(stack) > 1 and distance is not None else 0
    if marker and (marker.style != "1" or "." in marker.label or is_ended):
        return is_full and is_prose and not is_ended and abs(shift) < 1 and _is_inline(stack, marker, distance is None)
    if not is_ended:
        return is_full or (is_prose and not ends_item(ending) and not is_title(text))
    is_short = line.room > 0.3 * (line.piece.right + line.room - line.piece.left)
    is_heading = is_short and text[-1:] != "." and is_title(text)
    return is_full and shift < 1 and not (is_heading or (distance is None and (text[:1] in '"“' or len(stack) == 1)))


def _is_full(stack: Stack, line: Line) -> bool:
    """Whether the last line had no room for the next word. Its paragraph may be indented on the right."""
    last, word = stack[-1], line.piece.first_word_width
    width = last.piece.width
    indent = min(0.15 * (width + last.room), line.room, *(earlier.room for earlier in stack[-4:-1]))
    return last.room - indent < word + 1.5 * last.piece.height and width > 10 * last.piece.height


def _is_inline(stack: Stack, marker: Marker, opens_column: bool) -> bool:
    """Whether a marker after a full line is one of a list inside the sentence, and only happens to start its line."""
    words = " ".join(line.piece.text for line in stack[:1] + stack[1:][-40:])
    places = (0, *(match.start() for match in re.finditer(r"(?<= )\(\w{1,5}\) ", words)))
    earlier = filter(None, (read_marker(words, place, len(words)) for place in places))
    before = [other for other in earlier if marker.follows(other)]
    if before or marker.kind == BULLET:
        return before[-1].start > 0 if before else marker.style.isascii() and not read_marker(words, 0, len(words))
    return not (opens_column and (ends_item(words) or words.endswith(":"))) or stack[-1].room < 1
