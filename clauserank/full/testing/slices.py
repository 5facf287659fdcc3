"""The test questions in other words, and with their topics kept from everything that is trained."""

import random
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from clauserank import bm25
from clauserank.core.tables import EVIDENCE, Collection, rows
from clauserank.evaluation.measures import evaluate
from clauserank.full.fitting.cases import Case, Wordings
from clauserank.full.search.questions import separate
from clauserank.full.search.searcher import Hit, Searcher
from clauserank.full.testing.runs import SYSTEM, window_run

Answers = list[tuple[Case, list[Hit]]]


def reworded(cases: Sequence[Case], wordings: Wordings) -> list[Case]:
    """The cases whose topic has rewordings, each in one of them, chosen by its id."""
    return [
        case._replace(ask=random.Random(case.question_id).choice(wordings[case.topic]))
        for case in cases
        if wordings.get(case.topic)
    ]


def answerable(cases: Sequence[Case], collection: Collection) -> list[Case]:
    """The cases that are the collection's questions, which leaves out the labels of absence."""
    return [case for case in cases if case.question_id in collection.question_text]


def search(searcher: Searcher, cases: Sequence[Case]) -> Answers:
    return list(zip(cases, searcher.within([(case.ask, case.contract) for case in cases]), strict=True))


def measure(answers: Answers, collection: Collection, measures: Sequence[str]) -> pd.DataFrame:
    found = (
        (case.question_id, case.contract, np.array([hit.place for hit in hits]), np.array([hit.score for hit in hits]))
        for case, hits in answers
    )
    asked = _asked_as(collection, [case for case, _ in answers])
    return evaluate(window_run(collection, found), asked, asked.questions, measures).assign(system=SYSTEM)


def first_hits(answers: Answers, collection: Collection) -> pd.DataFrame:
    """The best clause for each case, as a table of spans."""
    document = dict(rows(collection.questions, "question_id", "document_id"))
    best = ((case.question_id, case.contract, hits[0].place) for case, hits in answers)
    return EVIDENCE.frame((key, document[key], own.starts[place], own.ends[place], 1) for key, own, place in best)


def measure_bm25(collection: Collection, cases: Sequence[Case], measures: Sequence[str]) -> pd.DataFrame:
    """`bm25` reads the words that name the contract too, as published; `bm25_ask` reads only what is asked."""
    labelled = collection.question_text
    named = [
        case._replace(ask=labelled[case.question_id].replace(separate(labelled[case.question_id]).ask, case.ask))
        for case in cases
    ]
    results = []
    for system, own in (("bm25", named), ("bm25_ask", cases)):
        asked = _asked_as(collection, own)
        run = bm25.retrieve(asked, bm25.RetrieveSettings(depth=None))
        results.append(evaluate(run, asked, asked.questions, measures).assign(system=system))
    return pd.concat(results)


def _asked_as(collection: Collection, cases: Sequence[Case]) -> Collection:
    """The collection with only these questions, in these words."""
    asks = {case.question_id: case.ask for case in cases}
    questions = collection.questions[collection.questions["question_id"].isin(list(asks))]
    questions = questions.assign(text=[asks[key] for key in questions["question_id"]])
    return replace(collection, labelled=replace(collection.labelled, questions=questions))


def topic_folds(topics: Sequence[str], folds: int, seed: int) -> list[set[str]]:
    shuffled = random.Random(seed).sample(list(topics), len(topics))
    return [set(shuffled[fold::folds]) for fold in range(min(folds, len(topics)))]
