"""Your own labels: contracts under `documents/`, and a table of quoted evidence called `labels`."""

from collections import defaultdict
from pathlib import PurePosixPath
from typing import NamedTuple

from clauserank.core.errors import ClauseRankError
from clauserank.core.files import text_digest
from clauserank.data.bundle import Bundle, normal_name
from clauserank.data.reading import Reading
from clauserank.data.wording import wording_key
from clauserank.documents.document import Document
from clauserank.documents.formats import read_document
from clauserank.documents.quotes import QuoteFinder
from clauserank.documents.sheets import read_columns

TABLES = ("labels.csv", "labels.tsv", "labels.xlsx", "labels.jsonl")
SYNONYMS = dict.fromkeys(["evidence", "quotedevidence"], "quote")
SYNONYMS |= dict.fromkeys(["file", "filename", "contract"], "document")


class Label(NamedTuple):
    location: str
    quote: str
    start: str
    end: str


def read(bundle: Bundle, reading: Reading) -> None:
    tables = [name for name in bundle.files if name.lower() in TABLES]
    if len(tables) != 1:
        raise ClauseRankError(f"{reading.source} must hold one of {', '.join(TABLES)}, and holds {tables or 'none'}")
    files = {name.partition("/")[2]: name for name in bundle.files if name.lower().startswith("documents/")}
    labels = _read_labels(bundle, tables[0], list(files), reading)
    reading.counts.update(documents_without_labels=len(files) - len(labels), absent=0)
    for name, questions in labels.items():
        try:
            document = read_document(name, bundle.read(files[name]))
        except ClauseRankError as error:
            reading.faults.append(f"{files[name]}: {error}")
            continue
        if document.problem:
            print(f"{files[name]}: {document.problem}. It is used as it was read.")
        reading.add_document(name, document.text)
        finder = QuoteFinder(document)
        for question, answers in questions.items():
            key = text_digest(f"{name}\n{question.casefold()}")[:16]
            reading.add_question(answers[0].location, key, question, document=name)
            quoted = [label for label in answers if label.quote or label.start or label.end]
            reading.counts["absent"] += not quoted
            if quoted and len(quoted) < len(answers):
                empty = next(label.location for label in answers if label not in quoted)
                reading.faults.append(f"{empty}: an empty quote means absent, but {quoted[0].location} has evidence")
            for label in quoted:
                try:
                    for span in _spans(label, document, finder):
                        reading.add_evidence(label.location, key, name, span)
                except ClauseRankError as error:
                    reading.faults.append(f"{label.location} ({name}): {error}")


def _read_labels(bundle: Bundle, table: str, files: list[str], reading: Reading) -> dict[str, dict[str, list[Label]]]:
    """Labels by document and question."""
    called = defaultdict(set)
    for file in files:
        path = PurePosixPath(file)
        for name in (file, f"documents/{file}", str(path.with_suffix("")), path.name, path.stem):
            called[name.casefold().strip()].add(file)
    labels: dict[str, dict[str, list[Label]]] = defaultdict(lambda: defaultdict(list))
    wordings: dict[str, str] = {}
    rows = read_columns(table, bundle.read(table), ["document", "question", "quote"], ["start", "end"], SYNONYMS)
    for number, (document, question, *evidence) in rows:
        location, name = f"{table}, row {number}", normal_name(document).replace("\\", "/")
        matches = {name} if name in files else called[name.casefold()]
        if len(matches) == 1:
            question = wordings.setdefault(wording_key(question), " ".join(question.split()))
            labels[min(matches)][question].append(Label(location, *evidence))
        elif matches:
            reading.faults.append(f"{location}: {document!r} could be any of {sorted(matches)}")
        else:
            reading.faults.append(f"{location}: there is no file {document!r} under documents/")
    return labels


def _spans(label: Label, document: Document, finder: QuoteFinder) -> list[tuple[int, int]]:
    start, end = (_offset(cell) for cell in (label.start, label.end))
    if not label.quote:
        if start is None or end is None:
            raise ClauseRankError("without a quote, give both `start` and `end`, or neither for an absent clause")
        return [(start, end)]
    if start is not None and document.text[start : start + len(label.quote)] == label.quote:
        return [(start, start + len(label.quote))]
    return finder.locate(label.quote, start)


def _offset(cell: str) -> int | None:
    digits = cell.removesuffix(".0")
    if digits and not digits.isdecimal():
        raise ClauseRankError(f"the offset {cell!r} must be a whole number, without separators")
    return int(digits) if digits else None
