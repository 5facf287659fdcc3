"""Each job beside its peer, on a small and a large input."""

import json
import os
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import numpy as np
import pandas as pd

from benchmarks.inputs import candidates, corpus, ndcg, of_questions, write_archive
from benchmarks.measuring import BIN, Row, Run, measured, side
from clauserank.core.settings import Params
from clauserank.data.tables import RUN, Collection, rows
from clauserank.ranking.questions import separate
from clauserank.evaluation.runs import window_run
from clauserank.data.mining import MineSettings, mine
from clauserank.training import devices
from clauserank.encoders.windows import load_tokenizer

BASE, TUNED, COLBERT = "models/reranker/base", "models/reranker/release", "models/colbert/release"
BACKENDS_PYTHON, PYLATE_PYTHON = ".venv-backends/bin/python", ".venv-pylate/bin/python"
CHARACTERS_A_PAGE = 3000


def _both(ours: float, peer: float) -> str:
    return f"NDCG@10 {ours:.4f} / {peer:.4f}"


def search(scratch: Path) -> Iterator[Row]:
    """The test contracts nearest to each length. Their labelled questions are filled up to 20 with others'."""
    collection, _ = candidates("reranker", "test")
    documents, file, listed = collection.labelled.documents, scratch / "contract.txt", scratch / "questions.txt"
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
            listed.write_text("\n".join(questions), encoding="utf-8")
            ours = measured(BIN / "clauserank", "search", file, "--questions", listed, "--top-k", 10, "--json")
            peer = side("plain.search", file=file, questions=questions, model=TUNED)
            labelled = own.iloc[:count]
            quality = _both(_clause_ndcg(ours, labelled, collection), _window_ndcg(peer, labelled, collection))
            job = "One question" if count == 1 else f"{count} questions"
            yield Row(job, f"{len(text) // CHARACTERS_A_PAGE} pages", ours, "BM25 + CrossEncoder", peer, quality)


def _clause_ndcg(ours: Run, questions: pd.DataFrame, collection: Collection) -> float:
    hits, answers = pd.DataFrame(map(json.loads, ours.result.splitlines())), []
    for key, text in rows(questions, "question_id", "text"):
        own = hits[hits["question"] == " ".join(text.split())]
        clauses: Any = SimpleNamespace(starts=own["start"].to_numpy(), ends=own["end"].to_numpy())
        answers.append((key, clauses, np.arange(len(own)), own["score"].to_numpy()))
    return ndcg(window_run(collection, answers), collection)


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
    collection, run = candidates("reranker", "test")
    runs = [of_questions(run, count) for count in (1, 48)]
    task = {"model": TUNED, "sets": [collection.texts(own) for own in runs]}
    ours = side("ours.score", family="reranker", **task)
    backend = side("stock.fastest_backend", BACKENDS_PYTHON, scratch=scratch, **task)
    peers = {
        "CrossEncoder": side("stock.score", **task),
        backend.result["name"]: backend._replace(result=backend.result["sets"]),
    }
    for name, peer in peers.items():
        yield from _score_rows("Scoring pairs", runs, collection, ours, name, peer)


def colbert(scratch: Path) -> Iterator[Row]:
    collection, run = candidates("colbert", "test")
    run = run[run["question_id"].str.startswith("acord:")]
    runs, tokenizer = [of_questions(run, 1).sample(100, random_state=0), run], load_tokenizer(Path(COLBERT))
    # PyLate reads no further than this, and we would go on, so both sides get clauses that end there.
    tokenizer.enable_truncation(Params().recipe("colbert", "encoder.document_length", int) - 8)
    whole = {text for _, text in collection.texts(run)}
    cut = {text: text[: tokenizer.encode(text, add_special_tokens=False).offsets[-1][1]] for text in whole}
    task = {"model": COLBERT, "sets": [[(query, cut[text]) for query, text in collection.texts(own)] for own in runs]}
    ours, peer = side("ours.score", family="colbert", **task), side("stock.pylate", PYLATE_PYTHON, **task)
    yield from _score_rows("ColBERT on ACORD", runs, collection, ours, "PyLate", peer)


def training(scratch: Path) -> Iterator[Row]:
    """The stock trainer gets a number of pairs. We start again with twice the examples until we are as good."""
    collection, run = candidates("reranker", "validation")
    run, published = of_questions(run, 32), Params().values["reranker"]["ettin"]

    def figure(model: Path | str) -> float:
        scored = side("ours.score", family="reranker", model=model, sets=[collection.texts(run)])
        return ndcg(run.assign(score=scored.result[0]["value"]), collection)

    def validated(trained: Run) -> Run:
        return trained.part(trained.result)._replace(result=figure(scratch / "model"))

    base, group = figure(BASE), sum(Params().recipe("reranker", "train.group", dict[str, int]).values())
    train = Collection.read(Path("data/reranker"), "train")
    mined, examples, ours = mine(train, MineSettings(**published["mine"])), 16, None
    for count in (192, 768):
        drawn = mined.sample(count, random_state=0)
        query, passage = zip(*train.texts(drawn), strict=True)
        data = {"query": query, "passage": passage, "label": drawn["grade"].clip(upper=1).astype(float).tolist()}
        options = {"settings": published["train"], "bf16": devices.precision() == "bf16", "output": scratch / "model"}
        peer = validated(side("stock.train", model=BASE, rows=data, **options))
        while ours is None or (ours.result < peer.result and ours.seconds < peer.seconds):
            examples *= 2
            ours = validated(side("ours.train", examples=examples, output=scratch / "model", scratch=scratch))
        size = f"{examples * group:,} / {count:,} pairs"
        yield Row(
            "Training", size, ours, "CrossEncoderTrainer", peer, f"{_both(ours.result, peer.result)}, from {base:.4f}"
        )


def preparing(scratch: Path) -> Iterator[Row]:
    labelled = corpus()
    for documents in (labelled.documents.sample(70, random_state=0), labelled.documents):
        archive = write_archive(scratch / "corpus.zip", replace(labelled, documents=documents), 1)
        ours, peer = (side(f"{name}.prepare", archive=os.fspath(archive), model=BASE) for name in ("ours", "plain"))
        differing = len(set(map(tuple, ours.result)) ^ set(map(tuple, peer.result)))
        quality = f"{len(ours.result):,} rows, {differing} differ"
        yield Row("Validate, chunk, mine", f"{len(documents)} contracts", ours, "A plain loop", peer, quality)
