"""A contract, analysed once for any question and any model."""

from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from clauserank.documents.clauses import find_structure
from clauserank.documents.structure.context import Context, find_context
from clauserank.documents.structure.draft import ROW, Paragraph
from clauserank.documents.structure.omissions import OMITTED, blanked, readable
from clauserank.ranking.terms import COLUMNS, bag, indicators, paired, terms, words

# The words that open a paragraph often name what it defines or forbids.
LEAD_WORDS = 8
POSITIONS = 16
# The title and the parties stand here, on the cover page or in the preamble.
OPENING_CHARACTERS = 2500
# Fewer are analysed before other processes would have started.
CONTRACTS_WORTH_PROCESSES = 80


@dataclass(frozen=True, eq=False, repr=False)
class Outline:
    omissions: np.ndarray
    # The fields of each `Paragraph`, and the index of each clause's.
    paragraphs: list[Any]
    paragraph_of: np.ndarray


@dataclass(frozen=True, eq=False, repr=False)
class Contract:
    name: str
    text: str
    outline: Outline
    # For each clause.
    starts: np.ndarray
    ends: np.ndarray
    paragraphs: np.ndarray
    sections: np.ndarray
    headings: list[str]
    # The contract's distinct words, their terms, and clauses by those words in three fields.
    words: list[str]
    terms: np.ndarray
    body: csr_array
    heading: csr_array
    lead: csr_array
    # Clauses by hashed terms, for the clause types' experts.
    hashed_terms: csr_array

    def __len__(self) -> int:
        return len(self.starts)

    @cached_property
    def lengths(self) -> np.ndarray:
        return self.body.sum(axis=1)

    @cached_property
    def numbers(self) -> np.ndarray:
        """How many of each clause's words are numbers."""
        return self.body @ np.array([word[0].isdigit() for word in self.words], np.float32)

    @cached_property
    def paragraph_starts(self) -> np.ndarray:
        return _firsts(self.paragraphs)

    @cached_property
    def section_starts(self) -> np.ndarray:
        return _firsts(self.sections)

    @cached_property
    def blanked(self) -> str:
        return blanked(self.text, self.outline.omissions.tolist())

    @cached_property
    def paragraphs_in_full(self) -> list[Paragraph]:
        return list(map(Paragraph._make, self.outline.paragraphs))

    def clause(self, index: int) -> str:
        return self.text[self.starts[index] : self.ends[index]]

    def readable(self, index: int) -> str:
        return readable(self.blanked[self.starts[index] : self.ends[index]])

    def citation(self, index: int) -> str:
        return self.paragraphs_in_full[self.outline.paragraph_of[index]].section

    def context(self, index: int, cited: str = "") -> Context:
        span = int(self.starts[index]), int(self.ends[index])
        return find_context(self.blanked, self.paragraphs_in_full, int(self.outline.paragraph_of[index]), span, cited)

    def in_context(self, index: int) -> str:
        """The clause as neural models read it: after its heading, unless it opens with that."""
        clause, heading = self.readable(index), self.headings[index]
        heads = _column_heads(self.blanked, self.paragraphs_in_full, self.outline.paragraph_of[index])
        clause = f"{heads}: {clause}" if heads else clause
        return clause if heading[-20:] in clause[: len(heading) + 20] else f"{heading}. {clause}"

    @cached_property
    def title(self) -> str:
        """Where a name of the contract would stand."""
        return f"{self.name} {self.text[:OPENING_CHARACTERS]}".lower()

    @cached_property
    def profile(self) -> csr_array:
        """One row for the whole contract: its terms."""
        return indicators(np.zeros(len(self.terms)), self.terms, 1)

    @property
    def term_counts(self) -> csr_array:
        coordinates = np.zeros(len(self.terms), np.int32), (self.terms % COLUMNS).astype(np.int32)
        return csr_array((self.body.sum(axis=0), coordinates), shape=(1, COLUMNS))

    def shared_characters(self, start: int, end: int) -> np.ndarray:
        return np.maximum(0, np.minimum(self.ends, end) - np.maximum(self.starts, start))


def analyse(name: str, text: str) -> Contract:
    omissions, plain, outline, clauses = find_structure(text)
    columns = np.array([clause[:3] for clause in clauses], dtype=np.int64).reshape(-1, 3)
    # For the features, a section takes in its lettered items.
    places = [(outline[row].section.partition("(")[0], heading.partition(": ")[0]) for *_, row, heading in clauses]
    sections = np.cumsum([a != b for a, b in zip(places[:1] + places, places, strict=False)], dtype=np.int64)
    paragraphs = np.unique(columns[:, 2], return_inverse=True)[1]
    body = [words(plain[clause.start : clause.end].replace(OMITTED, "")) for clause in clauses]
    spelled = {heading: words(heading) for heading in {clause.heading for clause in clauses}}
    headings = [spelled[clause.heading] + words(_column_heads(plain, outline, clause.paragraph)) for clause in clauses]
    leads = [body[first][:LEAD_WORDS] for first in _firsts(paragraphs)[paragraphs]]
    vocabulary = list(dict.fromkeys(chain(*body, *headings)))
    numbers = {word: number for number, word in enumerate(vocabulary)}
    rows = np.arange(len(clauses))
    position = indicators(rows, paired(rows * POSITIONS // max(1, len(rows)), -3), len(rows), 0.2)
    layout = columns[:, 0], columns[:, 1], paragraphs, sections, [clause.heading for clause in clauses]
    fields = _counts(body, numbers), _counts(headings, numbers), _counts(leads, numbers)
    hashed = bag(body) + bag(headings, 1, 0.4) + bag(leads, 2, 0.4) + position
    stored = Outline(np.array(omissions, np.int64).reshape(-1, 2), outline, columns[:, 2])
    return Contract(name, text, stored, *layout, vocabulary, terms(vocabulary), *fields, hashed)


def _column_heads(text: str, paragraphs: list[Paragraph], index: int) -> str:
    row, head = paragraphs[index], paragraphs[paragraphs[index].lead]
    return readable(text[head.start : head.end]) if row.lead >= 0 and row.kind == head.kind == ROW else ""


def _firsts(groups: np.ndarray) -> np.ndarray:
    return np.flatnonzero(np.diff(groups, prepend=-1))


def _counts(field: list[list[str]], numbers: dict[str, int]) -> csr_array:
    rows = np.repeat(np.arange(len(field), dtype=np.int32), [len(row) for row in field])
    columns = np.fromiter(map(numbers.__getitem__, chain.from_iterable(field)), np.int32, len(rows))
    return csr_array((np.ones(len(rows), np.float32), (rows, columns)), shape=(len(field), len(numbers)))
