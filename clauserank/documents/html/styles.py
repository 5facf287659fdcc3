"""The few CSS properties that decide what a reader sees, from a page's style sheets and attributes."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import product
from typing import Any

import tinycss2
from selectolax.lexbor import LexborHTMLParser, LexborNode, SelectolaxError

Style = dict[str, str]
# By importance, then by specificity, then by order.
_Ranked = tuple[tuple[int, ...], str, str]

_WANTED = re.compile(
    r"display|visibility|opacity|decoration|font-size|color|background|white-space|list-style|break-|mso-(?:hide|elem)"
)
_ON_A_DESKTOP = re.compile(r"\s*(?:(?:only\s+)?screen|all|(?:screen\s+and\s+)?\(min-width:[^)]*\))\s*")
_SYNONYMS = {"text-decoration-line": "text-decoration", "background-color": "background"}
_SYNONYMS |= {"list-style-type": "list-style", "break-before": "page-break-before", "break-after": "page-break-after"}


class Styles:
    def __init__(self, page: LexborHTMLParser) -> None:
        self._by_node = defaultdict[int, list[_Ranked]](list)
        sheets = (sheet for sheet in page.css("style") if sheet.attributes.get("media") != "print")
        rules = (rule for sheet in sheets for rule in _rules(tinycss2.parse_stylesheet(sheet.text(), True, True)))
        by_selector = defaultdict[str, dict[tuple[str, bool], _Ranked]](dict)
        for order, (selectors, declarations) in enumerate(rules):
            for selector, (name, value, is_important) in product(selectors, declarations):
                rank = selector.count("#"), len(re.findall(r"[.\[:]", selector)), len(selector.split()), order
                by_selector[selector][name, is_important] = (is_important, *rank), name, value
        # Each selector reads the whole page, and most of a site's are for other pages.
        holders = page.css("[class]") if by_selector else []
        classes = {name for node in holders for name in (node.attributes["class"] or "").lower().split()}
        for selector, ranked in by_selector.items():
            if re.search(r"[(\[\\]", selector) or set(re.findall(r"\.([\w-]+)", selector.lower())) <= classes:
                with suppress(SelectolaxError):
                    for node in page.css(selector):
                        self._by_node[node.mem_id] += ranked.values()

    def of(self, node: LexborNode, attribute: str) -> Style:
        own = [((is_important, 999), name, value) for name, value, is_important in _declarations(attribute)]
        ranked = sorted([*self._by_node.get(node.mem_id, ()), *own], key=lambda declaration: declaration[0])
        return {name: value for _, name, value in ranked}


def _rules(rules: list[Any]) -> Iterator[tuple[list[str], list[tuple[str, str, bool]]]]:
    for rule in rules:
        if rule.type == "qualified-rule":
            selectors = re.split(r",(?![^(]*\))", tinycss2.serialize(rule.prelude))
            yield [selector.strip() for selector in selectors], _declarations(tinycss2.serialize(rule.content))
        # What holds only for print, or for a phone, hides nothing.
        elif rule.type == "at-rule" and rule.content and _ON_A_DESKTOP.fullmatch(tinycss2.serialize(rule.prelude)):
            yield from _rules(tinycss2.parse_rule_list(rule.content, True, True))


@lru_cache(4096)
def _declarations(css: str) -> list[tuple[str, str, bool]]:
    items = tinycss2.parse_blocks_contents(css, True, True) if _WANTED.search(css.lower()) else []
    return [
        (
            _SYNONYMS.get(item.lower_name, item.lower_name),
            tinycss2.serialize(item.value).strip().lower(),
            item.important,
        )
        for item in items
        if item.type == "declaration" and _WANTED.search(item.lower_name)
    ]
