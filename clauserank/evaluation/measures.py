"""The measures of one run, question by question. A question missing from the run scores zero."""

import math
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial

import pandas as pd

from clauserank.data.tables import Collection, rows

DocumentSpan = tuple[str, int, int]
COLUMNS = ["question_id", "measure", "domain", "style", "cluster", "value"]
# Under this prefix, a question with incomplete judgements is ranked over the whole corpus.
WHOLE_CORPUS = "corpus_"
# As in `char_recall@2000chars`.
_WITHIN = "char_recall@chars"


@dataclass(frozen=True)
class Ranking:
    grades: list[int]
    spans: list[DocumentSpan]
    ideal: list[int]
    evidence: list[DocumentSpan]


def _dcg(grades: Sequence[int]) -> float:
    return sum(grade / math.log2(rank + 1) for rank, grade in enumerate(grades, 1))


def _ratio(part: float, whole: float) -> float:
    return part / whole if whole else 0.0


def characters(spans: Iterable[DocumentSpan]) -> int:
    """How many characters the spans cover, counting overlaps once."""
    total, current, reached = 0, None, 0
    for document, start, end in sorted(spans):
        if document != current:
            current, reached = document, 0
        total += max(0, end - max(start, reached))
        reached = max(reached, end)
    return total


def _shared_characters(ranking: Ranking, k: int) -> int:
    hits = ranking.spans[:k]
    return characters(hits) + characters(ranking.evidence) - characters(hits + ranking.evidence)


def _recall_within(ranking: Ranking, budget: int) -> float:
    """The share of the evidence that a reader meets in the first so many characters of hits."""
    read = []
    for document, start, end in ranking.spans:
        read.append((document, start, min(end, start + budget)))
        if (budget := budget - (end - start)) <= 0:
            break
    return MEASURES["char_recall"](replace(ranking, spans=read), len(read)) or 0.0


def _star_precision(stars: int, ranking: Ranking, k: int) -> float | None:
    """ACORD's grades 0 to 4 stand for 1 to 5 stars. A query with no such clause does not count."""
    if not ranking.ideal or ranking.ideal[0] < stars - 1:
        return None
    return sum(grade >= stars - 1 for grade in ranking.grades[:k]) / k


MEASURES: dict[str, Callable[[Ranking, int], float | None]] = {
    "ndcg": lambda r, k: _ratio(_dcg(r.grades[:k]), _dcg(r.ideal[:k])),
    "mrr": lambda r, k: next((1 / rank for rank, grade in enumerate(r.grades[:k], 1) if grade), 0.0),
    "hit": lambda r, k: float(any(r.grades[:k])),
    "recall": lambda r, k: _ratio(sum(map(bool, r.grades[:k])), len(r.ideal)),
    "char_recall": lambda r, k: _ratio(_shared_characters(r, k), characters(r.evidence)),
    "char_precision": lambda r, k: _ratio(_shared_characters(r, k), characters(r.spans[:k])),
    **{f"{stars}star_precision": partial(_star_precision, stars) for stars in (3, 4, 5)},
    _WITHIN: _recall_within,
}


def parse_measure(name: str) -> tuple[bool, str, int]:
    match = re.fullmatch(rf"({WHOLE_CORPUS})?(\w+)@([1-9]\d*)(chars)?", name)
    if not match or (measure := match[2] + "@chars" * bool(match[4])) not in MEASURES:
        known = ", ".join(name for name in MEASURES if name != _WITHIN)
        raise ValueError(f"{name!r} is not a measure; write one of {known}, then @ and a depth")
    return bool(match[1]), measure, int(match[3])


def judged_part(run: pd.DataFrame, collection: Collection) -> pd.DataFrame:
    """The run without the unjudged passages of questions whose judgements are incomplete."""
    incomplete = collection.questions.loc[collection.questions["judged_only"], "question_id"]
    pair = ["question_id", "passage_id"]
    judged = pd.MultiIndex.from_frame(run[pair]).isin(pd.MultiIndex.from_frame(collection.judgements[pair]))
    return run[judged | ~run["question_id"].isin(incomplete)]


def evaluate(run: pd.DataFrame, collection: Collection, questions: pd.DataFrame, names: Sequence[str]) -> pd.DataFrame:
    """A row for each answered question and measure. Tied passages rank in the order of their ids."""
    measures = {name: parse_measure(name) for name in names}
    depth = max(k for _, _, k in measures.values())
    ranked = {False: _ranked(judged_part(run, collection), depth), True: _ranked(run, depth)}
    span_of = {key: (*rest,) for key, *rest in rows(collection.passages, "passage_id", "document_id", "start", "end")}
    grades: dict[str, dict[str, int]] = defaultdict(dict)
    relevant = collection.judgements[collection.judgements["grade"] > 0]
    for question, passage, grade in rows(relevant, "question_id", "passage_id", "grade"):
        grades[question][passage] = grade
    evidence: dict[str, list[DocumentSpan]] = defaultdict(list)
    labels = collection.labelled.evidence
    for question, document, start, end in rows(
        labels[labels["grade"] > 0], "question_id", "document_id", "start", "end"
    ):
        evidence[question].append((document, start, end))

    results = []
    answered = questions[questions["question_id"].isin(labels["question_id"])]
    for question, domain, style, document in rows(answered, "question_id", "domain", "style", "document_id"):
        ideal = sorted(grades[question].values(), reverse=True)
        for name, (whole_corpus, measure, k) in measures.items():
            hits = ranked[whole_corpus][question]
            hit_grades = [grades[question].get(hit, 0) for hit in hits]
            value = MEASURES[measure](Ranking(hit_grades, [span_of[hit] for hit in hits], ideal, evidence[question]), k)
            if value is not None:
                results.append((question, name, domain, style, document or question, value))
    return pd.DataFrame(results, columns=COLUMNS)


def _ranked(run: pd.DataFrame, depth: int) -> dict[str, list[str]]:
    best = run.sort_values(["score", "passage_id"], ascending=[False, True]).groupby("question_id").head(depth)
    ranked = defaultdict(list)
    for question, passage in rows(best, "question_id", "passage_id"):
        ranked[question].append(passage)
    return ranked


def ceiling(candidates: pd.DataFrame, collection: Collection) -> pd.DataFrame:
    """The run of a reranker that knows the labels."""
    graded = candidates.merge(collection.judgements, how="left", on=["question_id", "passage_id"])
    return graded.assign(system="ceiling", score=graded["grade"].fillna(0.0))[candidates.columns]
