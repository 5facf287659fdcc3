"""The Python interface, which the command line calls too."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from clauserank.core.errors import ClauseRankError
from clauserank.core.progress import progress
from clauserank.documents.folder import list_files
from clauserank.documents.structure.citations import lies_in
from clauserank.index import searcher
from clauserank.index.database import SUFFIX, is_index
from clauserank.index.models import load_model
from clauserank.index.opened import Index
from clauserank.index.updating import Update, update_index
from clauserank.ranking.absence import ABSENT_BELOW
from clauserank.ranking.questions import unknown_name
from clauserank.ranking.terms import words

MAX_QUESTION_LENGTH = 5_000


@dataclass(frozen=True)
class Hit:
    question: str
    document: str
    # Offsets in characters, into the text that `Contracts.text(document)` returns.
    start: int
    end: int
    # How likely this clause is to be the evidence. Hits are ordered by it.
    score: float
    text: str
    heading: str
    page: int | None
    # The calibrated probability that the contract has such a clause at all.
    confidence: float
    # The number as a lawyer cites it, or empty.
    section: str = ""
    # The whole clause as readable text, and where the evidence lies in it.
    context: str = ""
    context_start: int = 0
    context_end: int = 0
    # Whether the page was read by OCR, which may misread a letter or a digit.
    ocr: bool = False

    @property
    def probably_absent(self) -> bool:
        return self.confidence < ABSENT_BELOW


class Contracts:
    """A file, a folder, a ZIP archive or an index, ready for questions.

    `model` is a release folder or a Hub id; by default, the shipped model. A file that cannot be read is listed in
    `problems`, and the others are searched.
    """

    def __init__(self, path: str | Path, model: str | Path | None = None) -> None:
        path = Path(path)
        listing = None if is_index(path) else list_files(path)
        loaded = load_model(model)
        self._searcher, self._index = loaded.searcher, Index(path, listing, loaded)
        self._corpus = self._index.corpus
        self.problems, self.other_files = self._index.problems, listing.other_files if listing else []
        if not self.documents:
            reasons = "".join(f"\n  {problem.document}: {problem.reason}" for problem in self.problems)
            raise ClauseRankError(f"{path} holds no contract that can be read{reasons}")

    @property
    def documents(self) -> list[str]:
        return list(self._index.documents)

    def text(self, document: str) -> str:
        return self._corpus.open(document).text

    def search(self, question: str, top_k: int = 5) -> list[Hit]:
        """The best clauses of the contract that the question names, or of all if it names none."""
        return self.search_many([question], top_k)[0]

    def search_many(self, questions: Sequence[str], top_k: int = 5) -> list[list[Hit]]:
        if top_k < 1:
            raise ClauseRankError(f"top_k must be at least 1, not {top_k}")
        answers = self._searcher.across(_checked(questions), self._corpus, top_k)
        return [[self._hit(question, hit) for hit in hits] for question, hits in zip(questions, answers, strict=True)]

    def unknown_name(self, question: str) -> str:
        """The words of the question that seem to name a contract which is not among these; else empty."""
        return unknown_name(question, self._corpus.titles)

    def review(self, questions: Sequence[str]) -> dict[str, list[Hit]]:
        """For each contract, the best clause for each question."""
        table, checked = {}, _checked(questions)
        for name in progress(self.documents, "Reviewing"):
            contract = self._corpus.open(name)
            answers = self._searcher.within([(question, contract) for question in checked])
            table[name] = [self._hit(question, hits[0]) for question, hits in zip(checked, answers, strict=True)]
        return table

    def _hit(self, question: str, hit: searcher.ScoredClause) -> Hit:
        contract, index, score, presence, cited = hit
        start, end = int(contract.starts[index]), int(contract.ends[index])
        text, heading = contract.clause(index), contract.headings[index]
        starts, ocr_pages = self._index.pages(contract.name)
        page, last_page = bisect_right(starts, start), bisect_right(starts, end - 1)
        is_ocr = any(page <= number <= last_page for number in ocr_pages)
        # The first hit for a cited section stands for all of it.
        section = contract.citation(index)
        cited *= lies_in(section, cited) and not (index and lies_in(contract.citation(index - 1), cited))
        if cited:
            heading = next(item.heading for item in contract.paragraphs_in_full if lies_in(item.section, cited))
        context, evidence = contract.context(index, cited)
        place = question, contract.name, start, end, score, text, heading, page or None, presence
        return Hit(*place, cited or section, context, *evidence, is_ocr)


def build_index(folder: str | Path, output: str | Path | None = None, model: str | Path | None = None) -> Update:
    """Create or update a folder's index; by default `FOLDER.clauserank`, beside it."""
    return update_index(Path(folder), Path(output or f"{Path(folder).resolve()}{SUFFIX}"), load_model(model))


def _checked(questions: Sequence[str]) -> Sequence[str]:
    if isinstance(questions, str):
        raise TypeError("give a list of questions, not one string")
    for number, question in enumerate(questions, 1):
        if len(question) > MAX_QUESTION_LENGTH:
            raise ClauseRankError(f"question {number} is longer than the limit of {MAX_QUESTION_LENGTH:,} characters")
        if not words(question):
            raise ClauseRankError(f"question {number} has no words: {question!r}")
    return questions
