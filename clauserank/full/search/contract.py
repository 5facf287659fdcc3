"""A contract, analysed once for any question and any model."""

from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from clauserank.full.search.clauses import split_clauses
from clauserank.full.search.terms import COLUMNS, bag, paired, presence, terms, words

# The words that open a paragraph often name what it defines or forbids.
LEAD_WORDS = 8
POSITIONS = 16


class Contract:
    def __init__(self, name: str, text: str) -> None:
        self.name, self.text = name, text
        clauses = split_clauses(text)
        columns = np.array([clause[:4] for clause in clauses], dtype=np.int64).reshape(-1, 4)
        self.starts, self.ends = columns[:, 0], columns[:, 1]
        self.paragraphs, self.sections = (np.unique(columns[:, place], return_inverse=True)[1] for place in (2, 3))
        self.headings = [clause.heading for clause in clauses]
        self.paragraph_starts, self.section_starts = (
            np.flatnonzero(np.diff(groups, prepend=-1)) for groups in (self.paragraphs, self.sections)
        )

        found = [words(text[clause.start : clause.end]) for clause in clauses]
        headings = [words(heading) for heading in self.headings]
        leads = [found[first][:LEAD_WORDS] for first in self.paragraph_starts[self.paragraphs]]
        vocabulary: dict[str, int] = {}
        places = [
            [vocabulary.setdefault(word, len(vocabulary)) for row in field for word in row]
            for field in (found, headings, leads)
        ]
        self.words = list(vocabulary)
        self.terms = terms(self.words)
        self.body, self.heading, self.lead = (
            self._counts(field, columns) for field, columns in zip((found, headings, leads), places, strict=True)
        )
        self.lengths = np.array([len(row) for row in found])

        rows = np.arange(len(clauses))
        position = presence(rows, paired(rows * POSITIONS // max(1, len(rows)), -3), len(rows), 0.2)
        self.features: csr_array = bag(found) + bag(headings, 1, 0.4) + bag(leads, 2, 0.4) + position

    def __len__(self) -> int:
        return len(self.starts)

    def _counts(self, field: list[list[str]], columns: list[int]) -> csr_array:
        """Clauses by the contract's own words."""
        rows = np.repeat(np.arange(len(field), dtype=np.int32), [len(row) for row in field])
        counts = np.ones(len(rows), np.float32), (rows, np.array(columns, np.int32))
        return csr_array(counts, shape=(len(field), len(self.words)))

    def clause(self, place: int) -> str:
        return self.text[self.starts[place] : self.ends[place]]

    def in_context(self, place: int) -> str:
        """The clause as neural models read it: after its heading, unless it opens with that."""
        clause, heading = " ".join(self.clause(place).split()), self.headings[place]
        return clause if heading[-20:] in clause[: len(heading) + 20] else f"{heading}. {clause}"

    @cached_property
    def profile(self) -> csr_array:
        """One row for the whole contract: its terms."""
        return presence(np.zeros(len(self.terms)), self.terms, 1)

    @property
    def term_counts(self) -> csr_array:
        places = np.zeros(len(self.terms), np.int32), (self.terms % COLUMNS).astype(np.int32)
        return csr_array((self.body.sum(axis=0), places), shape=(1, COLUMNS))

    @cached_property
    def shape(self) -> np.ndarray:
        """What each clause looks like, whatever the question."""
        rows, texts = np.arange(len(self)), [self.clause(place) for place in range(len(self))]
        numbers = self.body @ np.array([word[0].isdigit() for word in self.words], np.float32)
        return np.column_stack(
            [
                self.ends - self.starts,
                rows / len(self),
                np.full(len(self), len(self)),
                rows - self.paragraph_starts[self.paragraphs],
                rows - self.section_starts[self.sections],
                np.bincount(self.sections)[self.sections],
                numbers / np.maximum(self.lengths, 1),
                [text[0].islower() for text in texts],
                [(".;:".find(text[-1])) for text in texts],
                [text.istitle() or text.isupper() for text in texts],
            ]
        ).astype(np.float32)

    def shared_characters(self, start: int, end: int) -> np.ndarray:
        return np.maximum(0, np.minimum(self.ends, end) - np.maximum(self.starts, start))
