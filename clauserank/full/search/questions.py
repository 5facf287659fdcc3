"""Telling the words that name a contract from the words that ask something of it."""

import hashlib
import re
from typing import NamedTuple

from clauserank.full.search.terms import words

_KIND = r"(?:agreement|contract|nda|msa|sow|policy|lease|licen[cs]e|amendment|deed|terms|deal|merger)s?"
_ASKS = re.compile(
    r"\W*(?:who\w*|what|when|where|which|why|how|is|are|was|were|do|does|did|can|could|may|must|shall|should|will|would"
    r"|has|have|if|suppose|after|once|before)\b",
    re.IGNORECASE,
)
_POINTS = re.compile(
    r"\W*(?:consider|regarding|concerning|about|re|see|take|look(?:ing)? at|according to|as for)\b", re.IGNORECASE
)
_HAS_KIND = re.compile(rf"\b{_KIND}\b", re.IGNORECASE)
_HAS_NAME = re.compile(r"\s[\"“(]?[A-Z\d]")
_NAME = r"[\"“]?(?!I\b)[A-Z\d][\w&.'’/-]*[\"”]?(?:,? (?:& )?[A-Z\d][\w&.'’/-]*[\"”]?){0,7}"
_PARTIES = rf"(?: (?:between|with|among) {_NAME}(?: and {_NAME})?)"
# "… the Acme supply agreement …", "… our contract with Acme …"
_INLINE = re.compile(
    rf"(?:\b(?:[Ii]n|[Uu]nder|of|from|for) )?\b(?:[Tt]he|[Oo]ur|[Mm]y) "
    rf"(?:{_NAME}(?: [a-z-]+){{0,2}}? (?i:{_KIND})\b{_PARTIES}?|(?:[\w-]+ ){{0,2}}(?i:{_KIND}){_PARTIES})"
)


class Question(NamedTuple):
    ask: str
    # The words that may name a contract; empty if there are none.
    reference: str


def separate(text: str) -> Question:
    text = " ".join(text.split())
    if not _ASKS.match(text):
        # An opening that names a contract ends at the last semicolon, or else at a mark before a question word.
        marks = [mark.end() for mark in re.finditer(r"[:,.—–] ", text) if _ASKS.match(text, mark.end())]
        end = text.rfind("; ") + 2 if "; " in text else marks[0] if marks else text.find(": ") + 2
        opening, ask = text[:end], text[end:]
        pointed = "; " in text and _POINTS.match(opening)
        if end > 1 and words(ask) and (pointed or (_HAS_KIND.search(opening) and _HAS_NAME.search(opening))):
            return Question(ask, _POINTS.sub("", opening, count=1) if _POINTS.match(opening) else opening)
    if named := _INLINE.search(text):
        return Question(f"{text[: named.start()]}this contract{text[named.end() :]}", named[0])
    return Question(text, "")


def topic_key(ask: str) -> str:
    """Questions that ask the same thing in the same words share a key, whichever contract they name."""
    return "k" + hashlib.sha256(" ".join(words(ask)).encode()).hexdigest()[:12]
