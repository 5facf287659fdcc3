"""Comparing citations."""

import re
from functools import lru_cache

from clauserank.documents.numerals import ROMAN_VALUES, WORD_VALUES


@lru_cache(4096)
def citation_key(citation: str) -> tuple[str, ...]:
    """The same for 1.01 and 1.1, for 2.0 and 2, and for Article IV and Article 4."""
    # The parties' (2) is not clause 2.
    parts = re.findall(r"(?:^\()?\w+(?:-\w+)*", citation.lower())
    numbers = [str(ROMAN_VALUES.get(part) or WORD_VALUES.get(part, part)) for part in parts[:1]] + parts[1:]
    return tuple(number.lstrip("0") for number in numbers if number != "0")


def lies_in(section: str, cited: str) -> bool:
    key = citation_key(cited)
    return bool(key) and citation_key(section)[: len(key)] == key
