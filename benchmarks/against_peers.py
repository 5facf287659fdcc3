"""Each job beside its peer, on a small and a large input."""

import atexit
import json
import os
import shutil
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

import pandas as pd

from benchmarks.inputs import (
    candidates,
    corpus,
    ndcg,
    new_questions,
    of_questions,
    short_training,
    training_set,
    write_archive,
)
from benchmarks.measuring import BIN, Row, Run, measured, side
from clauserank.core.settings import Params
from clauserank.data.tables import RUN, Collection, rows
from clauserank.encoders.windows import load_tokenizer
from clauserank.evaluation.runs import passage_run
from clauserank.ranking.questions import separate
from clauserank.training import devices
from clauserank.training.schedule import plan

BASE, TUNED, COLBERT = "models/reranker/base", "models/reranker/release", "models/colbert_small/release"
BACKENDS_PYTHON, PYLATE_PYTHON = ".venv-backends/bin/python", ".venv-pylate/bin/python"
CHARACTERS_A_PAGE = 3000


def _both(ours: float, peer: float) -> str:
    return f"NDCG@10 {ours:.4f} / {peer:.4f}"


@cache
def _fastest_backend() -> tuple[str, dict[str, Any]]:
    """The tuned reranker, exported once for the peer's fastest CPU back end. No job counts the export."""
    folder = tempfile.mkdtemp()
    atexit.register(shutil.rmtree, folder)
    collection, run = candidates("legalbench_rag")
    pairs = collection.texts(of_questions(run, 2))
    return side("stock.fastest_backend", BACKENDS_PYTHON, model=TUNED, pairs=pairs, scratch=folder).result


def search(scratch: Path) -> Iterator[Row]:
    """The test contracts nearest to each length. Their labelled questions are filled up to 20 with others'.

    New questions are on no trained clause type, and have no labels.
    """
    (collection, _), (name, backend) = candidates("legalbench_rag"), _fastest_backend()
    documents, file, listed = collection.labelled.documents, scratch / "contract.txt", scratch / "questions.txt"

    def both(questions: list[str]) -> tuple[Run, Run]:
        listed.write_text("\n".join(questions), encoding="utf-8")
        options = "--questions", listed, "--top-k", 10, "--json", "--model", "models/full/release"
        ours = measured(BIN / "clauserank", "search", file, *options)
        return ours, side("plain.search", BACKENDS_PYTHON, file=file, questions=questions, **backend)

    for pages in (10, 100):
        nearest = (documents["text"].str.len() - pages * CHARACTERS_A_PAGE).abs().argmin()
        key, text = documents[["document_id", "text"]].iloc[nearest]
        own = collection.questions[collection.questions["document_id"] == key]
        asks = {separate(question).ask for question in own["text"]}
        others = [
            ask for ask in dict.fromkeys(separate(text).ask for text in collection.questions["text"]) if ask not in asks
        ]
        file.write_text(text, encoding="utf-8")
        for count in (1, 20):
            questions = [*own["text"], *others][:count]
            (ours, peer), labelled = both(questions), own.iloc[:count]
            quality = _both(_clause_ndcg(ours, labelled, collection), _window_ndcg(peer, labelled, collection))
            job, size = "One{} question" if count == 1 else "20{} questions", f"{len(text) // CHARACTERS_A_PAGE} pages"
            yield Row(job.format(""), size, ours, f"BM25 + {name}", peer, quality)
            ours, peer = both(new_questions()[:count])
            yield Row(job.format(" new"), size, ours, f"BM25 + {name}", peer)


def _clause_ndcg(ours: Run, questions: pd.DataFrame, collection: Collection) -> float:
    hits, answers = pd.DataFrame(map(json.loads, ours.result.splitlines())), []
    for key, document, text in rows(questions, "question_id", "document_id", "text"):
        own = hits[hits["question"] == " ".join(text.split())]
        answers.append((key, document, list(rows(own, "start", "end", "score"))))
    return ndcg(passage_run(collection, answers), collection)


def _window_ndcg(peer: Run, questions: pd.DataFrame, collection: Collection) -> float:
    own = collection.passages[collection.passages["document_id"] == questions["document_id"].iloc[0]]
    passage = {(start, end): key for key, start, end in rows(own, "passage_id", "start", "end")}
    found = zip(questions["question_id"], peer.result, strict=False)
    return ndcg(
        RUN.frame(("", key, passage[hit[0], hit[1]], hit[2]) for key, hits in found for hit in hits), collection
    )


