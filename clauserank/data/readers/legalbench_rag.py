"""The LegalBench-RAG layout: `corpus/<domain>/*.txt` and `benchmarks/<domain>.json`."""

import json
import re

from pydantic import BaseModel

from clauserank.core.errors import ClauseRankError
from clauserank.core.settings import parse
from clauserank.data.bundle import Bundle, normal_name
from clauserank.data.reading import Reading


class Snippet(BaseModel):
    file_path: str
    span: tuple[int, int]
    answer: str


class Question(BaseModel):
    query: str
    snippets: list[Snippet]


class Benchmark(BaseModel):
    tests: list[Question]


def read(bundle: Bundle, reading: Reading) -> None:
    for name in bundle.files:
        if match := re.fullmatch(r"(?:[^/]+/)??corpus/((?:([^/]+)/)?.+)", name):
            reading.add_document(match[1], bundle.text_with_offsets(name), domain=match[2] or "")
    for name in bundle.files:
        if match := re.fullmatch(r"(?:[^/]+/)?benchmarks/([^/]+)\.json", name, re.IGNORECASE):
            _read_benchmark(bundle, name, match[1], reading)


def _read_benchmark(bundle: Bundle, file: str, domain: str, reading: Reading) -> None:
    try:
        benchmark = parse(Benchmark, json.loads(bundle.read(file)), file)
    except ValueError as error:
        reading.faults.append(f"{file}: not valid JSON in UTF-8: {error}")
        return
    except ClauseRankError as error:
        reading.faults.append(str(error))
        return
    for number, question in enumerate(benchmark.tests, 1):
        location, key = f"{file}, question {number} ({question.query!r})", f"{domain}:{number:06}"
        documents = [normal_name(snippet.file_path) for snippet in question.snippets]
        if len(set(documents)) != 1:
            reading.faults.append(f"{location}: the evidence must lie in one document, not {len(set(documents))}")
            continue
        reading.add_question(location, key, question.query, domain, document=documents[0])
        for snippet in question.snippets:
            reading.add_evidence(location, key, documents[0], snippet.span, snippet.answer)
