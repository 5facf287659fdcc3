"""Finding a pasted quote in its contract, whatever happened to its spacing, case, punctuation and ligatures."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate

from clauserank.core.errors import ClauseRankError
from clauserank.documents.clauses import find_structure
from clauserank.documents.document import Document
from clauserank.documents.structure.furniture import PAGE_NUMBER
from clauserank.documents.structure.markers import after_markers
from clauserank.documents.structure.omissions import blanked
from clauserank.documents.text import LIGATURES

Span = tuple[int, int]

# With combining accents, and with a decimal point: 1.5 is not 15.
_WORD = re.compile(r"(?:[^\W_]|[\u0300-\u036f]|(?<=\d)\.(?=\d))+")
_GAP = re.compile(r"\[?(?:…|\.\s?\.\s?\.)\]?|<omitted>")
_LINE_NUMBER, _FIGURE = re.compile(r"^\d+\s+"), re.compile(r"\d+\s|\d+\.\d+ [a-z]")
_PLAIN = str.maketrans("“”‘’–—", "\"\"''--")
# Enough to report that a quote is ambiguous, and to keep a one-letter piece from taking long.
_MAX_OCCURRENCES = 1000


def _folded(word: str) -> str:
    return word.lower() if word.isascii() else unicodedata.normalize("NFKC", word.translate(LIGATURES)).casefold()


def _letters(text: str) -> str:
    return "".join(map(_folded, _WORD.findall(text)))


class _Letters:
    """A text's letters and digits alone, with the way back to its offsets."""

    def __init__(self, text: str) -> None:
        words = list(_WORD.finditer(text))
        folded = [_folded(word[0]) for word in words]
        self.spans, self.letters = [word.span() for word in words], "".join(folded)
        self.edges = [0, *accumulate(map(len, folded))]

    def span(self, start: int, end: int) -> Span:
        """The words that these letters touch."""
        return self.spans[bisect_right(self.edges, start) - 1][0], self.spans[bisect_left(self.edges, end) - 1][1]

    def find(self, quote: str) -> list[Span]:
        """Each place of the quote. It may start or end inside a word only if it never is whole words."""
        letters = _letters(quote)
        whole: list[Span] = []
        partial: list[Span] = []
        at = self.letters.find(letters)
        while at >= 0 and len(whole) < _MAX_OCCURRENCES:
            end = at + len(letters)
            is_whole = all(self.edges[bisect_left(self.edges, edge)] == edge for edge in (at, end))
            (whole if is_whole else partial).append(self.span(at, end))
            at = self.letters.find(letters, at + 1)
        # A few letters inside a longer word are chance: "30 days" is not in "130 days".
        return whole or (partial if len(letters) > 40 and not (letters[0].isdigit() or letters[-1].isdigit()) else [])


