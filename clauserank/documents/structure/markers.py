"""The numbers, letters and bullets that open provisions."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from clauserank.documents.numerals import CARDINALS, LETTER_VALUES, ORDINALS, ROMAN_VALUES, WORD_VALUES

DIVISION, ARTICLE, DECIMAL, ITEM, BULLET = "division", "article", "decimal", "item", "bullet"

_WORDS = "|".join(sorted(CARDINALS + ORDINALS, key=len, reverse=True))
_VALUES = LETTER_VALUES | ROMAN_VALUES | WORD_VALUES
MARKER = re.compile(
    rf"""
    (?: (?:PART|Part)\s+(?P<division>[IVX]{{1,5}}|[A-Z]|\d{{1,2}}|(?i:{_WORDS}))\b(?!\.\d)[.:]?
      | (?:ARTICLE|Article|CHAPTER|Chapter|(?:SECTION|Section|CLAUSE|Clause)(?=\s+[A-Z]))\s+
        (?P<article>[IVXL]{{1,7}}|\d{{1,2}}|(?i:{_WORDS}))\b(?!\.\d)[.:]?
      | (?P<ordinal>{"|".join(ORDINALS).upper()})[.:]
      | (?P<keyword>(?:SECTION|Section|SEC\.|Sec\.|CLAUSE|Clause|ARTICLE|Article|Paragraph|§)\s*)?
        (?P<decimal>\d{{1,3}}(?:\.\d{{1,3}}){{0,5}})(?P<inserted>[A-Z]\b)?(?P<stop>\ ?\.(?!\d)|[):])?
        (?=\s|\Z|[(“"]|(?<=[.)])[A-Z]|[A-Z][A-Za-z]{{2}})
      | \(\ ?(?P<bracketed>[a-z]{{1,6}}|[A-Z]{{1,6}}|\d{{1,2}})\ ?\)
      | (?P<letter>[a-z]|[A-Z]|[ivx]{{2,6}}|[IVX]{{2,6}}|aa|bb|cc|dd)(?P<mark>[.)])(?=\s|\Z|[A-Z][a-z]{{2}})
      | (?P<bullet>[•●▪■◦○·‣∙➢☐☒☑\uf0a7\uf0b7\ufffd]|[-*+–](?=\s+\w)|o(?=\t|\ \ ))
    )\s*
    """,
    re.VERBOSE,
)


class Marker(NamedTuple):
    start: int
    # Where the provision's words begin.
    end: int
    kind: str
    # As cited: `IV`, `8.2` or `b`.
    label: str
    # The style and the number of each way to read it: `(i)` is a letter or a numeral.
    readings: Mapping[str, tuple[int, ...]]

    @property
    def style(self) -> str:
        return next(iter(self.readings))

    @property
    def numbers(self) -> tuple[int, ...]:
        return self.readings[self.style]

    def follows(self, other: "Marker") -> bool:
        nexts = {style: (*numbers[:-1], numbers[-1] + 1) for style, numbers in other.readings.items()}
        return bool(nexts.items() & self.readings.items())


def read_marker(text: str, start: int, end: int) -> Marker | None:
    if not (match := MARKER.match(text, start, end)):
        return None
    if label := match["division"] or match["article"] or match["ordinal"]:
        value = int(label) if label.isdigit() else _VALUES.get(label.lower())
        label = str(value) if label.lower() in WORD_VALUES else label
        kind, label = (DIVISION, f"Part {label}") if match["division"] else (ARTICLE, label)
        return Marker(start, match.end(), kind, label, {kind: (value,)}) if value else None
    if label := match["decimal"]:
        numbers = tuple(map(int, label.split(".")))
        style = "section" if match["keyword"] else f"1{(match['stop'] or '').strip()}"
        # 2.0 is a way to write 2.
        numbers = numbers[:-1] if numbers[1:] == (0,) else numbers
        return Marker(start, match.end(), DECIMAL, label + (match["inserted"] or ""), {style: numbers})
    if match["bullet"]:
        return Marker(start, match.end(), BULLET, "", {match["bullet"]: (1,)})
    label, mark = match["bracketed"] or match["letter"], match["mark"] or "()"
    values = {"a": LETTER_VALUES.get(label.lower()), "i": ROMAN_VALUES.get(label.lower())}
    values = {"1": int(label)} if label.isdigit() else values
    readings = {(kind.upper() if label.isupper() else kind) + mark: (value,) for kind, value in values.items() if value}
    return Marker(start, match.end(), ITEM, label, readings) if readings else None


def after_markers(text: str, start: int, end: int) -> int:
    """Where the words begin, after any markers such as `8.2 (b)`."""
    for count in range(4):
        if not (marker := read_marker(text, start, end)) or (count and marker.kind != ITEM):
            break
        start = marker.end
    return start


def is_marker(text: str) -> bool:
    return after_markers(text, 0, len(text)) == len(text)
