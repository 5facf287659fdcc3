"""Whether a contract is in the one language that the models know."""

import re

# A sixth of the words of an English contract, and hardly any of another language's.
_COMMON = frozenset("the and or shall with any this that not which from such you your its".split())  # noqa: SIM905
# A Chinese or Japanese character counts as a word.
_WORD = re.compile(r"[\u3040-\u9fff]|[^\W\d_\u3040-\u9fff]{2,}")
_SAMPLE = 400_000


def is_foreign(text: str) -> bool:
    """A price list has few common words too, but it is not running text. English beside a translation will do."""
    words = _WORD.findall(text[:_SAMPLE])
    running = sum(word.islower() or not word.isascii() for word in words)
    is_english = sum(word.lower() in _COMMON for word in words) > 0.02 * len(words)
    return running >= max(15, 0.4 * len(words)) and not is_english
