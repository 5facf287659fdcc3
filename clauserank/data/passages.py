"""Cutting documents into passages, and judging the passages by the evidence."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Annotated, Self

import numpy as np
import pandas as pd
from pydantic import Field, NonNegativeInt, model_validator
from tokenizers import Tokenizer

from clauserank.core.progress import progress
from clauserank.core.settings import Name, Settings
from clauserank.data.tables import JUDGEMENTS, PASSAGES, LabelledSet, rows
from clauserank.encoders.windows import Span, token_windows

_TEXTS_A_BATCH = 16


class WindowSettings(Settings):
    tokens: Annotated[int, Field(ge=16)]
    overlap: NonNegativeInt

    @model_validator(mode="after")
    def _moves_forward(self) -> Self:
        if self.overlap >= self.tokens // 2:
            raise ValueError(f"overlap ({self.overlap}) must be less than half of tokens ({self.tokens})")
        return self


class ChunkSettings(WindowSettings):
    context_characters: dict[Name, NonNegativeInt]


def cut(labelled: LabelledSet, tokenizer: Tokenizer, settings: ChunkSettings) -> pd.DataFrame:
    documents = labelled.documents
    whole = documents["is_passage"]
    by_context = ~whole & documents["source"].isin(list(settings.context_characters))
    spans = {key: [(0, len(text))] for key, text in rows(documents[whole], "document_id", "text") if text}
    spans.update(_contexts(documents[by_context], labelled.evidence, settings))
    spans.update(_windows(documents[~whole & ~by_context], tokenizer, settings))
    return passage_table(spans.items())


def passage_table(documents: Iterable[tuple[str, Sequence[Span]]]) -> pd.DataFrame:
    return PASSAGES.frame(
        (f"{key}#{number:06}", key, *span) for key, spans in documents for number, span in enumerate(spans)
    )


def _windows(
    documents: pd.DataFrame, tokenizer: Tokenizer, settings: WindowSettings
) -> Iterator[tuple[str, list[Span]]]:
    for first in progress(range(0, len(documents), _TEXTS_A_BATCH), "Chunking"):
        batch = documents.iloc[first : first + _TEXTS_A_BATCH]
        encodings = tokenizer.encode_batch(batch["text"].tolist(), add_special_tokens=False)
        for (key, text), encoding in zip(rows(batch, "document_id", "text"), encodings, strict=True):
            offsets = np.fromiter(chain.from_iterable(encoding.offsets), np.int64)
            yield key, token_windows(text, offsets, settings.tokens, settings.overlap)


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
    spans: dict[str, list[tuple[str, int, int]]] = defaultdict(list)
    for passage, document, start, end in rows(passages, "passage_id", "document_id", "start", "end"):
        spans[document].append((passage, start, end))
    grades: dict[tuple[str, str], int] = {}
    holders = set()
    for question, document, start, end, grade in rows(evidence, "question_id", "document_id", "start", "end", "grade"):
        touched = [
            (min(end, right) - max(start, left), passage, right - left)
            for passage, left, right in spans[document]
            if left < end and start < right
        ]
        for _, passage, _ in touched:
            grades[question, passage] = max(grade, grades.get((question, passage), 0))
        if touched:
            shared, passage, length = max(touched, key=lambda overlap: overlap[0])
            # A context cut around other evidence may graze this span without showing it.
            if 2 * shared >= min(end - start, length):
                holders.add((question, passage))
    return JUDGEMENTS.frame((*pair, grade, pair in holders) for pair, grade in grades.items())
