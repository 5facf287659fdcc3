"""Overlapping windows of tokens, as character offsets."""

import re
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from clauserank.core.errors import ClauseRankError

Span = tuple[int, int]
# A question and a passage.
Pair = tuple[str, str]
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


def token_windows(text: str, offsets: Sequence[Span] | np.ndarray, size: int, overlap: int) -> list[Span]:
    """Windows that cover every token. One that is not the last ends at the last blank line of its second half."""
    starts, ends = np.asarray(offsets, np.int64).reshape(-1, 2).T
    windows, first = [], 0
    while first < len(starts):
        stop = min(first + size, len(starts))
        if stop < len(starts):
            blank_lines = list(_BLANK_LINE.finditer(text, starts[first + size // 2], ends[stop - 1]))
            if blank_lines:
                stop = first + max(1, int(starts[first:stop].searchsorted(blank_lines[-1].end())))
        windows.append((int(starts[first]), int(ends[stop - 1])))
        if stop == len(starts):
            break
        first = max(first + 1, stop - overlap)
    return windows


@lru_cache(maxsize=4096)
def _token_count(tokenizer: Tokenizer, text: str) -> int:
    """Remembered, as a passage is paired with many questions."""
    return len(tokenizer.encode(text, add_special_tokens=False))


def split_to_length(tokenizer: Tokenizer, text: str, room: int, overlap: float = _PIECE_OVERLAP) -> list[str]:
    """The text, or pieces that cover it, each of at most `room` tokens. Models call this instead of truncating."""
    text = text.strip()
    if _token_count(tokenizer, text) <= room or len(text) == 1:
        return [text]
    offsets = tokenizer.encode(text, add_special_tokens=False).offsets
    # Alone, a piece that starts inside a word may take a few more tokens; leave slack, then check again.
    size = max(1, room - room // 32 - 1)
    pieces = [text[start:end] for start, end in token_windows(text, offsets, size, int(size * overlap))]
    if text in pieces:
        # The tokens past the window all belong to its last character, as a byte-level emoji's do.
        pieces = [text[:-1], text[-1]]
    return [part for piece in pieces for part in split_to_length(tokenizer, piece, room, overlap)]
