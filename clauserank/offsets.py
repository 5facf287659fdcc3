"""Where the tokens of long texts lie."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, count, islice

import numpy as np
from tokenizers import Tokenizer, normalizers, pre_tokenizers

_TEXTS_A_BATCH = 16
_WORDS_REMEMBERED = 1_000_000


def token_offsets(tokenizer: Tokenizer, texts: Iterable[str]) -> Iterator[np.ndarray]:
    """For each text, its tokens by their start and end: exactly what the tokenizer gives."""
    texts = iter(texts)
    words = _Words(tokenizer)
    while batch := list(islice(texts, _TEXTS_A_BATCH)):
        if _reads_word_by_word(tokenizer):
            words = words if len(words.numbers) < _WORDS_REMEMBERED else _Words(tokenizer)
            yield from words.offsets(batch)
        else:
            yield from (_table(found.offsets) for found in tokenizer.encode_batch(batch, add_special_tokens=False))


def _reads_word_by_word(tokenizer: Tokenizer) -> bool:
    """Whether a word's tokens never depend on what lies beyond the spaces around it, as in BERT."""
    added = tokenizer.get_added_tokens_decoder().values()
    return (
        isinstance(tokenizer.pre_tokenizer, pre_tokenizers.BertPreTokenizer)
        and isinstance(tokenizer.normalizer, normalizers.BertNormalizer)
        and not any(token.lstrip or token.rstrip or token.content.split() != [token.content] for token in added)
    )


def _table(offsets: Iterable[tuple[int, int]]) -> np.ndarray:
    return np.fromiter(chain.from_iterable(offsets), np.int64).reshape(-1, 2)


class _Words:
    """Tokenises each distinct word once. Contracts repeat theirs about fifty times."""

    def __init__(self, tokenizer: Tokenizer) -> None:
        self.tokenizer = tokenizer
        self.numbers: dict[str, int] = defaultdict(count().__next__)
        # Word i is `lengths[i]` characters long, and owns the rows of `inside` from `edges[i]` to `edges[i + 1]`.
        self.lengths, self.edges, self.inside = np.zeros(0, np.int64), np.zeros(1, np.int64), _table([])

    def offsets(self, texts: list[str]) -> Iterator[np.ndarray]:
        split = (text.replace("\n", " ").split(" ") for text in texts)
        numbered = [np.fromiter(map(self.numbers.__getitem__, words), np.int64, len(words)) for words in split]
        self._learn(list(islice(reversed(self.numbers), len(self.numbers) - len(self.lengths)))[::-1])
        for words in numbered:
            steps, first = self.lengths[words] + 1, self.edges[words]
            sizes = self.edges[words + 1] - first
            rows = np.repeat(first - (np.cumsum(sizes) - sizes), sizes) + np.arange(sizes.sum())
            yield self.inside[rows] + np.repeat(np.cumsum(steps) - steps, sizes)[:, None]

    def _learn(self, words: list[str]) -> None:
        found = [own.offsets for own in self.tokenizer.encode_batch(words, add_special_tokens=False)]
        self.lengths = np.append(self.lengths, np.fromiter(map(len, words), np.int64))
        self.edges = np.append(self.edges, self.edges[-1] + np.cumsum(np.fromiter(map(len, found), np.int64)))
        self.inside = np.concatenate([self.inside, _table(chain.from_iterable(found))])
