"""Which line ends close a paragraph, and which only wrap a sentence or carry it over a page."""

import re
from itertools import pairwise
from typing import NamedTuple

from clauserank.documents.structure.furniture import LINE
from clauserank.documents.structure.markers import BULLET, DECIMAL, after_markers, is_marker, read_marker
from clauserank.documents.structure.omissions import OMITTED
from clauserank.documents.structure.titles import (
    ATTACHMENT,
    SMALL_WORDS,
    attachment,
    defined_term,
    opening_title,
    whole_title,
)

CELL_GAP = re.compile(r"(?<=\S)(?: {4,}| *\t[ \t]*)(?=\S)")
CLOSED = re.compile(r"[.!?:][\"”’')\]]*\Z")
_LISTING = re.compile(r"[;,—](?:\s*(?:and|or|and/or|plus|less))?\Z")
_REFERENCE = re.compile(
    r"(?i:\b(?:sections?|articles?|clauses?|paragraphs?|subsections?|exhibits?|schedules?|"
    r"one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|"
    r"(?:twen|thir|for|fif|six|seven|eigh|nine)ty|hundred)|§)\Z"
)
_COMPANY = re.compile(r"\b(?:Inc|Corp|Co|Ltd|No|Mr|Ms|Dr|St|Bros|U\.S|L\.P|N\.A)\.\Z")
_LOOSE = SMALL_WORDS - {"and", "or", "nor", "not", "to", "etc", "other"}
_BLANK_LINE = re.compile(r"\n[ \t]*\n")


class Block(NamedTuple):
    start: int
    end: int
    is_row: bool


def split_paragraphs(text: str) -> list[Block]:
    """`text` has its omissions blanked. A table's row is a paragraph."""
    lines = list(LINE.finditer(text))
    rows, width = _table_rows(lines), _wrapping_width(lines)
    blocks: list[Block] = []
    for number, line in enumerate(lines):
        if blocks and not rows[number] and _runs_on(blocks[-1], lines[number - 1], line, width):
            blocks[-1] = Block(blocks[-1].start, line.end(), blocks[-1].is_row)
        else:
            blocks.append(Block(*line.span(), rows[number]))
    return blocks


def ends_sentence(line: str) -> bool:
    return bool(CLOSED.search(line[-8:])) and not _COMPANY.search(line[-8:])


def ends_item(line: str) -> bool:
    return bool(_LISTING.search(line[-12:]))


def ends_in_mid_phrase(line: str) -> bool:
    """Whether even a number that follows belongs to the sentence: "in Section 5.2", "thirty (30)"."""
    return line[-16:].rpartition(" ")[2] in _LOOSE or bool(_REFERENCE.search(line[-16:]))


def _table_rows(lines: list[re.Match[str]]) -> list[bool]:
    """Cells stand between bars, or in columns that a neighbouring line has too."""
    aligned = [False, *(("    " in line[0] or "\t" in line[0]) and _has_columns(line[0]) for line in lines), False]
    return [
        " | " in line[0] or line[0][0] == "|" or (aligned[row + 1] and (aligned[row] or aligned[row + 2]))
        for row, line in enumerate(lines)
    ]


def _has_columns(line: str) -> bool:
    marker = read_marker(line, 0, len(line))
    is_figure = marker and marker.kind == DECIMAL and not line[marker.end : marker.end + 1].isalpha()
    cells = CELL_GAP.split(line if is_figure else line[after_markers(line, 0, len(line)) :])
    return len(cells) > 1 and len(line) < 300 and not cells[0].endswith(".") and not _is_prose(line)


def _is_prose(line: str) -> bool:
    """Justified text has wide gaps too."""
    return sum(word.islower() for word in line.split()) > 3 and not re.search(r"\s\s\S*\d\S*\Z", line)


def _wrapping_width(lines: list[re.Match[str]]) -> int:
    """The usual length of a full line; 0 if each paragraph has a line to itself; 1 if lines end anywhere."""
    wrapped = sorted(len(line[0]) for line, following in pairwise(lines) if following[0][0].islower())
    if 15 * len(wrapped) <= len(lines):
        return 0
    usual = wrapped[len(wrapped) // 2]
    return 1 if wrapped[len(wrapped) // 8] < usual / 2 else min(usual, 120)


def _runs_on(block: Block, last: re.Match[str], line: re.Match[str], width: int) -> bool:
    text, gap, ending = line.string, line.string[last.end() : line.start()], last[0][-24:]
    is_spaced = gap != "\n" and bool(_BLANK_LINE.search(gap))
    crosses_page = "\f" in gap or (is_spaced and (OMITTED in gap or gap.count("\n") > 8))
    marker = read_marker(text, *line.span())
    if block.is_row:
        return not (is_spaced or marker or "|" in last[0]) and (line[0][0].islower() or gap.endswith(" " * 8))
    if line[0][0].islower() and not marker:
        # After a list, a paragraph may go on with the sentence that led into it.
        is_apart = (is_spaced or not width) and (ending[-1] in ".:;" or (ending[-1] == "," and not crosses_page))
        return not is_apart or bool(_COMPANY.search(ending))
    if block.end - block.start < 30 and is_marker(text[block.start : block.end]):
        return not (marker and marker.kind == DECIMAL)
    is_closed = ends_sentence(ending)
    is_short = len(last[0]) + len(line[0].partition(" ")[0]) < (0.75 * width or 60)
    is_loose = ending.rpartition(" ")[2] in SMALL_WORDS or bool(_REFERENCE.search(ending))
    is_listing = ends_item(ending)
    if is_loose and not is_listing and (crosses_page or not (is_short and is_spaced and block.end - block.start < 200)):
        return not marker or not (is_spaced or not width) or bool(_REFERENCE.search(ending))
    words = after_markers(text, block.start, block.end)
    is_heading = bool(whole_title(text, words, block.end, words > block.start))
    if marker and (marker.kind != DECIMAL or "1" not in marker.readings or "." in marker.label or is_closed):
        is_apart = is_spaced or not width or marker.kind == BULLET
        return not (is_apart or is_heading or (is_closed and ending[-1] != ":") or (is_short and is_closed))
    is_defined = (is_closed or is_listing) and line[0][0] in '"“' and defined_term(text, *line.span())
    is_attached = attachment(text, *line.span()) if is_spaced else ATTACHMENT.fullmatch(line[0])
    if is_defined or (is_attached and line[0][-1] != "."):
        return False
    if is_spaced and block.end - block.start > 200 and ending[-1].isalpha() and not is_listing:
        # A blank line in the middle of a sentence may be all that is left of a page's end.
        return (crosses_page or text.find(". ", words, block.end) >= 0) and not _is_heading(line, width)
    if crosses_page:
        return not (
            is_closed or is_heading or is_short or (is_listing and ending[-1] != ",") or _is_heading(line, width)
        )
    if is_spaced or not width:
        return False
    if is_closed:
        is_indented = len(gap) - gap.rfind("\n") > 4 + last.start() - text.rfind("\n", 0, last.start()) - 1
        return not (is_short or is_indented or is_heading or _is_heading(line, width))
    # The rest of a title may have been wrapped onto this line.
    return not (is_heading and is_short) or (words > block.start and bool(opening_title(text, *line.span(), False)))


def _is_heading(line: re.Match[str], width: int) -> bool:
    is_short = len(line[0]) < (0.7 * width or 60)
    return is_short and line[0][-1] != "." and bool(whole_title(line.string, *line.span(), False))
