"""Overlapping windows of tokens, as character offsets."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from pathlib import Path

from tokenizers import Tokenizer

from clauserank.core.errors import ClauseRankError

Span = tuple[int, int]
_BLANK_LINE = re.compile(r"\n[^\S\n]*\n")
# A clause that straddles a cut stays whole in one piece if it is at most this share of a piece.
_PIECE_OVERLAP = 0.25


def load_tokenizer(model: Path) -> Tokenizer:
    if not (model / "tokenizer.json").is_file():
        raise ClauseRankError(f"{model} has no tokenizer.json, which exact offsets need")
    tokenizer = Tokenizer.from_file(str(model / "tokenizer.json"))
    tokenizer.no_truncation()
    tokenizer.no_padding()
    return tokenizer


def token_windows(text: str, offsets: Sequence[Span], size: int, overlap: int) -> list[Span]:
    """Windows that cover every token. One that is not the last ends at the last blank line of its second half."""
    starts = [start for start, _ in offsets]
    windows, first = [], 0
    while first < len(offsets):
        stop = min(first + size, len(offsets))
        if stop < len(offsets):
            blank_lines = list(_BLANK_LINE.finditer(text, starts[first + size // 2], offsets[stop - 1][1]))
            if blank_lines:
                stop = max(first + 1, bisect_left(starts, blank_lines[-1].end(), first, stop))
        windows.append((starts[first], offsets[stop - 1][1]))
        if stop == len(offsets):
            break
        first = max(first + 1, stop - overlap)
    return windows


def fit(tokenizer: Tokenizer, text: str, room: int, overlap: float = _PIECE_OVERLAP) -> list[str]:
    """The text, or pieces that cover it, each of at most `room` tokens. Models call this instead of truncating."""
    text = text.strip()
    offsets = tokenizer.encode(text, add_special_tokens=False).offsets
    if len(offsets) <= room or len(text) == 1:
        return [text]
    # Alone, a piece that starts inside a word may take a few more tokens; leave slack, then check again.
    size = max(1, room - room // 32 - 1)
    pieces = [text[start:end] for start, end in token_windows(text, offsets, size, int(size * overlap))]
    if text in pieces:
        # The tokens past the window all belong to its last character, as a byte-level emoji's do.
        pieces = [text[:-1], text[-1]]
    return [part for piece in pieces for part in fit(tokenizer, piece, room, overlap)]
