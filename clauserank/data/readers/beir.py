"""The BEIR layout: `corpus.jsonl`, `queries.jsonl` and `qrels/<split>.tsv`."""

import re
from collections.abc import Iterator

from clauserank.core.errors import ClauseRankError
from clauserank.data.bundle import Bundle
from clauserank.data.judged import Judgement, Record, add_judged
from clauserank.data.reading import Reading
from clauserank.documents.sheets import json_lines, read_columns

SPLIT_NAMES = {"train": "train", "dev": "validation", "valid": "validation", "validation": "validation", "test": "test"}


def read(bundle: Bundle, reading: Reading) -> None:
    corpus, queries = (_records(bundle, name) for name in ("corpus.jsonl", "queries.jsonl"))
    add_judged(reading, corpus, queries, _judgements(bundle, reading))


def _records(bundle: Bundle, name: str) -> list[Record]:
    text = bundle.text(bundle.find(name))
    try:
        return [(f"{name}, line {number}", record) for number, record in json_lines(text)]
    except ClauseRankError as error:
        raise ClauseRankError(f"{name}: {error}") from error


def _judgements(bundle: Bundle, reading: Reading) -> Iterator[Judgement]:
    for name in bundle.files:
        if match := re.fullmatch(r"(?:.*/)?(qrels/([^/]+)\.[^./]+)", name, re.IGNORECASE):
            file, split = match[1], SPLIT_NAMES.get(match[2].lower())
            if split is None:
                reading.faults.append(f"{file}: the file must be named after one of {', '.join(SPLIT_NAMES)}")
                continue
            for line, cells in read_columns(file, bundle.read(name), ["query-id", "corpus-id", "score"]):
                yield f"{file}, row {line}", split, *cells
