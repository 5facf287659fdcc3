"""Finding the table of contents."""

import re
from collections.abc import Iterator
from itertools import groupby, islice, pairwise

from clauserank.documents.structure.markers import after_markers, read_marker
from clauserank.documents.structure.paragraphs import Block
from clauserank.documents.structure.titles import ATTACHMENT, whole_title

_HEADING = re.compile(r"\b(?i:(?:table\s+of\s+)?contents|index)\b")
_PAGE = re.compile(
    r"(?:\.\s?\.\s?\. *|(?<=[^\W\d_])[.)\]]?\s[\s|]{0,200}|^)\d{1,3}(?=[ \t]*$|\s+(?:\d+\.|[A-Z]))", re.MULTILINE
)
_LEADER = re.compile(r"\.\s?\.\s?\.\s*\d{1,3}\b")
_STATEMENT = re.compile(
    r"\s(?:shall|will|is|are|means?|agrees?|hereby|may|must|has|have|was)\s+[a-z]|[$€£%]|:\s*[^\sA-Z]"
)
_LETTERS = re.compile(r"[^\W\d_]+")
_MIN_ENTRIES = 4
# Of characters: without leaders, the contents lie within so many.
_FRONT = 30_000
# Each check reads the contract, so only so many are made, of so many titles each.
_MAX_CHECKS, _TITLES_CHECKED = 20, 12


def with_contents_apart(text: str, blocks: list[Block]) -> Iterator[Block]:
    """Where line ends are lost, the entries may share a paragraph with the cover, or with the preamble."""
    for block in blocks:
        start, end, is_row = block
        pages = list(_PAGE.finditer(text, start, end)) if start < _FRONT and end - start > 300 else []
        close = [pair for pair in pairwise(pages) if pair[1].start() - pair[0].end() < 200]
        if len(close) < (_MIN_ENTRIES if _go_up(pages) else 5 * _MIN_ENTRIES):
            yield block
            continue
        heading = _HEADING.search(text, start, close[0][0].start())
        for first, last in pairwise([start, heading.start() if heading else start, close[-1][1].end(), end]):
            if words := text[first:last].strip():
                first = text.index(words[0], first)
                yield Block(first, first + len(words), is_row)


def _go_up(pages: list[re.Match[str]]) -> bool:
    numbers = [int(re.findall(r"\d+", page[0])[-1]) for page in pages]
    return sum(a <= b for a, b in pairwise(numbers)) > 0.75 * (len(numbers) - 1)


def find_contents(text: str, blocks: list[Block]) -> Iterator[range]:
    """Runs of paragraphs that state nothing, and whose titles come again later."""
    lowered = ""
    for rows in islice(_likely_runs(text, blocks), _MAX_CHECKS):
        lowered = lowered or text.lower()
        titles = [title for row in rows for title in _titles(text, blocks[row])]
        titles = titles[:: 1 + len(titles) // _TITLES_CHECKED]
        later = blocks[rows[-1]].end
        if sum(bool(re.compile(title).search(lowered, later)) for title in titles) > 0.6 * len(titles):
            # A number on the cover may have looked like an entry.
            heads = (
                row for row in range(max(0, rows[0] - 4), rows[len(rows) // 4] + 1) if _is_heading(text, blocks[row])
            )
            yield range(next(heads, rows[0]), rows[-1] + 1)


def _is_heading(text: str, block: Block) -> bool:
    return block.end - block.start < 200 and bool(_HEADING.match(text, block.start)) and not _states(text, block)


def _likely_runs(text: str, blocks: list[Block]) -> Iterator[list[int]]:
    """The entries of each run that starts at the first section, has pages that go up, or has leaders to them."""
    for states, run in groupby(range(len(blocks)), lambda row: _states(text, blocks[row])):
        entries = {} if states else _entries(text, blocks, list(run))
        if sum(max(1, pages) for pages in entries.values()) < _MIN_ENTRIES:
            continue
        rows = list(entries)
        markers = filter(None, (read_marker(text, *blocks[row][:2]) for row in rows))
        is_first = next((marker.numbers[0] <= 1 for marker in markers), True)
        is_paged = sum(entries.values()) >= _MIN_ENTRIES or len(rows) > 2 * _MIN_ENTRIES
        span = blocks[rows[0]].start, blocks[rows[-1]].end
        is_long = sum(entries.values()) > 2 * _MIN_ENTRIES and _go_up(list(_PAGE.finditer(text, *span)))
        if len(_LEADER.findall(text, *span)) >= _MIN_ENTRIES or (
            span[0] < _FRONT and (is_long or (is_first and is_paged))
        ):
            yield rows


def _states(text: str, block: Block) -> bool:
    """An entry's title may have a verb too."""
    start, end, _ = block
    if not _STATEMENT.search(text, start, end):
        return False
    if end - start > 200 or "$" in text[start:end]:
        entries = _PAGE.split(text[start:end])
        return max(map(len, entries)) > 200 or 80 * len(entries) < end - start or "$" in text[start:end]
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
            yield r"[\W\d]{1,30}".join(words)
