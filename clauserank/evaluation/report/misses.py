"""The questions that a system did worst on, with the true and the returned text in context."""

from itertools import pairwise
from typing import Any, NamedTuple

import pandas as pd

from clauserank.data.tables import LabelledSet, rows

COUNT = 8
CONTEXT_CHARACTERS = 200
LONGEST_SHOWN = 1500


class Excerpt(NamedTuple):
    document: str
    # Runs of text, each with its CSS classes.
    runs: list[tuple[str, str]]


class Miss(NamedTuple):
    question: str
    score: float
    true: Excerpt
    returned: Excerpt | None


def worst_misses(results: pd.DataFrame, returned: pd.DataFrame, labelled: LabelledSet) -> list[Miss]:
    """`results` holds one measure of one system, and `returned` that system's first span for each question."""
    evidence = labelled.evidence[labelled.evidence["grade"] > 0].sort_values("grade", ascending=False, kind="stable")
    imperfect = results[(results["value"] < 1) & results["question_id"].isin(evidence["question_id"])]
    documents = {key: rest for key, *rest in rows(labelled.documents, "document_id", "name", "text")}
    asked = dict(rows(labelled.questions, "question_id", "text"))
    misses = []
    for question, score in rows(imperfect.nsmallest(COUNT, "value"), "question_id", "value"):
        spans = {
            mark: list(rows(table[table["question_id"] == question], "document_id", "start", "end"))
            for mark, table in (("true", evidence), ("returned", returned))
        }
        true, first_hit = (_excerpt(marked[0], documents, spans) if marked else None for marked in spans.values())
        if true:
            misses.append(Miss(asked[question], score, true, first_hit))
    return misses


def _excerpt(focus: tuple[str, int, int], documents: dict[str, list[str]], spans: dict[str, list[Any]]) -> Excerpt:
    document, start, end = focus
    name, text = documents[document]
    first = max(0, start - CONTEXT_CHARACTERS)
    last = min(len(text), min(end, start + LONGEST_SHOWN) + CONTEXT_CHARACTERS)
    marked = [(mark, a, b) for mark, listed in spans.items() for key, a, b in listed if key == document]
    edges = sorted({first, last, *(edge for _, a, b in marked for edge in (a, b) if first < edge < last)})
    runs = [
        (text[left:right], " ".join(dict.fromkeys(mark for mark, a, b in marked if a <= left < b)))
        for left, right in pairwise(edges)
    ]
    return Excerpt(name, [("…" * (first > 0), ""), *runs, ("…" * (last < len(text)), "")])
