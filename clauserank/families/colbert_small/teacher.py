"""A teacher's token vectors for the training texts. Computed once, they score any question against any passage."""

from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import Any

import safetensors.torch
import torch
from torch.nn.functional import normalize

from clauserank.core.files import read_json, write_json
from clauserank.core.progress import progress
from clauserank.families.colbert.scoring import embed_passages, embed_questions
from clauserank.training.int8 import quantised
from clauserank.training.schedule import TrainingSet

FOLDER = "teacher"
# A dot product needs only the directions in which the questions' tokens vary.
_DIMENSIONS = 384
_NEAREST, _TEXTS_A_STEP = 8, 256


class Teacher:
    def __init__(self, folder: Path) -> None:
        keys, arrays = read_json(folder / "texts.json"), safetensors.torch.load_file(folder / "vectors.safetensors")
        texts = [*keys["questions"], *keys["passages"]]
        self.tokens = dict(zip(texts, arrays["tokens"].split(arrays["lengths"].tolist()), strict=True))
        # For each passage, the training questions, of any contract, that it suits best.
        nearest = ([keys["questions"][row] for row in rows] for rows in arrays["nearest"].tolist())
        self.nearest = dict(zip(keys["passages"], nearest, strict=True))


def teach(model: Any, data: TrainingSet, int8_on_cpu: bool) -> None:
    """Write what `Teacher` reads."""
    collection, model = data.collection, model.eval()
    questions = sorted(set(data.examples["question_id"]))
    passages = sorted(set(data.examples["passage_id"]))
    steps = _steps([collection.question_text[key] for key in questions], "Encoding questions")
    asked = [tokens.cpu() for step in steps for tokens in embed_questions(model, step)]
    basis = torch.linalg.eigh((every := torch.cat(asked)).T @ every)[1].flip(1)[:, :_DIMENSIONS]
    steps = _steps([collection.passage_text[key] for key in passages], "Encoding passages")
    read = (tokens.cpu() for step in steps for tokens in passage_tokens(model, step))
    with quantised(model, int8_on_cpu):
        stored = [(tokens @ basis).half() for tokens in chain(asked, read)]

    means = normalize(torch.stack([tokens.float().mean(dim=0) for tokens in stored]))
    similarities = (part @ means[: len(asked)].T for part in means[len(asked) :].split(_TEXTS_A_STEP))
    nearest = torch.cat([part.topk(min(_NEAREST, len(asked))).indices for part in similarities])
    write_json(data.folder / FOLDER / "texts.json", {"questions": questions, "passages": passages})
    arrays = {"tokens": torch.cat(stored), "lengths": torch.tensor(list(map(len, stored))), "nearest": nearest}
    safetensors.torch.save_file(arrays, data.folder / FOLDER / "vectors.safetensors")


def passage_tokens(model: Any, texts: Sequence[str]) -> list[torch.Tensor]:
    """A passage that is read in pieces has the tokens of them all."""
    pieces, owners = embed_passages(model, texts)
    rest = iter(pieces)
    return [torch.cat([next(rest) for _ in range(count)]) for count in owners.bincount().tolist()]


def _steps(texts: Sequence[str], label: str) -> Iterator[Sequence[str]]:
    return (texts[first : first + _TEXTS_A_STEP] for first in progress(range(0, len(texts), _TEXTS_A_STEP), label))
