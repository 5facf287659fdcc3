"""Telling a word that a line end broke from a word that has a hyphen."""

import re
from collections.abc import Iterator, Mapping
from functools import cache

_LINE_END = re.compile(r"-(?<=[\w)]-) *\n[ \t]*(?:\n?\s*\x1f\s*|\n[ \t]*(?=[a-z]))?(?=(\w{1,40}))")
_LAST_WORD = re.compile(r"[\w-]*\Z")
_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
# The dictionary also has these joined to their words, which is not how most contracts spell them.
_PREFIXES = frozenset(["non", "self", "cross", "quasi"])


@cache
def _dictionary() -> Mapping[str, int]:
    from spellchecker import SpellChecker

    return SpellChecker().word_frequency.dictionary


def find_broken_words(text: str) -> Iterator[tuple[int, int]]:
    """What to leave out where a line ends in a hyphen: the line end, and the hyphen too unless it is the word's."""
    breaks = list(_LINE_END.finditer(text))
    spellings = set(_WORD.findall(text.lower())) if breaks else set()
    lefts = [next(_LAST_WORD.finditer(text, max(0, match.start() - 40), match.start()))[0] for match in breaks]
    halves = [(left.rpartition("-")[2], match[1]) for left, match in zip(lefts, breaks, strict=True)]
    is_hyphenated = any(not _has_hyphen(left, right, spellings, False) for left, right in halves)
    for match, (left, right) in zip(breaks, halves, strict=True):
        # "pre- and post-closing"
        if right not in ("and", "or", "to") or (left + right).lower() in spellings:
            yield match.start() + _has_hyphen(left, right, spellings, is_hyphenated), match.end()


def _has_hyphen(left: str, right: str, spellings: set[str], is_hyphenated: bool) -> bool:
    """The contract's own spelling elsewhere decides, and else the dictionary."""
    if not (left + right).isalpha() or (right[0].isupper() and not (left + right).isupper()):
        return True
    left, right = left.lower(), right.lower()
    if not is_hyphenated and left in _dictionary() and right in _dictionary():
        # Where no other word is broken, "re-sign" is not "resign".
        return True
    if f"{left}-{right}" in spellings or left + right in spellings:
        return left + right not in spellings
    if left in _PREFIXES or len(left) == 1:
        return True
    return left + right not in _dictionary() and all(part in _dictionary() for part in (left, right))
