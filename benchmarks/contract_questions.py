"""The labelled contracts of a finished `dvc repro`, with the fields that its tables leave out."""

import json
from collections import defaultdict
from pathlib import Path
from typing import Any, NamedTuple

from clauserank.data.tables import LabelledSet, rows


class Labelled(NamedTuple):
    name: str
    text: str
    # Those that have an answer.
    questions: list[dict[str, Any]]


def read_split(split: str) -> list[Labelled]:
    questions = defaultdict(list)
    for row in map(json.loads, Path(f"labels/contract_questions/{split}.jsonl").read_bytes().splitlines()):
        questions[row["document"]] += [row] if row["spans"] else []
    documents = rows(LabelledSet.read(Path("data/labelled/contract_questions")).documents, "name", "text")
    return [Labelled(name, text, questions[name]) for name, text in documents if name in questions]
