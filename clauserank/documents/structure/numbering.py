"""Which of the things that look like section numbers are: those that count up together."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from clauserank.documents.structure.markers import (
    ARTICLE,
    BULLET,
    DECIMAL,
    DIVISION,
    ITEM,
    Marker,
    after_markers,
    read_marker,
)
from clauserank.documents.structure.paragraphs import CLOSED, Block
from clauserank.documents.structure.titles import opening_title, whole_title

# What a chain of numbers gains from a marker at the head of a paragraph, from one inside it, and from a title.
OPENING, INSIDE, TITLED = 1.0, 0.3, 0.3
# What it pays for each number that it skips, for a number that it repeats, and for any other jump.
_SKIP, _REPEAT, _JUMP = 0.4, 0.9, 4.5
# A longer paragraph has lost its line ends, as text copied from a PDF does.
_FLATTENED = 2000

_INSIDE = re.compile(r"\s(?=\d{1,3}\.|\(\w{1,5}\)|[a-zA-Z][.)]\s|(?:ARTICLE|Article|SECTION|Section)\s|[•●▪])")
_LISTED = re.compile(r"(?:[;:—]|[;,]\s*(?:and|or))\Z")
_REFERS = re.compile(r"(?i:\b(?:sections?|articles?|clauses?|paragraphs?|exhibits?|schedules?|nos?|sec|art)\.?|§)\Z")


class Candidate(NamedTuple):
    marker: Marker
    weight: float


def find_candidates(text: str, block: Block) -> Iterator[Candidate]:
    start, end, _ = block
    position = start
    for place in [start, *(match.end() for match in _INSIDE.finditer(text, start, end))]:
        if place < position or not (marker := read_marker(text, place, end)):
            continue
        weight = _weight(text, block, marker)
        while weight and marker:
            yield Candidate(marker, weight)
            position, marker = marker.end, read_marker(text, marker.end, end)
            marker = marker if marker and marker.kind == ITEM else None


def _weight(text: str, block: Block, marker: Marker) -> float:
    """0 for a reference, an amount or a date."""
    words = after_markers(text, marker.start, block.end)
    initial = text[words : min(block.end, words + 1)]
    if marker.style in (DIVISION, ARTICLE, "section") and (initial.islower() or initial in (",", ")")):
        return 0
    if marker.kind == DECIMAL and (
        marker.label == "0" or initial in ("$", "%", "|") or (initial.isdigit() and block.is_row)
    ):
        return 0
    is_plain = marker.kind == DECIMAL and "." not in marker.label
    if marker.start > block.start:
        return 0 if is_plain and marker.style == "1" else _weight_inside(text, block, marker, words)
    if is_plain and marker.style == "1":
        return 0 if block.is_row or initial.islower() else INSIDE + TITLED * _is_titled(text, words, block.end)
    return OPENING + TITLED * _is_titled(text, words, block.end)


def _weight_inside(text: str, block: Block, marker: Marker, words: int) -> float:
    spaced = text[max(block.start, marker.start - 60) : marker.start]
    before = spaced.rstrip()
    if _REFERS.search(before):
        return 0
    opens_line, is_listed = "\n" in spaced[len(before) :], bool(_LISTED.search(before))
    if marker.kind == BULLET or (opens_line and is_listed and marker.kind == ITEM):
        return INSIDE
    if text[words : words + 1].islower() or text[words : words + 1].isdigit():
        return INSIDE * (opens_line and is_listed)
    title = after_markers(text, block.start, block.end)
    if block.start < title and whole_title(text, title, marker.start, True):
        return INSIDE + TITLED
    if marker.kind == ITEM:
        is_flat = block.end - block.start > _FLATTENED
        return INSIDE * (is_flat if is_listed else bool(CLOSED.search(before.rstrip("0123456789 "))))
    if is_listed or CLOSED.search(before):
        return INSIDE + TITLED * _is_titled(text, words, block.end)
    # After a heading or a page number.
    is_apart = opens_line or spaced.endswith("  ") or not before.rpartition(" ")[2].islower()
    return INSIDE * (is_apart and _is_titled(text, words, block.end))


def _is_titled(text: str, start: int, end: int) -> bool:
    return bool(opening_title(text, start, end, True) or whole_title(text, start, end, True))


def choose_sections(candidates: Sequence[Candidate], attachments: list[int], restarts: list[int]) -> dict[int, Marker]:
    """The parts, articles and numbered sections, by where they start. Other markers may still be items of a list.

    Each attachment is numbered in its own way. Within it, the count may start again at each of `restarts`.
    """
    groups = groupby(candidates, lambda item: bisect_right(attachments, item.marker.start))
    return {marker.start: marker for _, group in groups for marker in _sections(list(group), restarts)}


def _sections(candidates: list[Candidate], restarts: list[int]) -> list[Marker]:
    first, last = (bisect_right(restarts, candidates[at].marker.start) for at in (0, -1))
    divisions = _best_chain([item for item in candidates if item.marker.kind == DIVISION], restarts[first:last])
    divisions = divisions if len(divisions) > 1 else []
    restarts = sorted([*restarts[first:last], *(marker.start for marker in divisions)])
    articles = _best_chain(_articles(candidates), restarts)
    decimals = [item for item in candidates if item.marker.kind == DECIMAL]
    dotted = [item for item in decimals if "." in item.marker.label]
    plain = [item for item in decimals if "." not in item.marker.label and item.weight >= OPENING]
    # Where plain numbers start again and again, under articles or under headings, they are lists.
    starts = len({bisect_right(restarts, item.marker.start) for item in plain if item.marker.numbers == (1,)})
    repeats = sum(item.marker.numbers == (1,) for item in plain) - starts
    is_untitled = 3 * sum(item.weight > OPENING for item in plain) < len(plain) > len(dotted)
    is_called = sum(item.marker.style == "section" and item.weight > OPENING for item in plain) > 1
    is_under_articles = len(articles) > 1 and (repeats or len(dotted) > len(articles))
    if is_under_articles or (is_untitled and repeats > 1 and not is_called) or _lie_under_letters(plain, candidates):
        decimals = dotted
    restarts = sorted([*restarts, *(marker.start for marker in articles)])
    sections = _best_chain(list(_without_lists(decimals, restarts)), restarts)
    if 2 * sum("." in marker.label for marker in sections) > len(sections):
        # A misnumbered section is still cited by the number that it shows.
        sections += [marker for marker, weight in dotted if weight > OPENING]
    return [*divisions, *articles, *sections]


def _lie_under_letters(plain: list[Candidate], candidates: list[Candidate]) -> bool:
    """Whether A, B and C count on past the first number, and so stand above it."""
    letters = [marker for marker, weight in candidates if "A." in marker.readings and weight >= OPENING]
    place = bisect_right(letters, plain[0].marker.start, key=lambda marker: marker.start) if plain else 0
    return 0 < place < len(letters) and letters[place].follows(letters[place - 1])


def _without_lists(decimals: list[Candidate], restarts: list[int]) -> Iterator[Candidate]:
    """After a titled section, a 1 without a title opens a list, which lasts while it counts up without titles."""
    titled_part, listed = -1, 0
    for item in decimals:
        part, is_plain = bisect_right(restarts, item.marker.start), "." not in item.marker.label
        if item.weight > OPENING:
            titled_part, listed = part, 0
        elif (
            is_plain
            and part == titled_part
            and item.marker.style != "section"
            and item.marker.numbers[0] in (1, listed + 1)
        ):
            listed = item.marker.numbers[0]
            continue
        yield item


def _articles(candidates: Sequence[Candidate]) -> list[Candidate]:
    """Those that are called so, or else headings such as "IV. Term"."""
    called = [item for item in candidates if item.marker.kind == ARTICLE]
    numerals = [
        Candidate(marker._replace(kind=ARTICLE, readings={ARTICLE: marker.readings["I."]}), weight)
        for marker, weight in candidates
        if "I." in marker.readings and weight > OPENING
    ]
    return numerals if len(called) < 2 and {(1,), (2,)} <= {item.marker.numbers for item in numerals} else called


def _best_chain(candidates: Sequence[Candidate], restarts: Sequence[int]) -> list[Marker]:
    # A chain is its score and its last index. These hold the best that ends in a number, and in it or below it.
    ending: dict[tuple[int, ...], tuple[float, int]] = {}
    under: dict[tuple[int, ...], tuple[float, int]] = {}
    best = before_restart = (0.0, -1)
    previous, part = [], 0
    for index, (marker, weight) in enumerate(candidates):
        if (now := bisect_right(restarts, marker.start)) != part:
            before_restart, part = best, now
        number = marker.numbers
        skipped = [sum(max(0, value - 1) for value in number[depth:]) * _SKIP for depth in range(len(number) + 1)]
        ways = [(best, _JUMP), (before_restart, min(skipped[0], _REPEAT)), (ending.get(number), _REPEAT)]
        last = candidates[best[1]].marker.numbers if best[1] >= 0 else ()
        if weight > OPENING and last < number and len(number) <= len(last) and number[0] < 100:
            # Sections are missing, as in an extract.
            ways.append((best, OPENING))
        for depth, value in enumerate(number):
            ways.append((ending.get(number[:depth]), skipped[depth]))
            for step in range(1, 5):
                ways.append((under.get((*number[:depth], value - step)), (step - 1) * _SKIP + skipped[depth + 1]))
        score, link = max((chain[0] - cost, chain[1]) for chain, cost in ways if chain)
        previous.append(link)
        chain = score + weight, index
        ending[number] = max(chain, ending.get(number, chain))
        for depth in range(1, len(number) + 1):
            under[number[:depth]] = max(chain, under.get(number[:depth], chain))
        best = chain if chain[0] > best[0] else best
    chosen, index = [], best[1]
    while index >= 0:
        chosen.append(candidates[index].marker)
        index = previous[index]
    return chosen[::-1]
