"""The benchmarks' inputs, which come from a finished `dvc repro`."""

import json
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd

from clauserank.core.settings import Params
from clauserank.data.tables import Collection, LabelledSet, rows
from clauserank.evaluation.benchmarks import PreparedBenchmark
from clauserank.evaluation.measures import evaluate, judged_part
from clauserank.families.reranker.settings import Loss
from clauserank.training.schedule import TrainingSet
from clauserank.training.settings import TrainSettings

# Of a copy's words, the shares that trade places with another of their length, and that become new words.
_SWAPPED, _INVENTED = 0.07, 0.005


def candidates(benchmark: str) -> tuple[Collection, pd.DataFrame]:
    collection, run = PreparedBenchmark.read(Path("data/benchmarks", benchmark))
    return collection, judged_part(run, collection)


def new_questions() -> list[str]:
    """On no trained clause type."""
    return Path(__file__).with_name("untrained_questions.txt").read_text(encoding="utf-8").splitlines()


def training_set() -> TrainingSet:
    folder = Path("data/reranker")
    return TrainingSet(Collection.read(folder / "passages/train"), folder / "examples")


def short_training(examples: int) -> TrainSettings:
    """The reranker's recipe, for one epoch of so many examples."""
    budget = {"epochs": 1, "examples_per_epoch": {"legalbench_rag": examples}}
    return Params().recipe("reranker", "train", TrainSettings[Loss]).model_copy(update=budget)


def of_questions(run: pd.DataFrame, count: int) -> pd.DataFrame:
    return run[run["question_id"].isin(run["question_id"].drop_duplicates().sample(count, random_state=0))]


def ndcg(run: pd.DataFrame, collection: Collection) -> float:
    asked = collection.questions[collection.questions["question_id"].isin(run["question_id"])]
    return float(evaluate(run, collection, asked, ["ndcg@10"])["value"].mean())


def corpus() -> LabelledSet:
    return LabelledSet.read(Path("data/labelled/legalbench_rag"))


def copies(labelled: LabelledSet, count: int) -> Iterator[tuple[str, str, str]]:
    """The id, new name and text of `count` versions of each contract. They keep its offsets, and little of its text."""
    rng = np.random.default_rng(0)
    for key, name, text in rows(labelled.documents, "document_id", "name", "text"):
        for number in range(count):
            yield key, f"{name.removesuffix('.txt')} {number}.txt", _varied(text, rng) if number else text


def _varied(text: str, rng: np.random.Generator) -> str:
    words = text.split(" ")
    chosen = [
        place for place in np.flatnonzero(rng.random(len(words)) < _SWAPPED + _INVENTED) if words[place].isalpha()
    ]
    by_length = defaultdict(list)
    for place in chosen:
        by_length[len(words[place])].append(place)
    for places in by_length.values():
        for place, word in zip(places, [words[other] for other in rng.permutation(places)], strict=True):
            is_new = rng.random() < _INVENTED / (_SWAPPED + _INVENTED)
            words[place] = "".join(chr(97 + code) for code in rng.integers(26, size=len(word))) if is_new else word
    return " ".join(words)


def write_archive(path: Path, labelled: LabelledSet, count: int) -> Path:
    """The copies and their labels, in LegalBench-RAG's layout."""
    spans, asked, tests = defaultdict(list), defaultdict(list), defaultdict(list)
    for question, start, end in rows(labelled.evidence, "question_id", "start", "end"):
        spans[question].append((start, end))
    for document, *question in rows(labelled.questions, "document_id", "question_id", "domain", "text"):
        asked[document].append(question)
    path.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(path, "w") as archive:
        for key, name, text in copies(labelled, count):
            archive.writestr(f"corpus/{name}", text)
            for question, domain, query in asked[key]:
                own = [{"file_path": name, "span": span, "answer": text[slice(*span)]} for span in spans[question]]
                tests[domain].append({"query": query, "snippets": own})
        for domain, own in tests.items():
            archive.writestr(f"benchmarks/{domain}.json", json.dumps({"tests": own}))
    return path
