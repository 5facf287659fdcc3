"""Finding documents that share most of their wording."""

import re
from collections.abc import Iterator, Mapping

import numpy as np
import pandas as pd
from numpy.typing import NDArray

# A text's id, its twin's id, and their overlap.
Duplicate = tuple[str, str, float]
SHINGLE_WORDS = 5
_WORD = re.compile(r"[^\W_]+")
_MIXER = np.uint64(0x9E3779B97F4A7C15)


def shingles(text: str) -> NDArray[np.uint64]:
    """Sorted hashes of the distinct runs of five words, ignoring case, spacing and punctuation."""
    words = pd.util.hash_array(np.array(_WORD.findall(text.lower()) or [text], dtype=object))
    width = min(SHINGLE_WORDS, len(words))
    hashes = np.zeros(len(words) - width + 1, dtype=np.uint64)
    for offset in range(width):
        hashes = hashes * _MIXER + words[offset : offset + len(hashes)]
    return np.sort(pd.unique(hashes))


def find_duplicates(texts: Mapping[str, str], others: Mapping[str, str], min_overlap: float) -> Iterator[Duplicate]:
    """Each text's closest match among `others`, if they share `min_overlap` of the shorter one's shingles.

    Measuring against the shorter text also catches a clause taken from a contract, and a contract with exhibits.
    """
    if not others:
        return
    other_ids = list(others)
    sets = [shingles(text) for text in others.values()]
    sizes = np.array([len(hashes) for hashes in sets])
    pooled = np.concatenate(sets)
    order = np.argsort(pooled, kind="stable")
    pooled, owners = pooled[order], np.repeat(np.arange(len(sets)), sizes)[order]
    for document_id, text in texts.items():
        hashes = shingles(text)
        first = np.searchsorted(pooled, hashes)
        counts = np.searchsorted(pooled, hashes, side="right") - first
        matches = np.repeat(first - (np.cumsum(counts) - counts), counts) + np.arange(counts.sum())
        overlaps = np.bincount(owners[matches], minlength=len(sets)) / np.minimum(sizes, len(hashes))
        if overlaps.max() >= min_overlap:
            yield document_id, other_ids[overlaps.argmax()], float(overlaps.max())
