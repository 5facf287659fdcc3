"""Data sets that grade whole passages against queries, as BEIR and MLEB do."""

from collections.abc import Iterable, Mapping
from typing import Any

from clauserank.data.reading import Reading

# Where a row stands, for errors, and the row.
Record = tuple[str, Mapping[str, Any]]
# Where it stands, its split, the query's id, the passage's id and the score.
Judgement = tuple[str, ...]


def add_judged(
    reading: Reading, corpus: Iterable[Record], queries: Iterable[Record], judgements: Iterable[Judgement]
) -> None:
    for name, text in _texts(reading, corpus).items():
        reading.add_document(name, text, is_passage=True)
    query_text = _texts(reading, queries)
    splits: dict[str, str] = {}
    grades: dict[tuple[str, str], int] = {}
    for location, split, query, passage, score in judgements:
        whole, _, fraction = score.replace(",", ".").partition(".")
        if query not in query_text:
            reading.faults.append(f"{location}: there is no query {query!r}")
        elif not whole.isdecimal() or fraction not in ("", "0", "00"):
            reading.faults.append(f"{location}: the score must be a whole number from 0, not {score!r}")
        elif splits.get(query, split) != split:
            reading.faults.append(f"{location}: query {query!r} is in both {splits[query]} and {split}")
        elif grades.setdefault((query, passage), int(whole)) != int(whole):
            reading.faults.append(f"{location}: {passage!r} already has another score for query {query!r}")
        else:
            if query not in splits:
                splits[query] = split
                reading.add_question(location, query, query_text[query], split=split)
            reading.add_evidence(location, query, passage, (0, len(reading.texts.get(passage, ""))), grade=int(whole))
    reading.counts["queries_without_judgements"] = len(query_text) - len(splits)


def _texts(reading: Reading, records: Iterable[Record]) -> dict[str, str]:
    texts: dict[str, str] = {}
    for location, record in records:
        name, text, title = record.get("_id"), record.get("text"), record.get("title")
        if not isinstance(name, str | int) or not isinstance(text, str):
            reading.faults.append(f"{location}: needs an `_id` and a `text`")
        elif str(name).strip() in texts:
            reading.faults.append(f"{location}: the id {name!r} is used twice")
        else:
            texts[str(name).strip()] = f"{title}\n{text}" if title else text
    return texts
