"""Parts of a labelled set."""

from collections.abc import Sequence
from dataclasses import replace

from clauserank.data.tables import LabelledSet


def of_sources(labelled: LabelledSet, sources: Sequence[str]) -> LabelledSet:
    return labelled.without(labelled.documents.loc[~labelled.documents["source"].isin(sources), "document_id"])


def answered(labelled: LabelledSet) -> LabelledSet:
    questions = labelled.questions
    return replace(labelled, questions=questions[questions["question_id"].isin(labelled.evidence["question_id"])])
