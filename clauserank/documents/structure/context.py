"""The whole clause around a piece of evidence, as readable text."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from clauserank.documents.structure.citations import lies_in
from clauserank.documents.structure.draft import CONTENTS, HEADING, LINES, ROW, TAIL, Paragraph
from clauserank.documents.structure.omissions import Span, readable
from clauserank.documents.structure.paragraphs import CELL_GAP

# Of characters. A longer clause is cut to what lies nearest to the evidence.
MAX_CONTEXT = 4000
_MAX_LEAD_IN = 700
# More paragraphs of the same provision are added only while the whole is shorter than this.
_SHORT = 1500
# Of paragraphs.
_REACH = 300
_CUT = "…"
_SENTENCE_START = re.compile(r"(?<=[a-z)][.;])\s+(?=[A-Z(])")


class Context(NamedTuple):
    text: str
    # Where the evidence lies in it.
    evidence: Span


def find_context(text: str, paragraphs: Sequence[Paragraph], index: int, evidence: Span, cited: str = "") -> Context:
    """`text` has its omissions blanked. With `cited`, the context takes in all of that section."""
    own = list(takewhile(lambda row: paragraphs[row].start < evidence[1], range(index, len(paragraphs))))
    shown = {row: paragraphs[row][:2] for row in own}
    shown[index] = _around(text, shown[index], evidence, MAX_CONTEXT * 3 // 4)
    for row in _leads(paragraphs, index):
        start, end = paragraphs[row][:2]
        shown[row] = _around(text, (start, end), (end, end), _MAX_LEAD_IN)
    is_cut = False
    for rows, limit in _more(text, paragraphs, own, cited):
        for row in (row for row in rows if row not in shown):
            start, end = paragraphs[row][:2]
            room = limit - sum(last - first for first, last in shown.values())
            if end - start > room:
                if limit == MAX_CONTEXT and row == max(shown) + 1 and room > _MAX_LEAD_IN:
                    shown[row] = _around(text, (start, end), (start, start), room)
                is_cut |= limit == MAX_CONTEXT and row not in shown
                break
            shown[row] = start, end
    lines = [_line(text, paragraphs[row], shown[row], evidence) for row in sorted(shown)]
    marked = "\n".join([*filter(None, lines), *[_CUT] * is_cut])
    start, end = marked.index("\x02"), marked.index("\x03") - 1
    return Context(marked.replace("\x02", "").replace("\x03", ""), (start, end))


def _leads(paragraphs: Sequence[Paragraph], index: int) -> Iterator[int]:
    for _ in range(12):
        if (index := paragraphs[index].lead) < 0:
            return
        yield index


def _list_under(paragraphs: Sequence[Paragraph], lead: int, first: int) -> Iterator[int]:
    """The paragraphs from `first` on that the lead-in leads into, at any depth."""
    rows = range(first, min(len(paragraphs), first + _REACH))
    return takewhile(lambda row: lead in _leads(paragraphs, row), rows)


def _more(text: str, paragraphs: Sequence[Paragraph], own: list[int], cited: str) -> Iterator[tuple[list[int], int]]:
    """Further paragraphs, the most needed first, each run with the length up to which it is added."""
    index, last = own[0], own[-1]
    paragraph, after = paragraphs[index], range(last + 1, min(len(paragraphs), last + _REACH))
    for lead in _leads(paragraphs, index):
        rest = list(_list_under(paragraphs, lead, last + 1))
        yield [row for row in rest if paragraphs[row].kind == TAIL and paragraphs[row].lead == lead], MAX_CONTEXT
    if text[paragraphs[last].end - 1] == ":":
        yield [row for row in after[:1] if paragraphs[row].kind != CONTENTS], MAX_CONTEXT
    yield list(_list_under(paragraphs, last, last + 1)), MAX_CONTEXT
    before = range(index - 1, max(-1, index - _REACH), -1)
    if paragraph.kind == TAIL:
        yield list(takewhile(lambda row: row > paragraph.lead, before)), MAX_CONTEXT
    if cited:
        for rows in (before, after):
            yield list(takewhile(lambda row: lies_in(paragraphs[row].section, cited), rows)), MAX_CONTEXT
    elif paragraph.section or paragraph.kind == LINES:
        for rows in (before, after):
            yield list(takewhile(lambda row: _is_same_provision(paragraphs[row], paragraph), rows)), _SHORT


def _is_same_provision(other: Paragraph, paragraph: Paragraph) -> bool:
    is_alike = bool(paragraph.section) or other.kind in (LINES, HEADING)
    return other.provision == paragraph.provision and other.kind != CONTENTS and is_alike


def _around(text: str, paragraph: Span, kept: Span, length: int) -> Span:
    """As much of the paragraph as fits around what is kept, cut between sentences where there are any."""
    start, end = paragraph
    if end - start <= length:
        return paragraph
    first = max(start, min((kept[0] + kept[1] - length) // 2, end - length))
    last = min(end, first + length)
    if first > start:
        gap = _SENTENCE_START.search(text, first, kept[0] + 1) or re.compile(r"\s+").search(text, first, kept[0])
        first = gap.end() if gap else first
    if last < end:
        gaps = [gap.start() for gap in _SENTENCE_START.finditer(text, kept[1], last)]
        last = gaps[-1] if gaps else max(kept[1], text.rfind(" ", kept[1], last), first + 1)
    return first, last


def _line(text: str, paragraph: Paragraph, span: Span, evidence: Span) -> str:
    """With a control character at each end of the evidence."""
    start, end = span
    words = text[start:end].replace("\x02", " ").replace("\x03", " ")
    if start < evidence[1] <= end:
        words = f"{words[: evidence[1] - start]}\x03{words[evidence[1] - start :]}"
    if start <= evidence[0] < end:
        words = f"{words[: evidence[0] - start]}\x02{words[evidence[0] - start :]}"
    if paragraph.kind == ROW and "|" not in words:
        words = CELL_GAP.sub(" | ", words)
    return f"{_CUT * (start > paragraph.start)} {readable(words)} {_CUT * (end < paragraph.end)}".strip()
