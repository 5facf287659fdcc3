"""The BEIR layout: `corpus.jsonl`, `queries.jsonl` and `qrels/<split>.tsv`."""

import json
import re
from collections.abc import Iterator

from clauserank.sources.bundle import Bundle
from clauserank.sources.delimited import read_columns
from clauserank.sources.judged import Judgement, Record, add_judged
from clauserank.sources.reading import Reading

SPLIT_NAMES = {"train": "train", "dev": "validation", "valid": "validation", "validation": "validation", "test": "test"}


def read(bundle: Bundle, reading: Reading) -> None:
    corpus, queries = (_records(bundle, name, reading) for name in ("corpus.jsonl", "queries.jsonl"))
    add_judged(reading, corpus, queries, _judgements(bundle, reading))


def _records(bundle: Bundle, name: str, reading: Reading) -> Iterator[Record]:
    # Not splitlines(): JSON strings may hold U+2028 and its like unescaped.
    for number, line in enumerate(bundle.text(bundle.find(name)).split("\n"), 1):
        if line.strip():
            try:
                record = json.loads(line)
            except ValueError as error:
                reading.faults.append(f"{name}, line {number}: not valid JSON: {error}")
                continue
            yield f"{name}, line {number}", record if isinstance(record, dict) else {}


def _judgements(bundle: Bundle, reading: Reading) -> Iterator[Judgement]:
    for name in bundle.files:
        if match := re.fullmatch(r"(?:.*/)?(qrels/([^/]+)\.[^./]+)", name, re.IGNORECASE):
            file, split = match[1], SPLIT_NAMES.get(match[2].lower())
            if split is None:
                reading.faults.append(f"{file}: the file must be named after one of {', '.join(SPLIT_NAMES)}")
                continue
            for line, cells in read_columns(bundle.text(name), ["query-id", "corpus-id", "score"], file):
                yield Judgement(f"{file}, line {line}", split, *cells)
