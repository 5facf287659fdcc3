"""Where sentences end."""

import re
from collections.abc import Iterator

from clauserank.documents.structure.markers import after_markers
from clauserank.documents.structure.omissions import readable
from clauserank.documents.structure.titles import is_title

# A shorter sentence stays with the next.
MIN_CHARACTERS = 40
_MAX_LOOKED_UP = 300

_STOP = re.compile(r"[.!?][\"”’')]*\s+(?=([A-Z][a-zA-Z]{0,15})|[“\"(\d•])")
_BEFORE = re.compile(r"[A-Za-z.]*\Z")
# A name or a number follows these.
_LEADING = frozenset(
    """art arts c cf ch cl dr e.g exh i.e messrs mr mrs ms no nos par para pp prof reg regs sched sec secs subd v viz
    vol vs""".split()  # noqa: SIM905
)
# These may end a sentence too.
_ABBREVIATIONS = frozenset(
    """admin al ann approx apr assn assoc aug ave bankr bldg blvd bros bus cal calif civ co com comm conn corp cos dec
    del dept esq est et etc feb fed fla ft gen gov govt ill inc intl jan jr jul jun lab ltd mar mass mfg mich minn natl
    nov oct proc pte pty pub rd rev rul sep sept seq sq sr st stat stats ste supp tex treas wash""".split()  # noqa: SIM905
)
_OPENERS = frozenset(
    """a accordingly after all an any as at both by during each either except for however if in it neither no nothing
    notwithstanding on our subject such the there these they this to unless upon we when where within without you
    your""".split()  # noqa: SIM905
)


class SentenceSplitter:
    def __init__(self, text: str) -> None:
        self.text, self._words = text, dict[str, bool]()

    def split(self, start: int, end: int) -> Iterator[tuple[int, int]]:
        for stop in _STOP.finditer(self.text, start, end):
            if self._ends_sentence(stop) and not self._is_label(start, stop.start()):
                yield start, stop.end()
                start = stop.end()
        yield start, end

    def _is_label(self, start: int, end: int) -> bool:
        """A title, or too short to stand alone."""
        if end - start > 300:
            return False
        words = readable(self.text[after_markers(self.text, start, end) : end])
        return len(words) < MIN_CHARACTERS or is_title(words.rpartition(". ")[2])

    def _ends_sentence(self, stop: re.Match[str]) -> bool:
        word = next(_BEFORE.finditer(self.text, stop.start() - 8, stop.start()))[0]
        if not word or stop[0][0] != "." or not stop[0][1].isspace():
            return True
        lowered = word.lower()
        if lowered in _LEADING:
            return False
        if (stop[1] or "").lower() in _OPENERS and not self.text.startswith(".", stop.end(1)):
            return True
        if lowered in _ABBREVIATIONS or len(word) == 1 or "." in word[-3:]:
            return False
        return len(word) > 5 or not word.istitle() or self._is_word(word)

    def _is_word(self, word: str) -> bool:
        """A short name that never stands without its full stop may be an abbreviation."""
        if word not in self._words and len(self._words) < _MAX_LOOKED_UP:
            self._words[word] = f" {word} " in self.text or f" {word.lower()} " in self.text
        return self._words.get(word, True)