class QuoteFinder:
    def __init__(self, document: Document) -> None:
        self.document = document
        self._whole = _Letters(document.text)

    @cached_property
    def _readings(self) -> list[_Letters]:
        """Without page furniture; and without the paragraphs' numbers too, which Word does not always copy."""
        _, text, paragraphs, _ = find_structure(self.document.text)
        numbers = ((start, after_markers(text, start, end)) for start, end, *_ in paragraphs)
        return [_Letters(text), _Letters(blanked(text, numbers))]

    def _cleaned(self, quote: str) -> Iterator[str]:
        """The quote as pasted; then less what a viewer copies from the margins; then less its lines' numbers."""
        yield quote
        for furniture in sorted(self.document.furniture, key=len, reverse=True):
            if len(furniture) > 8:
                quote = re.sub(r"\s*".join(map(re.escape, furniture.split())), "\n", quote)
        lines = [line.strip() for line in quote.splitlines()]
        lines = [line for line in lines if line not in self.document.furniture and not PAGE_NUMBER.fullmatch(line)]
        yield "\n".join(lines)
        if len(lines) > 1 and all(map(_LINE_NUMBER.match, lines)):
            lines = [_LINE_NUMBER.sub("", line) for line in lines]
        yield "\n".join([*map(_without_number, lines[:1]), *lines[1:]])
        yield "\n".join(map(_without_number, lines))

    def locate(self, quote: str, start: int | None = None) -> list[Span]:
        """The quote's span, or one for each piece between its gaps. `start` chooses among several places."""
        pieces = [quote] if self._occurrences(quote) else [piece for piece in _GAP.split(quote) if _letters(piece)]
        occurrences = [self._occurrences(piece) for piece in pieces]
        for piece, spans in zip(pieces or [quote], occurrences or [[]], strict=True):
            if not spans:
                raise ClauseRankError(f"{_short(piece)!r} is not in the contract{self._nearest(piece)}")
        chains = _tightest_chains(occurrences)
        if not chains:
            raise ClauseRankError("the pieces of the quote are in the contract, but not in that order")
        if start is not None:
            chains = [min(chains, key=lambda chain: abs(chain[0][0] - start))]
        if len(chains) > 1:
            starts = ", ".join(str(chain[0][0]) for chain in chains[:5])
            around = self.document.text[max(0, chains[0][0][0] - 40) : chains[0][0][1] + 40]
            raise ClauseRankError(
                f"the quote occurs {len(chains)} times, first as {_short(around)!r}; "
                f"quote more, or put one of {starts} in a `start` column"
            )
        return chains[0]

    def _occurrences(self, piece: str) -> list[Span]:
        if not _letters(piece):
            return []
        if not (matches := self._whole.find(piece)):
            attempts = ((quote, text) for quote in self._cleaned(piece) if _letters(quote) for text in self._readings)
            # What is left must be long enough not to match by chance.
            found = ((quote, text.find(quote)) for quote, text in attempts if quote == piece or quote.count(" ") > 3)
            piece, matches = next((attempt for attempt in found if attempt[1]), (piece, []))
        spans = [self._with_punctuation(span, piece.strip().translate(_PLAIN)) for span in matches]
        # Where places differ in case or punctuation, the quote's own tells them apart.
        exact = [(a, b) for a, b in spans if _spelling(self.document.text[a:b]) == _spelling(piece)]
        return exact or spans

    def _with_punctuation(self, span: Span, piece: str) -> Span:
        """The span, with the marks that the quote has before its first word and after its last."""
        (start, end), text, words = span, self.document.text, list(_WORD.finditer(piece))
        for mark in reversed(piece[: words[0].start()]):
            start -= start > 0 and text[start - 1].translate(_PLAIN) == mark
        for mark in piece[words[-1].end() :]:
            end += text[end : end + 1].translate(_PLAIN) == mark
        return start, end

    def _nearest(self, piece: str) -> str:
        from rapidfuzz.fuzz import partial_ratio_alignment

        match = partial_ratio_alignment(_letters(piece)[:300], self._whole.letters)
        if not match or match.dest_start == match.dest_end:
            return ""
        start, end = self._whole.span(match.dest_start, match.dest_end)
        return f"; the nearest text, at {start}, is {_short(self.document.text[start:end])!r}"


def _without_number(line: str) -> str:
    """A figure that only happens to start the line stays: "60 days" is not "30 days"."""
    return line if _FIGURE.match(line) else line[after_markers(line, 0, len(line)) :]


def _spelling(text: str) -> str:
    return "".join(text.translate(_PLAIN).split())


def _short(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= 400 else text[:400] + "…"


def _tightest_chains(occurrences: list[list[Span]]) -> list[list[Span]]:
    """The ways to take one place of each piece in order, less any that merely stretches another to an earlier start."""
    chains = [[span] for span in occurrences[0]]
    for spans in occurrences[1:]:
        following = ((chain, bisect_left(spans, (chain[-1][1], 0))) for chain in chains)
        chains = [[*chain, spans[at]] for chain, at in following if at < len(spans)]
    return list({chain[-1]: chain for chain in chains}.values())
