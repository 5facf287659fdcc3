"""Held-out questions in other words."""

import random
from collections.abc import Iterator

import pandas as pd

from clauserank.data.bm25 import retrieve
from clauserank.data.clause_types import ClauseTypes, Rewordings
from clauserank.data.tables import Collection, rows
from clauserank.ranking.questions import separate
from clauserank.ranking.terms import words

# A rewording is distant if it shares less than this of its words with each training one, as a share of both together.
MAX_SHARED_WORDS = 0.5


def rewording(key: str, clause_type: str, rewordings: Rewordings) -> str:
    """One of the rewordings of the question's clause type, chosen by the question's id; empty if there are none."""
    return random.Random(key).choice(rewordings.get(clause_type) or [""])


def conditions(
    collection: Collection, clause_types: ClauseTypes, split: str = "test"
) -> Iterator[tuple[str, Collection]]:
    """The questions as labelled; reworded, after the words that name their contract; and the distant of those."""
    yield "", collection
    rewordings, reworded, distant = clause_types.rewordings(split), {}, {}
    trained = [set(words(text)) for texts in clause_types.rewordings("train").values() for text in texts]
    sources = {source for clause_type in clause_types.named.values() for source in clause_type.aliases}
    for key, source, document, text in rows(collection.questions, "question_id", "source", "document_id", "text"):
        ask = separate(text).ask
        if document and source in sources and (other := rewording(key, clause_types.of(ask), rewordings)):
            reworded[key], used = text.replace(ask, other) if ask in text else other, set(words(other))
            if all(len(used & known) < MAX_SHARED_WORDS * len(used | known) for known in trained):
                distant[key] = reworded[key]
    for name, texts in (("reworded", reworded), ("reworded_distant", distant)):
        if texts:
            yield name, collection.asked_as(texts)


def bm25_runs(test: Collection, clause_types: ClauseTypes, depth: int | None) -> Iterator[tuple[str, pd.DataFrame]]:
    """By condition: `bm25` on reworded questions, and `bm25_ask`, which drops the words that name the contract."""
    for condition, asked in conditions(test, clause_types):
        if condition:
            yield condition, retrieve(asked, depth)
        questions = rows(asked.questions, "question_id", "document_id", "text")
        asks = {key: separate(text).ask if document else text for key, document, text in questions}
        if asks != asked.question_text:
            yield condition, retrieve(asked.asked_as(asks), None).assign(system="bm25_ask")
