"""Turning the clauses that search finds into runs, for the one evaluator."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

import numpy as np
import pandas as pd

from clauserank.data.tables import RUN, Collection, rows
from clauserank.index.corpus import Corpus
from clauserank.index.searcher import Searcher
from clauserank.ranking.contract import Contract

# A question's id, a document's id, and the start, end and score of clauses in it.
Answer = tuple[str, str, list[tuple[int, int, float]]]


def search_run(
    searcher: Searcher, collection: Collection, contracts: Mapping[str, Contract], depth: int | None = None
) -> pd.DataFrame:
    """A question is asked of its own document; one that has none, of all of them, for `depth` clauses."""
    questions = list(rows(collection.questions, "question_id", "document_id", "text"))
    within = [question for question in questions if question[1] and len(contracts[question[1]])]
    across = [question for question in questions if not question[1]]
    hits = searcher.within([(text, contracts[document]) for _, document, text in within])
    if across:
        corpus = Corpus.of(list(filter(len, contracts.values())), searcher.model.first_stage.types)
        hits += searcher.across([text for *_, text in across], corpus, depth or sum(map(len, contracts.values())))
    document_ids, spans = {contract: key for key, contract in contracts.items()}, defaultdict(list)
    for (question, *_), clauses in zip(within + across, hits, strict=True):
        for contract, index, score, *_ in clauses:
            spans[question, document_ids[contract]].append((contract.starts[index], contract.ends[index], score))
    run = passage_run(collection, ((*key, clauses) for key, clauses in spans.items()))
    confidence = {question: clauses[0].presence for (question, *_), clauses in zip(within, hits, strict=False)}
    return run.assign(confidence=run["question_id"].map(confidence).astype(float))


def passage_run(collection: Collection, answers: Iterable[Answer]) -> pd.DataFrame:
    """Rank a collection's own passages, given clauses and their probabilities.

    A passage is relevant if it touches any evidence, so it scores as the best clause that it touches.
    Among passages that share that clause, the one that holds more likely evidence comes first.
    """
    by_document = {
        key: (table["passage_id"].tolist(), table["start"].to_numpy()[:, None], table["end"].to_numpy()[:, None])
        for key, table in collection.passages.groupby("document_id")
    }
    run = []
    for question, document, clauses in answers:
        (passages, starts, ends), (first, last, chances) = by_document[document], np.array(clauses).T
        held = np.maximum(0, np.minimum(ends, last) - np.maximum(starts, first)) / (last - first)
        scores = ((held > 0) * chances).max(axis=1) + 0.1 * held @ chances
        run += [("full", question, passages[row], float(scores[row])) for row in np.flatnonzero(scores)]
    return RUN.frame(run)
