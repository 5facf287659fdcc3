"""What a reader fills in, checked as it goes."""

import importlib
from collections import Counter
from pathlib import Path
from typing import Any

from clauserank.core.errors import raise_faults
from clauserank.data.bundle import Bundle
from clauserank.data.tables import DOCUMENTS, EVIDENCE, QUESTIONS, LabelledSet


class Reading:
    """Collects one source's documents, questions and evidence, and every fault among them."""

    def __init__(self, source: str, judged_only: bool = False) -> None:
        self.source = source
        self.judged_only = judged_only
        self.texts: dict[str, str] = {}
        self.faults: list[str] = []
        self.counts = Counter(documents=0, questions=0, spans=0, valid_spans=0)
        self._documents: list[tuple[Any, ...]] = []
        self._questions: dict[str, tuple[Any, ...]] = {}
        self._evidence: set[tuple[Any, ...]] = set()

    def add_document(self, name: str, text: str, domain: str = "", is_passage: bool = False) -> None:
        if name in self.texts:
            self.faults.append(f"two documents are called {name!r}")
        self.texts[name] = text
        self.counts["documents"] += 1
        self._documents.append((self._id(name), self.source, domain or self.source, name, text, is_passage))

    def add_question(
        self, location: str, key: str, text: str, domain: str = "", document: str = "", split: str = "", style: str = ""
    ) -> None:
        if not text.strip():
            self.faults.append(f"{location}: the question is empty")
        self.counts["questions"] += 1
        scope = self._id(document) if document else ""
        row = self._id(key), self.source, domain or self.source, text, scope, split, self.judged_only, style
        self._questions[key] = row

    def add_evidence(
        self, location: str, key: str, document: str, span: tuple[int, int], quote: str | None = None, grade: int = 1
    ) -> None:
        self.counts["spans"] += 1
        start, end = span
        text = self.texts.get(document)
        if text is None:
            self.faults.append(f"{location}: there is no document {document!r}")
        elif not 0 <= start < end <= len(text):
            self.faults.append(f"{location}: {document} has {len(text)} characters, so no span [{start}, {end}]")
        elif quote is not None and text[start:end] != quote:
            expected, actual = _around_first_difference(quote, text[start:end])
            self.faults.append(f"{location}: {document} [{start}, {end}]: expected {expected!r}, found {actual!r}")
        else:
            self.counts["valid_spans"] += 1
            self._evidence.add((self._id(key), self._id(document), start, end, grade))

    def finish(self) -> LabelledSet:
        if not self._questions and not self.faults:
            self.faults.append("there are no questions")
        raise_faults(self.source, self.faults)
        return LabelledSet(
            DOCUMENTS.frame(self._documents),
            QUESTIONS.frame(self._questions.values()),
            EVIDENCE.frame(sorted(self._evidence)),
        )

    def _id(self, name: str) -> str:
        return f"{self.source}:{name}"


def _around_first_difference(expected: str, actual: str, width: int = 120) -> tuple[str, str]:
    pairs = enumerate(zip(expected, actual, strict=False))
    differs = next((index for index, (a, b) in pairs if a != b), min(len(expected), len(actual)))
    start = max(0, differs - width // 2)
    return expected[start : start + width], actual[start : start + width]


def reader_names() -> list[str]:
    return sorted(file.stem for file in Path(__file__).with_name("readers").glob("[!_]*.py"))


def read(bundle: Bundle, reader: str, reading: Reading) -> LabelledSet:
    importlib.import_module(f"clauserank.data.readers.{reader}").read(bundle, reading)
    return reading.finish()
