"""BM25 as published: Okapi defaults, one index for each document or corpus, ties to the earlier passage."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

import numpy as np
import pandas as pd
from pydantic import PositiveInt
from rank_bm25 import BM25Okapi

from clauserank.core.progress import progress
from clauserank.core.settings import Settings
from clauserank.core.tables import RUN, Collection, rows

_TERM = re.compile(r"[a-z0-9]+")


class RetrieveSettings(Settings):
    depth: PositiveInt | None


def terms(text: str) -> list[str]:
    return _TERM.findall(text.lower())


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
        corpus = [terms(collection.passage_text[passage]) for passage in passages]
        index = BM25Okapi(corpus) if any(corpus) else None
        for question in questions:
            scores = index.get_scores(terms(collection.question_text[question])) if index else np.zeros(len(passages))
            yield question, _best_first(passages, scores)


def _best_first(passages: list[str], scores: np.ndarray) -> Iterator[tuple[str, float]]:
    return ((passages[place], float(scores[place])) for place in np.argsort(-scores, kind="stable"))


def retrieve(collection: Collection, settings: RetrieveSettings) -> pd.DataFrame:
    return RUN.frame(
        ("bm25", question, *hit) for question, hits in rankings(collection) for hit in islice(hits, settings.depth)
    )
