"""Telling the words that name a contract from the words that ask something of it."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from clauserank.ranking.terms import words

_KIND = r"(?i:agreement|contract|nda|msa|sow|lease)\b"
_ASKS = re.compile(
    r"\W*(?:who\w*|what|when|where|which|why|how|is|are|was|were|do|does|did|can|could|may|must|shall|should|will|would"
    r"|has|have|if|suppose|after|once|before)\b",
    re.IGNORECASE,
)
_POINTS = re.compile(r"\W*(?:consider|see|take|look at|according to)\b", re.IGNORECASE)
_WORD = rf"(?!{_KIND}|(?:I|The|This|Our|My|In|Under|For|Re|Regarding)\b)[A-Z][\w&.'’/-]*"
_NAME = rf"[\"“]?\b{_WORD}[\"”]?(?:,? (?:[&/] )?{_WORD}[\"”]?){{0,7}}"
_FILLER = r"(?:(?!(?:an?|the|this|that|our|any|of|in|to|under)\b)[\w-]+ ){0,2}"
_PARTIES = rf"(?: (?:between|with|among) {_NAME}(?: and {_NAME})?)"
# "Acme supply agreement", "contract with Acme"
_TITLE = re.compile(rf"{_NAME} {_FILLER}{_KIND}{_PARTIES}?|{_KIND}{_PARTIES}")
_INLINE = re.compile(rf"\b(?:[Tt]he|[Oo]ur|[Mm]y) (?:{_NAME} {_FILLER}{_KIND}{_PARTIES}?|{_FILLER}{_KIND}{_PARTIES})")


class Question(NamedTuple):
    ask: str
    # The words that name a contract; empty if there are none.
    reference: str


def separate(text: str, titles: Iterable[str] | None = None) -> Question:
    """`titles` holds the lower-cased file name and opening of each contract that the question might mean.

    "Consider …;" always names a contract. Other forms do only if one of the titles has the name: "the Non-Compete
    agreement" may as well be what the question is about.
    """
    text = " ".join(text.split())
    if (pointer := _POINTS.match(text)) and (end := _end_of_opening(text, ";")):
        return Question(text[end:], text[pointer.end() : end])
    question = _guess(text)
    return question if titles is None or is_known(question.reference, titles) else Question(text, "")


def unknown_name(text: str, titles: Iterable[str]) -> str:
    """The words that seem to name a contract, if none of the titles has that name."""
    reference = separate(text).reference
    return "" if is_known(reference, titles) else reference.strip(" ,:;")


def is_known(reference: str, titles: Iterable[str]) -> bool:
    names = [re.sub(r"['’]s$|\W+$", "", name).lower() for name in re.findall(rf"\b{_WORD}", reference)]
    # The plain test first: a pattern is too slow for thousands of titles.
    likely = ((name, title) for title in titles for name in names if name in title)
    return not names or any(re.search(rf"(?<![a-z]){re.escape(name)}", title) for name, title in likely)


def _guess(text: str) -> Question:
    if not _ASKS.match(text) and (end := _end_of_opening(text, ";:,.—–")) and _TITLE.search(text, 0, end):
        return Question(text[end:], text[:end])
    if named := _INLINE.search(text):
        return Question(f"{text[: named.start()]}this contract{text[named.end() :]}", named[0])
    return Question(text, "")


def _end_of_opening(text: str, marks: str) -> int:
    """After the first mark that a question word follows, or else the first semicolon or colon; 0 if there is none."""
    breaks = [mark for mark in re.finditer(f"[{marks}] ", text) if words(text[mark.end() :])]
    asking = (mark.end() for mark in breaks if _ASKS.match(text, mark.end()))
    return next(asking, 0) or next((mark.end() for mark in breaks if mark[0][0] in ";:"), 0)
