"""Cutting a contract into the sentences and clauses that search ranks."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from clauserank.documents.structure.draft import CONTENTS, HEADING, LINES, ROW, Paragraph
from clauserank.documents.structure.omissions import Span, blanked, find_omissions, readable
from clauserank.documents.structure.outline import parse_outline
from clauserank.documents.structure.sentences import MIN_CHARACTERS, SentenceSplitter
from clauserank.documents.structure.titles import DEFINES, DEFINITION

MAX_CHARACTERS = 900

_VISIBLE = re.compile(r"\S")
_WORD = re.compile(r"[^\W_]")
# Where to cut a long sentence, best first.
_CUTS = [re.compile(cut) for cut in (r";\s+", r"[,:]\s+(?:(?:and|or)\s+)?(?=\(\w{1,4}\)|provided)", r",\s+", r"\s+")]


class Clause(NamedTuple):
    start: int
    end: int
    # The index of the paragraph that it starts in.
    paragraph: int
    heading: str


class Structure(NamedTuple):
    omissions: list[Span]
    # The text with those blanked.
    text: str
    paragraphs: list[Paragraph]
    clauses: list[Clause]


def find_structure(text: str) -> Structure:
    """Every letter and digit lies in exactly one clause, except in headings, the table of contents and omissions."""
    text = blanked(text, omissions := find_omissions(text))
    paragraphs, sentences = parse_outline(text), SentenceSplitter(text)
    # A document of titles alone can still be searched.
    left_out = (HEADING, CONTENTS) if any(item.kind not in (HEADING, CONTENTS) for item in paragraphs) else ()
    clauses: list[Clause] = []
    for index, (start, end, kind, _, heading, _, _) in enumerate(paragraphs):
        if kind in left_out or not _WORD.search(text, start, end):
            continue
        if clauses and _are_lines(paragraphs[index - 1], paragraphs[index], clauses[-1]):
            clauses[-1] = clauses[-1]._replace(end=end)
            continue
        for sentence in [(start, end)] if kind in (ROW, LINES) else sentences.split(start, end):
            if defined := DEFINITION.search(text, sentence[0], min(sentence[1], sentence[0] + 200)):
                heading = DEFINES + readable(defined[1])
            clauses += (Clause(*piece, index, heading) for piece in _short_pieces(text, *sentence))
    return Structure(omissions, text, paragraphs, clauses)


def _are_lines(above: Paragraph, line: Paragraph, clause: Clause) -> bool:
    """The lines of an address or a cover are one clause."""
    is_alike = above.kind == line.kind == LINES and above.provision == line.provision
    return is_alike and clause.end == above.end and line.end - clause.start <= MAX_CHARACTERS


def _short_pieces(text: str, start: int, end: int) -> Iterator[Span]:
    end = start + len(text[start:end].rstrip())
    while end - start > MAX_CHARACTERS:
        low, high = start + MAX_CHARACTERS // 4, min(start + MAX_CHARACTERS, end - MIN_CHARACTERS)
        best_cuts = (cuts[-1].end() for pattern in _CUTS if (cuts := list(pattern.finditer(text, low, high))))
        cut = next(best_cuts, high)
        yield start, start + len(text[start:cut].rstrip())
        start = next(_VISIBLE.finditer(text, cut, end)).start()
    yield start, end
