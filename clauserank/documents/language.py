"""Whether a contract is in the one language that the models know."""

import re

# A quarter of the words of an English contract, and hardly any of another language's.
_COMMON = frozenset(
    "the and to or shall by with any this that be not which from are such you your we our its is of for".split()  # noqa: SIM905
)
# A Chinese or Japanese character counts as a word.
_WORD = re.compile(r"[\u3040-\u9fff]|[^\W\d_\u3040-\u9fff]{2,}")
_SAMPLE = 400_000


def is_foreign(text: str) -> bool:
    """A price list has few common words too, but it is not running text. English beside a translation will do."""
    words = _WORD.findall(text[:_SAMPLE])
    running = sum(word.islower() or not word.isascii() for word in words)
    english = [lowered for word in words if (lowered := word.lower()) in _COMMON]
    # Dutch and the Nordic languages have the last three.
    is_english = len(english) > 0.03 * len(words) and not {"is", "of", "for", "be", "to", "by", "we"} >= set(english)
    return running >= max(15, 0.4 * len(words)) and not is_english
