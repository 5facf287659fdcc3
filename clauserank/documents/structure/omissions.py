"""What a reader's eye skips: page furniture, marks of formatting, and the hyphens of broken words."""

import re
from collections.abc import Iterable, Sequence

from clauserank.documents.structure.furniture import find_furniture
from clauserank.documents.structure.hyphens import find_broken_words

Span = tuple[int, int]

# Stands for an omitted character, so that offsets hold. Python counts it as white space.
OMITTED = "\x1f"
_SPACES = re.compile("[\xa0\u2000-\u200a\u202f\u3000]")
_INVISIBLE = re.compile("[\xad\u200b-\u200f\u2060-\u2064\ufeff]+")
# Markdown's. Asterisks that stand alone are a redaction.
_MARKDOWN = re.compile(
    r"^\#{1,6}(?= )|~~[^~\n]{1,2000}~~|<!--[^<>]{0,2000}-->"
    r"|(?<![*\[])(?P<open>\*\*|\[(?=[^\[\]\n]{1,200}\]\((?:http|/|\#|mailto)))(?=[\w“\"(])"
    r"[^*\[\]\n]{1,400}(?P<close>\*\*(?!\*)|\]\([^()\s]{1,400}\))",
    re.MULTILINE,
)


def find_omissions(text: str) -> list[Span]:
    """In order, and without overlaps."""
    spans = [match.span() for match in _INVISIBLE.finditer(text)]
    if any(mark in text for mark in ("**", "# ", "](", "~~", "<!--")):
        for match in _MARKDOWN.finditer(text):
            spans += [match.span("open"), match.span("close")] if match["open"] else [match.span()]
    spans = _merged([*spans, *find_furniture(blanked(text, _merged(spans)))])
    return _merged([*spans, *find_broken_words(blanked(text, spans))])


def blanked(text: str, omissions: Iterable[Sequence[int]]) -> str:
    """The text at its own length, with the omissions blanked and every kind of space made a plain one."""
    pieces, last = [], 0
    for start, end in omissions:
        pieces += [text[last:start], OMITTED * (end - start)]
        last = end
    return _SPACES.sub(" ", "".join([*pieces, text[last:]]))


def readable(blanked_text: str) -> str:
    return " ".join(blanked_text.replace(OMITTED, "").split())


def _merged(spans: Iterable[Span]) -> list[Span]:
    merged: list[Span] = []
    for start, end in sorted(spans):
        if merged and start <= merged[-1][1]:
            merged[-1] = merged[-1][0], max(end, merged[-1][1])
        else:
            merged.append((start, end))
    return merged
