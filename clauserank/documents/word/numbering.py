"""Automatic numbers."""

import re
from collections import defaultdict
from typing import Any

from clauserank.documents.numerals import CARDINALS, ORDINALS, letter, roman
from clauserank.documents.word.package import W, is_on, value
from clauserank.documents.word.styles import Styles

_LEVELS = 9


def _spelled(number: int, form: str | None) -> str:
    words = {"cardinalText": CARDINALS, "ordinalText": ORDINALS}.get(form or "", [])
    if 0 < number <= len(words):
        return words[number - 1].capitalize()
    ending = "th" if 10 < number % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    forms = {"lowerLetter": letter(number), "lowerRoman": roman(number), "decimalZero": f"{number:02}", "none": ""}
    forms |= {
        "upperLetter": letter(number).upper(),
        "upperRoman": roman(number).upper(),
        "ordinal": f"{number}{ending}",
    }
    return forms.get(form or "", str(number))


class Numbering:
    """Call `next_number` for each paragraph in turn."""

    def __init__(self, root: Any, styles: Styles) -> None:
        self._styles = styles
        self._definitions = {item.get(f"{W}abstractNumId"): item for item in root.iter(f"{W}abstractNum")}
        self._lists = {item.get(f"{W}numId"): item for item in root.iter(f"{W}num")}
        self._resolved: dict[str, tuple[Any, dict[int, Any]]] = {}
        # Lists with one definition count together.
        self._counts = defaultdict[Any, dict[int, int]](dict)
        self._restarted: set[tuple[str, int]] = set()

    def next_number(self, properties: Any, style: str | None) -> str:
        """Empty if the paragraph has none."""
        chain = self._styles.chain(style)
        sources = [properties, *(item.find(f"{W}pPr") for item in chain)]
        key, depth = (
            next(filter(None, (value(own, f"numPr/{name}") for own in sources)), "") for name in ("numId", "ilvl")
        )
        if key not in self._lists:
            return ""
        definition, levels = self._resolve(key)
        names = [item.get(f"{W}styleId") for item in chain]
        linked = (level for name in names for level, item in levels.items() if value(item, "pStyle") == name)
        level = int(depth) if depth else next(linked, 0)
        if level not in levels:
            return ""
        self._count(key, self._counts[definition], levels, level)
        return self._shown(self._counts[definition], levels, level)

    def _resolve(self, key: str) -> tuple[Any, dict[int, Any]]:
        """A list's definition, and its levels."""
        if key not in self._resolved:
            definition = self._definitions.get(value(self._lists[key], "abstractNumId"))
            if link := value(definition, "numStyleLink"):
                linked = (item for item in self._definitions.values() if value(item, "styleLink") == link)
                definition = next(linked, definition)
            levels = [*(() if definition is None else definition.iter(f"{W}lvl")), *self._lists[key].iter(f"{W}lvl")]
            self._resolved[key] = definition, {int(level.get(f"{W}ilvl", 0)): level for level in levels}
        return self._resolved[key]

    def _count(self, key: str, counts: dict[int, int], levels: dict[int, Any], level: int) -> None:
        starts = {
            int(item.get(f"{W}ilvl", 0)): value(item, "startOverride")
            for item in self._lists[key].iter(f"{W}lvlOverride")
        }
        for above in range(level + 1):
            start = int(starts.get(above) or value(levels.get(above), "start") or 0)
            if starts.get(above) and (key, above) not in self._restarted:
                self._restarted.add((key, above))
                counts.pop(above, None)
            counts[above] = counts[above] + (above == level) if above in counts else start
        for below in range(level + 1, _LEVELS):
            if level < int(value(levels.get(below), "lvlRestart") or below):
                counts.pop(below, None)

    def _shown(self, counts: dict[int, int], levels: dict[int, Any], level: int) -> str:
        if value(levels[level], "numFmt") == "bullet":
            return "•"

        def number(place: re.Match[str]) -> str:
            form = value(levels.get(int(place[1]) - 1), "numFmt")
            is_decimal = is_on(value(levels[level], "isLgl")) and form != "decimalZero"
            return _spelled(counts.get(int(place[1]) - 1, 0), "decimal" if is_decimal else form)

        shown = re.sub(r"%(\d)", number, value(levels[level], "lvlText") or "").strip()
        return shown.upper() if is_on(value(levels[level], "rPr/caps")) else shown
