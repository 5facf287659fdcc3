"""Page furniture in plain text: page numbers and marks, running heads and feet, rules and stamps."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise, takewhile
from statistics import median

from clauserank.documents.structure.markers import is_marker

LINE = re.compile(r"\S(?:[^\n\f]*\S)?")
PAGE_NUMBER = re.compile(
    r"(?:(?i:page|pg\.?) +)?(?:[-–—] *)?(?:[A-Z]-)?(?P<number>\d{1,4}|[ivx]{1,5})(?: *[-–—])?(?: +(?i:of) +\d+)?"
)
STAMP = re.compile(
    r"(?i:\w+ (?:envelope|document|transaction) id:? *[\w-]{16,}|doc id: *[0-9a-f]{20,}|(?:file|https?)://\S+ +\d+/\d+"
    r"|(?:[\w'’]+ )?initials?(?: here)?:?[ _/]*_(?: +(?:[\w'’]+ )?initials?:?[ _/]*_)?)"
)
_PAGE_MARK = re.compile(r"(?i:<page)[ \d]*>?[ \d]*|.{0,12}\b(?i:page \d+ of \d+).{0,12}")
_EDGAR_TAGS = re.compile(
    r"(?:</?(?:DOCUMENT|TEXT|TABLE|CAPTION|S|C|FN|SEC-DOCUMENT)>\s*)+|<(?:TYPE|SEQUENCE|FILENAME|DESCRIPTION)>.*"
)
_RULE = re.compile(r"[-=_|:+ \t—]{3,}")
_LEFT_BLANK = re.compile(r"[\[(][^\]]{0,40}(?i:page\b.{0,30}\bblank|signature page (?:to|of) )[^\]]{0,80}[\])]\.?")
_CONTENTS_LINK = re.compile(r"(?i:(?:back to |return to )?(?:table of )?contents)")
_MARK = re.compile("|".join(mark.pattern for mark in (_RULE, _EDGAR_TAGS, _LEFT_BLANK, STAMP)))
_FLAT_PAGE = re.compile(r"-? ?(\d{1,3}) ?-? +(.{80})")
_MAX_LENGTH = 300
# Of lines: a head or a foot lies this near to its page's edge.
_NEAR = 3
# Of characters: numbers that count up closer together than this are a table's.
_MIN_PAGE = 200


def find_furniture(text: str) -> list[tuple[int, int]]:
    lines = list(LINE.finditer(text))
    short = {row: line[0] for row, line in enumerate(lines) if len(line[0]) <= _MAX_LENGTH}
    edges = {row for row, line in short.items() if len(line) < 40 and _PAGE_MARK.fullmatch(line)}
    # A form feed lies between two lines.
    feeds = {row for row in range(1, len(lines)) if "\f" in _gap(lines, row)} if "\f" in text else set()
    edges |= set(_page_numbers(lines, short, edges | feeds | {row - 1 for row in feeds}))
    marks = {row for row, line in short.items() if _MARK.fullmatch(line)}
    taken = edges | marks
    stamps = {row for row in marks if STAMP.fullmatch(short[row])}
    rest = {row: line for row, line in short.items() if row not in taken}
    running = _running_lines(lines, rest, edges | feeds or stamps)
    return sorted([*(lines[row].span() for row in taken | set(running)), *_heads_of_flat_pages(lines)])


def _heads_of_flat_pages(lines: list[re.Match[str]]) -> Iterator[tuple[int, int]]:
    """Some filings give each page as one line, which starts with its number and its running head."""
    pages = [
        match for line in lines if len(line[0]) > _MAX_LENGTH and (match := _FLAT_PAGE.match(line.string, *line.span()))
    ]
    if len(pages) > 2 and sum(int(b[1]) == int(a[1]) + 1 for a, b in pairwise(pages)) > len(pages) / 2:
        head = " ".join(
            words[0] for words in takewhile(_are_equal, zip(*(page[2].split(" ") for page in pages), strict=False))
        )
        if median(len(line[0]) for line in lines if len(line[0]) > _MAX_LENGTH) > 6 * _MAX_LENGTH:
            yield from ((page.start(), page.start(2) + len(head)) for page in pages)


def _are_equal(words: tuple[str, ...]) -> bool:
    return len(set(words)) == 1


def _gap(lines: list[re.Match[str]], row: int) -> str:
    """The white space before a line."""
    return lines[row].string[lines[row - 1].end() : lines[row].start()] if 0 < row < len(lines) else "\n\n"


def _stands_alone(lines: list[re.Match[str]], row: int) -> bool:
    return all(gap.count("\n") > 1 or "\f" in gap for gap in (_gap(lines, row), _gap(lines, row + 1)))


def _page_numbers(lines: list[re.Match[str]], short: dict[int, str], edges: set[int]) -> Iterator[int]:
    """A bare number is a page's only at a page's edge, or a page away from the one before or after it."""
    last: dict[int, int] = {}
    for row, line in short.items():
        if len(line) > 24 or not (match := PAGE_NUMBER.fullmatch(line)):
            continue
        is_dressed = line[0] in "Pp" or (line[0] in "-–—" and line[-1] in "-–—")
        if is_dressed or edges & {row - 1, row, row + 1} or (not line.isdigit() and _stands_alone(lines, row)):
            yield row
        if match["number"].isdigit():
            before = last.get(int(match["number"]) - 1)
            if before is not None and _MIN_PAGE < lines[row].start() - lines[before].start() < 100 * _MIN_PAGE:
                yield from (before, row)
            last[int(match["number"])] = row


def _running_lines(lines: list[re.Match[str]], short: dict[int, str], edges: set[int]) -> Iterator[int]:
    """Lines that recur, but for their digits, at the edges of pages or in the middle of sentences."""
    near = {row + step for row in edges for step in range(-_NEAR, _NEAR + 1)}
    pages = sum(row - 1 not in edges for row in edges)
    alike = defaultdict(list)
    for row, line in short.items():
        if row in near or _stands_alone(lines, row):
            alike[re.sub(r"\d+", "0", line) if "page" in line.lower() else line].append(row)
    counts = Counter(short.values())
    for line, rows in alike.items():
        at_edges = [row for row in rows if row in near]
        if _CONTENTS_LINK.fullmatch(line) and (len(rows) > 2 or not line.isupper()):
            yield from at_edges
        elif len(rows) > 1 and not is_marker(line) and len(line) > 3:
            spread = median(lines[b].start() - lines[a].start() for a, b in pairwise(rows)) > _MIN_PAGE / 2
            cutting = sum(row + 1 < len(lines) and lines[row + 1][0][0].islower() for row in rows)
            is_running = len(at_edges) >= max(min(3, pages), pages / 3, 2, 0.7 * counts[line])
            if spread and line[-1] not in ":;," and not line[0].islower():
                yield from at_edges if is_running else rows if len(rows) > 2 and 2 <= cutting < len(rows) else ()
