"""The contracts that labels/contract_questions is about, from the mirror or from their pinned addresses."""

import csv
import html
import io
import json
import re
import zipfile
from collections import defaultdict
from pathlib import Path
from typing import Any, NamedTuple

import pooch

from clauserank.data.fetching import mirror_folder

LABELS = Path(__file__).parents[1] / "labels" / "contract_questions"


class Labelled(NamedTuple):
    name: str
    text: str
    # Those that have an answer.
    questions: list[dict[str, Any]]


def read_split(split: str) -> list[Labelled]:
    questions = defaultdict(list)
    for row in map(json.loads, (LABELS / f"{split}.jsonl").read_bytes().splitlines()):
        questions[row["document"]] += [row] if row["spans"] else []
    with (LABELS / "documents.csv").open(encoding="utf-8", newline="") as file:
        documents = [row for row in csv.DictReader(file) if row["document"] in questions and row["url"]]
    return [Labelled(row["document"], _text(row), questions[row["document"]]) for row in documents]


def _text(document: dict[str, str]) -> str:
    """As the labels' offsets count it."""
    if mirror := mirror_folder(Path()):
        with zipfile.ZipFile(mirror / "Contracts.zip") as archive:
            data = archive.read(document["file"])
    else:
        data = Path(pooch.retrieve(document["url"], document["sha256"], document["sha256"])).read_bytes()
    text = io.TextIOWrapper(io.BytesIO(data), encoding="utf-8", errors="replace").read()
    if document["file"].endswith((".htm", ".html")):
        text = re.sub(r"(?i)</(?:p|div|tr|li|h\d)>|<br[^>]*>", "\n\n", re.sub(r"\s+", " ", text))
        text = html.unescape(re.sub(r"<[^>]*>", "", re.sub(r"(?i)</t[dh]>", " ", text)))
    return text
