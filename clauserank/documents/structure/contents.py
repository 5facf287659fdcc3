"""Finding the table of contents."""

import re
from collections.abc import Iterator
from itertools import groupby, islice

from clauserank.documents.structure.markers import after_markers, read_marker
from clauserank.documents.structure.paragraphs import Block
from clauserank.documents.structure.titles import ATTACHMENT, whole_title

_HEADING = re.compile(r"(?i:(?:table\s+of\s+)?contents|index)\b")
_PAGE = re.compile(
    r"(?:\.\s?\.\s?\. *|(?<=[^\W\d_])[.)\]]?\s[\s|]{0,200}|^)\d{1,3}(?=[ \t]*$|\s+(?:\d+\.|[A-Z]))", re.MULTILINE
)
_LEADER = re.compile(r"\.\s?\.\s?\.\s*\d{1,3}\b")
_STATEMENT = re.compile(
    r"\s(?:shall|will|is|are|means?|agrees?|hereby|may|must|has|have|was)\s+[a-z]|[$€£%]|:\s*[^\sA-Z]"
)
_LETTERS = re.compile(r"[^\W\d_]+")
_MIN_ENTRIES = 4
# Each check reads the contract, so only so many are made, of so many titles each.
_MAX_CHECKS, _TITLES_CHECKED = 20, 12


def find_contents(text: str, blocks: list[Block]) -> Iterator[range]:
    """Runs of paragraphs that state nothing, and whose titles come again later."""
    lowered = ""
    for rows in islice(_likely_runs(text, blocks), _MAX_CHECKS):
        lowered = lowered or text.lower()
        titles = [title for row in rows for title in _titles(text, blocks[row])]
        titles = titles[:: 1 + len(titles) // _TITLES_CHECKED]
        later = blocks[rows[-1]].end
        if sum(bool(re.compile(title).search(lowered, later)) for title in titles) > 0.6 * len(titles):
            heads = (row for row in range(max(0, rows[0] - 4), rows[0]) if _is_heading(text, blocks[row]))
            yield range(next(heads, rows[0]), rows[-1] + 1)


def _is_heading(text: str, block: Block) -> bool:
    return block.end - block.start < 200 and bool(_HEADING.match(text, block.start)) and not _states(text, block)


def _likely_runs(text: str, blocks: list[Block]) -> Iterator[list[int]]:
    """The entries of each run that starts at the first section, or has leaders to its pages."""
    for states, run in groupby(range(len(blocks)), lambda row: _states(text, blocks[row])):
        entries = {} if states else _entries(text, blocks, list(run))
        if sum(max(1, pages) for pages in entries.values()) < _MIN_ENTRIES:
            continue
        rows = list(entries)
        markers = filter(None, (read_marker(text, *blocks[row][:2]) for row in rows))
        is_first = next((marker.numbers[0] <= 1 for marker in markers), True)
        is_paged = sum(entries.values()) >= _MIN_ENTRIES or len(rows) > 2 * _MIN_ENTRIES
        leaders = _LEADER.findall(text, blocks[rows[0]].start, blocks[rows[-1]].end)
        if len(leaders) >= _MIN_ENTRIES or (is_first and is_paged and blocks[rows[0]].start < 30_000):
            yield rows


def _states(text: str, block: Block) -> bool:
    """An entry's title may have a verb too."""
    start, end, _ = block
    if not _STATEMENT.search(text, start, end):
        return False
    if end - start > 200 or "$" in text[start:end]:
        return True
    return not (_LEADER.search(text, start, end) or whole_title(text, after_markers(text, start, end), end, False))


def _entries(text: str, blocks: list[Block], run: list[int]) -> dict[int, int]:
    """The paragraphs that hold entries, with how many pages each names. They end where the numbering starts again."""
    entries: dict[int, int] = {}
    opening = None
    for row in run:
        start, end, _ = blocks[row]
        marker = read_marker(text, start, end)
        pages = len(_PAGE.findall(text, marker.end if marker else start, end))
        if marker and marker.label and text[marker.end : marker.end + 3].lstrip("| ")[:1].isalpha():
            if not pages and opening == (marker.kind, marker.label):
                break
            opening, entries[row] = opening or (marker.kind, marker.label), pages
        elif pages or (entries and ATTACHMENT.match(text, start, end)):
            entries[row] = pages
    return entries


def _titles(text: str, block: Block) -> Iterator[str]:
    """A pattern for the last words of each entry."""
    for entry in _PAGE.split(text[after_markers(text, block.start, block.end) : block.end]):
        if words := _LETTERS.findall(entry.lower())[-3:]:
            yield r"\W{1,20}".join(words)
