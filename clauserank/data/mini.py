"""LegalBench-RAG's mini benchmark: the system searches all of its documents, and is not told which is meant."""

import random

from clauserank.data.duplicates import find_duplicates
from clauserank.data.tables import LabelledSet, rows


def select(labelled: LabelledSet, questions_per_domain: int) -> LabelledSet:
    """The paper's choice: questions in the order of a number drawn from their document's path."""
    name = dict(rows(labelled.documents, "document_id", "name"))
    questions = labelled.questions[labelled.questions["question_id"].isin(labelled.evidence["question_id"])]
    order = [random.Random(name.get(document, "")).random() for document in questions["document_id"]]
    ordered = questions.assign(order=order).sort_values("order", kind="stable")
    chosen = ordered.groupby("domain").head(questions_per_domain).drop(columns="order")
    evidence = labelled.evidence[labelled.evidence["question_id"].isin(chosen["question_id"])]
    documents = labelled.documents[labelled.documents["document_id"].isin(evidence["document_id"])]
    return LabelledSet(documents, chosen.assign(document_id=""), evidence)


def copies_in(labelled: LabelledSet, mini: LabelledSet, duplicate_overlap: float) -> list[str]:
    """The documents of a labelled set that are the benchmark's, or nearly."""
    texts, kept_out = (dict(rows(part.documents, "document_id", "text")) for part in (labelled, mini))
    return [key for key, _, _ in find_duplicates(texts, kept_out, duplicate_overlap)]
