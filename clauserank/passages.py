"""Cutting documents into passages, and judging the passages by the evidence."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Annotated, Self

import pandas as pd
from pydantic import Field, NonNegativeInt, model_validator
from tokenizers import Tokenizer

from clauserank.core.progress import progress
from clauserank.core.settings import Name, Settings
from clauserank.core.tables import JUDGEMENTS, PASSAGES, LabelledSet, rows
from clauserank.offsets import token_offsets
from clauserank.windows import Span, token_windows


class ChunkSettings(Settings):
    tokens: Annotated[int, Field(ge=16)]
    overlap: NonNegativeInt
    context_characters: dict[Name, NonNegativeInt]

    @model_validator(mode="after")
    def _moves_forward(self) -> Self:
        if self.overlap >= self.tokens // 2:
            raise ValueError(f"overlap ({self.overlap}) must be less than half of tokens ({self.tokens})")
        return self


def cut(labelled: LabelledSet, tokenizer: Tokenizer, settings: ChunkSettings) -> pd.DataFrame:
    documents = labelled.documents
    whole = documents["is_passage"]
    by_context = ~whole & documents["source"].isin(list(settings.context_characters))
    spans = {key: [(0, len(text))] for key, text in rows(documents[whole], "document_id", "text") if text}
    spans.update(_contexts(documents[by_context], labelled.evidence, settings))
    spans.update(_windows(documents[~whole & ~by_context], tokenizer, settings))
    return PASSAGES.frame(
        (f"{document}#{number:06}", document, *span)
        for document, found in spans.items()
        for number, span in enumerate(found)
    )


def _windows(
    documents: pd.DataFrame, tokenizer: Tokenizer, settings: ChunkSettings
) -> Iterator[tuple[str, list[Span]]]:
    offsets = progress(token_offsets(tokenizer, documents["text"]), "Chunking", len(documents))
    for key, text, own in zip(documents["document_id"], documents["text"], offsets, strict=True):
        yield key, token_windows(text, own, settings.tokens, settings.overlap)


def _contexts(
    documents: pd.DataFrame, evidence: pd.DataFrame, settings: ChunkSettings
) -> Iterator[tuple[str, list[Span]]]:
    """Each question's first span in a document, with some text on each side."""
    firsts: dict[str, list[Span]] = defaultdict(list)
    earliest = evidence.sort_values(["start", "end"]).drop_duplicates(["question_id", "document_id"])
    for key, start, end in rows(earliest, "document_id", "start", "end"):
        firsts[key].append((start, end))
    for key, source, text in rows(documents, "document_id", "source", "text"):
        margin = settings.context_characters[source]
        yield key, sorted({(max(0, start - margin), min(len(text), end + margin)) for start, end in firsts[key]})


def judge(passages: pd.DataFrame, evidence: pd.DataFrame) -> pd.DataFrame:
    """A passage takes the grade of any evidence with which it shares a character."""
    places: dict[str, list[tuple[str, int, int]]] = defaultdict(list)
    for passage, document, start, end in rows(passages, "passage_id", "document_id", "start", "end"):
        places[document].append((passage, start, end))
    grades: dict[tuple[str, str], int] = {}
    holders = set()
    for question, document, start, end, grade in rows(evidence, "question_id", "document_id", "start", "end", "grade"):
        touched = [
            (min(end, right) - max(start, left), passage, right - left)
            for passage, left, right in places[document]
            if left < end and start < right
        ]
        for _, passage, _ in touched:
            grades[question, passage] = max(grade, grades.get((question, passage), 0))
        if touched:
            shared, passage, length = max(touched, key=lambda found: found[0])
            # A context cut around other evidence may graze this span without showing it.
            if 2 * shared >= min(end - start, length):
                holders.add((question, passage))
    return JUDGEMENTS.frame((*pair, grade, pair in holders) for pair, grade in grades.items())
