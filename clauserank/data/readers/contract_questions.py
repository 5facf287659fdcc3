"""Questions in JSON Lines, each on one contract, with offsets for evidence. `data/listing.py` writes this layout."""

import html
import io
import json
import re
from typing import Literal

from pydantic import BaseModel

from clauserank.core.errors import ClauseRankError
from clauserank.core.settings import parse
from clauserank.data.bundle import Bundle
from clauserank.data.reading import Reading


class Question(BaseModel):
    document: str
    question: str
    style: Literal["lay", "lawyer", "keyword"]
    # None means that the contract has no answer.
    spans: list[tuple[int, int]]


def read(bundle: Bundle, reading: Reading) -> None:
    for name, file in json.loads(bundle.read("documents.json")).items():
        reading.add_document(name, labelled_text(file, bundle.read(file)), _kind(name))
    splits: dict[str, str] = {}
    reading.counts["absent"] = 0
    for file in (name for name in bundle.files if name.endswith(".jsonl")):
        split, _, name = file.partition("/")
        for number, line in enumerate(bundle.read(file).splitlines(), 1):
            location, key = f"{name}, line {number}", f"{name.removesuffix('.jsonl')}:{number:06}"
            try:
                if line.strip():
                    _add(reading, location, key, parse(Question, json.loads(line), location), split, splits)
            except ClauseRankError as error:
                reading.faults.append(str(error))


def _add(reading: Reading, location: str, key: str, row: Question, split: str, splits: dict[str, str]) -> None:
    if (document := row.document.strip()) not in reading.texts:
        raise ClauseRankError(f"{location}: documents.csv does not list {document!r}")
    if splits.setdefault(document, split) != split:
        raise ClauseRankError(f"{location}: {document} is in both {splits[document]} and {split}")
    reading.add_question(location, key, row.question, _kind(document), document, split, row.style)
    reading.counts["absent"] += not row.spans
    for span in row.spans:
        reading.add_evidence(location, key, document, span)


def _kind(document: str) -> str:
    return document.rpartition("/")[0].rpartition("/")[2]


def labelled_text(file: str, data: bytes) -> str:
    """As the offsets count it. The rule is fixed, so that no change to our own readers moves them."""
    text = io.TextIOWrapper(io.BytesIO(data), encoding="utf-8", errors="replace").read()
    if file.endswith((".htm", ".html")):
        text = re.sub(r"(?i)</(?:p|div|tr|li|h\d)>|<br[^>]*>", "\n\n", re.sub(r"\s+", " ", text))
        text = html.unescape(re.sub(r"<[^>]*>", "", re.sub(r"(?i)</t[dh]>", " ", text)))
    return text
