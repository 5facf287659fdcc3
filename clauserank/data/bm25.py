"""BM25 as published: Okapi defaults, one index for each document or corpus, ties to the earlier passage."""

import string
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import chain, islice

import numpy as np
import pandas as pd
from rank_bm25 import BM25Okapi

from clauserank.core.progress import progress
from clauserank.data.tables import RUN, Collection, rows

_SEPARATORS = bytes(byte if chr(byte) in string.ascii_lowercase + string.digits else 32 for byte in range(256))


def terms(text: str) -> list[str]:
    """Runs of ASCII letters and digits, in lower case."""
    return text.lower().encode("ascii", "replace").translate(_SEPARATORS).decode().split()


def rankings(collection: Collection) -> Iterator[tuple[str, Iterator[tuple[str, float]]]]:
    """Each question with every passage in its scope, best first."""
    scopes: dict[str, list[str]] = defaultdict(list)
    for passage, document in rows(collection.passages, "passage_id", "document_id"):
        scopes[document].append(passage)
        scopes[collection.passage_source[passage]].append(passage)
    asked: dict[str, list[str]] = defaultdict(list)
    for question, document, source in rows(collection.questions, "question_id", "document_id", "source"):
        asked[document or source].append(question)
    for scope, questions in progress(asked.items(), "BM25"):
        passages = scopes[scope]
        index = _Index([terms(collection.passage_text[passage]) for passage in passages])
        for question in questions:
            scores = index.scores(terms(collection.question_text[question]))
            order = np.argsort(-scores, kind="stable")
            yield question, zip(map(passages.__getitem__, order), map(float, scores[order]), strict=True)


class _Index(BM25Okapi):
    """rank_bm25's own formula and scores. Words are counted in C, and each is scored once, not once a question."""

    def __init__(self, corpus: list[list[str]]) -> None:
        self._size, self._scores = len(corpus), dict[str, np.ndarray]()
        if any(corpus):
            super().__init__(corpus)

    def _initialize(self, corpus: list[list[str]]) -> Counter[str]:
        self.corpus_size, self.doc_len = len(corpus), [len(passage) for passage in corpus]
        self.avgdl, self.doc_freqs = sum(self.doc_len) / len(corpus), [Counter(passage) for passage in corpus]
        return Counter(chain.from_iterable(self.doc_freqs))

    def scores(self, question: list[str]) -> np.ndarray:
        total = np.zeros(self._size)
        for term in question:
            if term in getattr(self, "idf", ()):
                if term not in self._scores:
                    self._scores[term] = self.get_scores([term])
                total += self._scores[term]
        return total


def retrieve(collection: Collection, depth: int | None) -> pd.DataFrame:
    return RUN.frame(("bm25", question, *hit) for question, hits in rankings(collection) for hit in islice(hits, depth))
