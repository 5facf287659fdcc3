"""The published recipe's preparation and usage, as plain loops over the tokenizer, rank_bm25 and CrossEncoder."""

import io
import json
import re
import unicodedata
import zipfile
from bisect import bisect_left
from collections import defaultdict
from pathlib import Path
from typing import Any

import numpy as np
from rank_bm25 import BM25Okapi
from tokenizers import Tokenizer

from benchmarks.sides.common import serve

TOKENS, OVERLAP, DEPTH, NEGATIVES = 384, 96, 32, 4


def _tokenizer(model: str) -> Tokenizer:
    tokenizer = Tokenizer.from_file(f"{model}/tokenizer.json")
    tokenizer.no_truncation()
    tokenizer.no_padding()
    return tokenizer


def _windows(tokenizer: Tokenizer, text: str) -> list[tuple[int, int]]:
    offsets = tokenizer.encode(text, add_special_tokens=False).offsets
    starts, found, first = [start for start, _ in offsets], [], 0
    while first + TOKENS < len(offsets):
        stop, middle = first + TOKENS, starts[first + TOKENS // 2]
        if blanks := list(re.finditer(r"\n[^\S\n]*\n", text[middle : offsets[stop - 1][1]])):
            stop = bisect_left(starts, middle + blanks[-1].end(), first, stop)
        found.append((starts[first], offsets[stop - 1][1]))
        first = stop - OVERLAP
    return [*found, (starts[first], offsets[-1][1])]


def _terms(text: str) -> list[str]:
    return re.findall(r"[a-z0-9]+", text.lower())


def _ranked(index: BM25Okapi, question: str) -> list[int]:
    return np.argsort(-index.get_scores(_terms(question)), kind="stable").tolist()


def search(
    file: str, questions: list[str], model: str, options: dict[str, Any], batch_size: int
) -> list[list[tuple[int, int, float]]]:
    from sentence_transformers import CrossEncoder

    text, reranker = Path(file).read_text(encoding="utf-8"), CrossEncoder(model, **options)
    windows = _windows(_tokenizer(model), text)
    index, found = BM25Okapi([_terms(text[start:end]) for start, end in windows]), []
    for question in questions:
        best = [windows[place] for place in _ranked(index, question)[:DEPTH]]
        scores = reranker.predict([(question, text[start:end]) for start, end in best], batch_size=batch_size)
        found.append([(*window, score) for window, score in zip(best, scores, strict=True)])
    return found


def prepare(archive: str, model: str) -> list[tuple[str, int, int, int]]:
    """Rows of a question's key, a passage's start and end, and the label."""
    tokenizer, files, asked, found = _tokenizer(model), zipfile.ZipFile(archive), defaultdict(list), []
    for name in files.namelist():
        if domain := re.search(r"benchmarks/(\w+)\.json", name):
            for number, test in enumerate(json.loads(files.read(name))["tests"], 1):
                document = unicodedata.normalize("NFC", test["snippets"][0]["file_path"])
                asked[document].append((f"{domain[1]}:{number:06}", test))
    for name in files.namelist():
        if document := re.search(r"corpus/(.+\.txt)", unicodedata.normalize("NFC", name)):
            text = io.TextIOWrapper(files.open(name), encoding="utf-8").read()
            windows = _windows(tokenizer, text)
            index = BM25Okapi([_terms(text[start:end]) for start, end in windows])
            for key, test in asked[document[1]]:
                found += [(key, *windows[place], label) for place, label in _mined(text, windows, index, test)]
    return found


def _mined(text: str, windows: list[tuple[int, int]], index: BM25Okapi, test: dict[str, Any]) -> list[tuple[int, int]]:
    def wording(place: int) -> list[str]:
        return text[slice(*windows[place])].casefold().split()

    positives, touched = set(), []
    for snippet in test["snippets"]:
        first, last = snippet["span"]
        if text[first:last] != snippet["answer"]:
            raise ValueError(f"{snippet['file_path']} has another text at {first}")
        shared = [min(last, end) - max(first, start) for start, end in windows]
        positives.add(shared.index(max(shared)))
        touched += [wording(place) for place, count in enumerate(shared) if count > 0]
    negatives = (place for place in _ranked(index, test["query"]) if wording(place) not in touched)
    return [(place, 1) for place in positives] + [
        (place, 0) for _, place in zip(range(NEGATIVES), negatives, strict=False)
    ]


if __name__ == "__main__":
    serve(search, prepare)
