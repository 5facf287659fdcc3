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
from clauserank.core.workers import in_processes
from clauserank.data.tables import JUDGEMENTS, PASSAGES, LabelledSet, rows
from clauserank.encoders.windows import Span, token_windows
from clauserank.ranking.contract import CONTRACTS_WORTH_PROCESSES, analyse

# Its start and end, and what models read if that is not the span itself.
Passage = tuple[int, int, str]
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
    clauses: list[Name] = []  # noqa: RUF012


def cut(labelled: LabelledSet, tokenizer: Tokenizer, settings: ChunkSettings) -> pd.DataFrame:
    documents = labelled.documents
    whole = documents["is_passage"]
    by_context = ~whole & documents["source"].isin(list(settings.context_characters))
    by_window = ~whole & ~by_context & ~documents["source"].isin(settings.clauses)
    spans = dict(_contexts(documents[by_context], labelled.evidence, settings))
    spans.update(_windows(documents[by_window], tokenizer, settings))
    windows = _passage_table((key, [(*span, "") for span in own]) for key, own in spans.items())
    clauses = cut_into_clauses(documents[~by_context & ~by_window])
    return pd.concat([windows, clauses]).sort_values("passage_id", ignore_index=True)


def cut_into_clauses(documents: pd.DataFrame) -> pd.DataFrame:
    """The clauses that search returns, as its models read them. A document that is judged whole stays whole."""
    contracts = len(documents) - documents["is_passage"].sum()
    clauses = in_processes(_clauses, rows(documents, "text", "is_passage"), contracts >= CONTRACTS_WORTH_PROCESSES)
    return _passage_table(zip(documents["document_id"], progress(clauses, "Reading", len(documents)), strict=True))


def _clauses(text: str, is_passage: bool) -> list[Passage]:
    if is_passage:
        return [(0, len(text), "")] if text else []
    contract = analyse("", text)
    return list(zip(contract.starts, contract.ends, map(contract.in_context, range(len(contract))), strict=True))


def _passage_table(documents: Iterable[tuple[str, Sequence[Passage]]]) -> pd.DataFrame:
    return PASSAGES.frame(
        (f"{key}#{number:06}", key, *passage) for key, own in documents for number, passage in enumerate(own)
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
