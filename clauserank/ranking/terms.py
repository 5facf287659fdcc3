"""Words, and the hashes of their stems. Models store only hashes, so they hold no readable vocabulary."""

import re
import zlib
from collections.abc import Sequence
from functools import lru_cache
from unicodedata import normalize

import numpy as np
import Stemmer
from scipy.sparse import csr_array

COLUMNS = 2**22
_WORD = re.compile(r"[^\W_]+")
_STEMMER = Stemmer.Stemmer("english", 0)


def words(text: str) -> list[str]:
    # PDFs bring ligatures and soft hyphens.
    return _WORD.findall((text if text.isascii() else normalize("NFKC", text).replace("\xad", "")).lower())


@lru_cache(maxsize=2**18)
def term(word: str) -> int:
    return zlib.crc32(_STEMMER.stemWord(word).encode())


def terms(spelled: Sequence[str]) -> np.ndarray:
    return np.fromiter(map(term, spelled), np.int64, len(spelled))


def paired(first: np.ndarray, second: np.ndarray | int) -> np.ndarray:
    """The hash of two terms in order, or of a term in a numbered field."""
    return (first * 1_000_003 + second * 7_919 + 1) % 4_294_967_291


def indicators(rows: np.ndarray, hashes: np.ndarray, height: int, length: float = 1.0) -> csr_array:
    """Which hashes each row has, scaled so that every row that has any is of the given length."""
    coordinates = rows.astype(np.int32), (hashes % COLUMNS).astype(np.int32)
    matrix = csr_array((np.ones(len(rows), np.float32), coordinates), shape=(height, COLUMNS))
    sizes = np.diff(matrix.indptr)
    matrix.data[:] = np.repeat(length / np.sqrt(np.maximum(sizes, 1)), sizes)
    return matrix


def bag(texts: Sequence[Sequence[str]], field: int = 0, length: float = 1.0) -> csr_array:
    """A row for each list of words, holding its terms and its pairs of neighbouring terms."""
    rows = np.repeat(np.arange(len(texts)), [len(text) for text in texts])
    single = terms([word for text in texts for word in text])
    inside = rows[1:] == rows[:-1]
    hashes = np.concatenate([single, paired(single[:-1], single[1:])[inside]])
    rows = np.concatenate([rows, rows[1:][inside]])
    return indicators(rows, paired(hashes, -field) if field else hashes, len(texts), length)
