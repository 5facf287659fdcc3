"""LegalBench-RAG's mini benchmark: the system searches all of its documents, and is not told which is meant."""

import random
from collections.abc import Sequence

import pandas as pd

from clauserank.core.tables import JUDGEMENTS, PASSAGES, RUN, Collection, LabelledSet, rows
from clauserank.duplicates import find_duplicates
from clauserank.full.search.contract import analyse
from clauserank.full.search.library import Library
from clauserank.full.search.searcher import Searcher
from clauserank.full.testing.runs import SYSTEM

DEPTHS = (1, 2, 4, 8, 16, 32, 64)
MEASURES = [f"char_{measure}@{k}" for measure in ("precision", "recall") for k in DEPTHS]


def select(labelled: LabelledSet, source: str, questions_per_domain: int) -> LabelledSet:
    """The paper's choice: questions in the order of a number drawn from their document's path."""
    name = dict(rows(labelled.documents, "document_id", "name"))
    questions = labelled.questions[labelled.questions["source"] == source]
    order = [random.Random(name[document]).random() for document in questions["document_id"]]
    chosen = (
        questions.assign(order=order).sort_values("order", kind="stable").groupby("domain").head(questions_per_domain)
    )
    return LabelledSet(
        labelled.documents[labelled.documents["document_id"].isin(chosen["document_id"])],
        chosen.drop(columns="order"),
        labelled.evidence[labelled.evidence["question_id"].isin(chosen["question_id"])],
    )


def without(labelled: LabelledSet, mini: LabelledSet, duplicate_overlap: float) -> LabelledSet:
    """The labelled set less the benchmark's documents and their near-duplicates."""
    texts, kept_out = (dict(rows(part.documents, "document_id", "text")) for part in (labelled, mini))
    dropped = [found.document_id for found in find_duplicates(texts, kept_out, duplicate_overlap)]
    documents, questions, evidence = (
        table[~table["document_id"].isin(dropped)]
        for table in (labelled.documents, labelled.questions, labelled.evidence)
    )
    return LabelledSet(documents, questions, evidence)


def search_all(searcher: Searcher, labelled: LabelledSet) -> tuple[Collection, pd.DataFrame]:
    """The clauses that were found, as a collection's passages, and the run over them."""
    ids = {analyse(name, text): key for key, name, text in rows(labelled.documents, "document_id", "name", "text")}
    library = Library.of(list(ids), searcher.model.first_stage.topics)
    found = searcher.across(labelled.questions["text"].tolist(), library, max(DEPTHS))
    passages, run = {}, []
    for question, hits in zip(labelled.questions["question_id"], found, strict=True):
        for contract, place, score, _ in hits:
            passage = f"{ids[contract]}#{place:06}"
            passages[passage] = passage, ids[contract], int(contract.starts[place]), int(contract.ends[place])
            run.append((SYSTEM, question, passage, score))
    # Character measures need only the evidence, so no passage is judged.
    return Collection(labelled, PASSAGES.frame(passages.values()), JUDGEMENTS.frame([])), RUN.frame(run)


def curve(figures: dict[str, float], depths: Sequence[int] = DEPTHS) -> pd.DataFrame:
    table = [(k, figures[f"char_precision@{k}"], figures[f"char_recall@{k}"]) for k in depths]
    return pd.DataFrame(table, columns=["k", "precision", "recall"])
