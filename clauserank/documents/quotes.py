"""Finding a pasted quote in its contract, whatever happened to its spacing, case, punctuation and ligatures."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import accumulate, pairwise

from clauserank.core.errors import ClauseRankError
from clauserank.documents.formats import Document

Span = tuple[int, int]

# With combining accents, and with a decimal point: 1.5 is not 15.
_WORD = re.compile(r"(?:[^\W_]|[\u0300-\u036f]|(?<=\d)\.(?=\d))+")
_GAP = re.compile(r"\[?(?:…|\.\s?\.\s?\.)\]?|<omitted>")
_PLAIN = str.maketrans("“”‘’–—", "\"\"''--")
# Enough to report that a quote is ambiguous, and to keep a one-letter piece from taking long.
_MAX_OCCURRENCES = 1000


def _folded(word: str) -> str:
    return word.lower() if word.isascii() else unicodedata.normalize("NFKC", word).casefold()


def _letters(text: str) -> str:
    return "".join(map(_folded, _WORD.findall(text)))


class _Letters:
    """A text's letters and digits alone, with the way back to its offsets."""

    def __init__(self, text: str, skipped: Sequence[Span] = ()) -> None:
        edges = [0, *(edge for span in skipped for edge in span), len(text)]
        words = [word for kept in zip(edges[::2], edges[1::2], strict=True) for word in _WORD.finditer(text, *kept)]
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
    def _without_margins(self) -> _Letters:
        return _Letters(self.document.text, list(_page_margins(self.document)))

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
        matches = self._whole.find(piece) or (self._without_margins.find(piece) if self.document.pages else [])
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


def _page_margins(document: Document) -> Iterator[Span]:
    """Page numbers, and running heads and feet: lines at a page's edge that recur but for their digits."""
    lines = []
    for start, end in pairwise([*document.pages, len(document.text)]):
        page_lines = [line.span() for line in re.compile(r"\S.*").finditer(document.text, start, end)]
        lines += sorted(set(page_lines[:2] + page_lines[-2:]))
    shapes = [re.sub(r"\d+", "0", document.text[start:end].strip()) for start, end in lines]
    counts = Counter(shapes)
    return (line for line, shape in zip(lines, shapes, strict=True) if counts[shape] >= max(2, len(document.pages) / 2))
