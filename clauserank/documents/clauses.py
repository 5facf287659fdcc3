"""Cutting a contract into sentences and clauses that do not overlap, each with its heading."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

MAX_CHARACTERS = 900
MIN_CHARACTERS = 45

# A blank line, a line end after a full stop, or a gap before a numbered item. Other line ends only wrap the text.
_PARAGRAPH_END = re.compile(
    r"\n(?:[^\S\n]*\n\s*|(?<=[.:;]\n)\s*|[^\S\n]*(?=\d+\.[\d.]*\s+[A-Z]))"
    r"|  (?=(?:ARTICLE [\dIVX]+|(?:Section )?\d{1,2}\.\d{1,2}\.?)\s{1,20}[A-Z])"
)
_VISIBLE = re.compile(r"[^\s\ufeff]")
_PAGE_NUMBER = re.compile(r"(?:Page )?-? ?(?:[A-Z]-)?(\d{1,3}) ?-?(?: of \d+)?")
_SENTENCE_END = re.compile(r"[.!?][\"”’')]*\s+(?=[A-Z“\"(\d•])")
_SHORT_WORDS = r"\b(?:Inc|Corp|Co|Ltd|Nos?|Mrs?|Ms|Dr|St|Sec|Art|Del|vs?)"
_ABBREVIATION = re.compile(rf"(?:{_SHORT_WORDS}|\b[A-Z]|\.[A-Za-z])$")
# Where to cut a long sentence, best first.
_CUTS = [re.compile(cut) for cut in (r";\s+", r"[,:]\s+(?:(?:and|or)\s+)?(?=\(\w{1,4}\)|provided)", r",\s+", r"\s+")]
_NUMBER = r"(?:(?i:section|article|clause)\s+[\dIVX]+[\d.]*|\d{1,2}(?:\.\d+)+\.?|\d{1,2}[.)]|[IVX]+\.|\#+(?: [\d.]+)?)"
_TITLE = r"[A-Z][\w'’/&-]+(?:[,;]?[^\S\n]+(?:[A-Z][\w'’/&-]*|of|and|or|to|for|the|on|in|with|by|upon|not|&)){0,11}"
_HEADING = re.compile(
    rf"(?P<number>{_NUMBER}[\s:-]*|\(\w{{1,3}}\)\s*)?\**(?P<title>{_TITLE})\**(?:[.:]\**(?:\s|$)|[^\S\n]*(?:\n|$))"
)
_DEFINITION = re.compile(
    r"[\"“]([^\"“”]{2,60})[\"”][^.\"“]{0,60}?\b(?:means|shall mean|(?:has|shall have) the meaning)\b"
)
# In sentence case, only a number marks a heading.
_PLAIN_HEADING = re.compile(
    rf"(?P<number>{_NUMBER}[\s:-]+)(?P<title>[A-Z][a-z'’/&-]+(?:,? [\w'’/&-]+){{1,5}})(?:[.:](?:\s|$)|[^\S\n]*(?:\n|$))"
)
_NOT_A_TITLE = re.compile(rf"{_SHORT_WORDS}$|\b(?:shall|will|may|must|is|are|agrees?)\b")
_TOP_LEVEL = re.compile(r"\d{1,2}\.\s+[A-Z]")
_DEFINES = "Definition of "
_NUMBERED = re.compile(rf"{_NUMBER}\s")


class Clause(NamedTuple):
    start: int
    end: int
    paragraph: int
    section: int
    heading: str


def split_clauses(text: str) -> list[Clause]:
    """Every character lies in exactly one clause, except white space and page numbers that stand alone."""
    # Word puts no-break spaces after numbers and inside titles.
    text = text.replace("\xa0", " ")
    clauses: list[Clause] = []
    section, heading, section_heading = 0, "", ""
    for paragraph, (start, end) in enumerate(_without_page_numbers(text, _paragraphs(text))):
        for first, last in _sentences(text, start, end):
            number, title = _title(text, first, last, opens_paragraph=first == start)
            # A defined term heads its definition.
            if defined := _DEFINITION.search(text, first, min(last, first + 200)):
                section, heading = section + 1, f"{_DEFINES}{' '.join(defined[1].split())}"
            elif title and number.startswith("("):
                heading = ": ".join(filter(None, [section_heading, title]))
            elif title or (first == start and _TOP_LEVEL.match(text, first, last)):
                section, heading, section_heading = section + 1, title, title
            elif first == start and (
                _NUMBERED.match(text, first, last) or (heading.startswith(_DEFINES) and text[first].isupper())
            ):
                # An untitled 7.2, and the paragraph after a definition, fall back to the section's heading.
                section, heading = section + 1, section_heading
            clauses.append(Clause(first, last, paragraph, section, heading))
    return clauses


def _title(text: str, start: int, end: int, opens_paragraph: bool) -> tuple[str, str]:
    """The number and the title that open a sentence; empty if it has no title."""
    match = _HEADING.match(text, start, end) or (_PLAIN_HEADING.match(text, start, end) if opens_paragraph else None)
    if not match or not (match["number"] or opens_paragraph) or _NOT_A_TITLE.search(match["title"]):
        return "", ""
    return match["number"] or "", match["title"]


def _paragraphs(text: str) -> list[tuple[int, int]]:
    edges = [0, *(match.end() for match in _PARAGRAPH_END.finditer(text)), len(text)]
    spans = (_trimmed(text, start, end) for start, end in pairwise(edges))
    return [(start, end) for start, end in spans if start < end]


def _without_page_numbers(text: str, spans: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """A bare number is a page's only next to the one before or after it: alone, it may be a table's cell."""
    numbers = [match for span in spans if (match := _PAGE_NUMBER.fullmatch(text, *span))]
    pages = {match.span() for match in numbers if not match[0].isdigit()}
    pages |= {match.span() for pair in pairwise(numbers) if int(pair[1][1]) == int(pair[0][1]) + 1 for match in pair}
    return [span for span in spans if span not in pages]


def _sentences(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    first = start
    for stop in _SENTENCE_END.finditer(text, start, end):
        long_enough = stop.start() - first >= MIN_CHARACTERS
        if long_enough and not _ABBREVIATION.search(text, stop.start() - 6, stop.start()):
            yield from _short_pieces(text, first, stop.end())
            first = stop.end()
    yield from _short_pieces(text, first, end)


def _short_pieces(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    start, end = _trimmed(text, start, end)
    while end - start > MAX_CHARACTERS:
        low, high = start + MAX_CHARACTERS // 4, min(start + MAX_CHARACTERS, end - MIN_CHARACTERS)
        best_cuts = (cuts[-1].end() for pattern in _CUTS if (cuts := list(pattern.finditer(text, low, high))))
        cut = next(best_cuts, high)
        yield _trimmed(text, start, cut)
        start = next(_VISIBLE.finditer(text, cut, end)).start()
    if start < end:
        yield start, end


def _trimmed(text: str, start: int, end: int) -> tuple[int, int]:
    piece = text[start:end].replace("\ufeff", " ")
    return start + len(piece) - len(piece.lstrip()), start + len(piece.rstrip())