def _score_rows(
    job: str, runs: list[pd.DataFrame], collection: Collection, ours: Run, name: str, peer: Run
) -> Iterator[Row]:
    for run, own, theirs in zip(runs, map(ours.part, ours.result), map(peer.part, peer.result), strict=True):
        quality = _both(*(ndcg(run.assign(score=found.result), collection) for found in (own, theirs)))
        size = f"{len(run):,} pairs, {run['passage_id'].nunique():,} passages"
        yield Row(job, size, own, name, theirs, quality)


def pairs(scratch: Path) -> Iterator[Row]:
    (collection, run), (name, backend) = candidates("legalbench_rag"), _fastest_backend()
    runs = [of_questions(run, count) for count in (1, 48)]
    sets = [collection.texts(own) for own in runs]
    ours = side("ours.score", family="reranker", model=TUNED, sets=sets)
    peer = side("stock.score", BACKENDS_PYTHON, sets=sets, **backend)
    yield from _score_rows("Scoring pairs", runs, collection, ours, name, peer)


def colbert(scratch: Path) -> Iterator[Row]:
    collection, run = candidates("acord")
    runs, tokenizer = [of_questions(run, 1).sample(100, random_state=0), run], load_tokenizer(Path(COLBERT))
    # PyLate reads no further than this, and we would go on, so both sides get clauses that end there.
    tokenizer.enable_truncation(Params().recipe("colbert_small", "encoder.document_length", int) - 8)
    whole = {text for _, text in collection.texts(run)}
    cut = {text: text[: tokenizer.encode(text, add_special_tokens=False).offsets[-1][1]] for text in whole}
    task = {"model": COLBERT, "sets": [[(query, cut[text]) for query, text in collection.texts(own)] for own in runs]}
    ours, peer = side("ours.score", family="colbert_small", **task), side("stock.pylate", PYLATE_PYTHON, **task)
    yield from _score_rows("ColBERT on ACORD", runs, collection, ours, "PyLate", peer)


def training(scratch: Path) -> Iterator[Row]:
    """Both sides train on the same examples with the same settings. Test questions, which chose nothing, judge them."""
    (collection, run), data, output = candidates("legalbench_rag"), training_set(), scratch / "model"
    run = of_questions(run, 32)

    def figure(model: Path | str) -> float:
        scored = side("ours.score", family="reranker", model=model, sets=[collection.texts(run)])
        return ndcg(run.assign(score=scored.result[0]["value"]), collection)

    def judged(trained: Run) -> Run:
        return trained.part(trained.result)._replace(result=figure(output))

    base, texts = figure(BASE), data.collection
    for count in (32, 256):
        [examples] = plan(data, settings := short_training(count))
        columns = {
            "query": [texts.question_text[example.question] for example in examples],
            "docs": [[texts.passage_text[passage] for passage in example.passages] for example in examples],
            "label": [[1.0] * len(example.positives) + [0.0] * len(example.negatives) for example in examples],
        }
        options = {"settings": settings.model_dump(), "bf16": devices.precision() == "bf16", "output": output}
        ours = judged(side("ours.train", examples=count, output=output, scratch=scratch))
        peer = judged(side("stock.train", model=BASE, columns=columns, **options))
        size, quality = f"{sum(map(len, columns['docs'])):,} pairs", _both(ours.result, peer.result)
        yield Row("Training", size, ours, "CrossEncoderTrainer", peer, f"{quality}, from {base:.4f}")


def preparing(scratch: Path) -> Iterator[Row]:
    labelled = corpus()
    for documents in (labelled.documents.sample(70, random_state=0), labelled.documents):
        archive = write_archive(scratch / "corpus.zip", replace(labelled, documents=documents), 1)
        ours, peer = (side(f"{name}.prepare", archive=os.fspath(archive), model=BASE) for name in ("ours", "plain"))
        differing = len(set(map(tuple, ours.result)) ^ set(map(tuple, peer.result)))
        quality = f"{len(ours.result):,} rows, {differing} differ"
        yield Row("Validate, chunk, mine", f"{len(documents)} contracts", ours, "A plain loop", peer, quality)
