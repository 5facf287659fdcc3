"""Distillation: the model learns what the teacher makes of every pair in a batch, labelled or not."""

import random
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import torch
from sentence_transformers import MultiVectorEncoder
from torch.nn.functional import kl_div, mse_loss, normalize, pad

from clauserank.families.colbert.scoring import best_matches, embed_questions, load, summed
from clauserank.families.colbert.training import answered, as_logits, labels, ranked
from clauserank.families.colbert_small.settings import Encoder, Loss
from clauserank.families.colbert_small.teacher import FOLDER, Teacher, passage_tokens
from clauserank.training.schedule import Example, TrainingSet

# How many questions, and how many passages, settle the rotation between the two models' vectors.
_SAMPLE = 400


class Tokens(NamedTuple):
    """One model's vectors for each text of a batch."""

    questions: Sequence[torch.Tensor]
    passages: Sequence[torch.Tensor]


def loss(model: MultiVectorEncoder, batch: list[Example], data: TrainingSet, settings: Loss) -> torch.Tensor:
    base = Path(model[0].auto_model.name_or_path)
    teacher, rotation = _teacher(data, base, model[0].query_length, model[0].document_length)
    passages = list(dict.fromkeys(passage for example in batch for passage in example.passages))
    own = answered(passages, data)
    others = sorted({question for passage in passages for question in teacher.nearest[passage]} - set(own))
    questions = own + random.Random(repr(batch)).sample(others, min(len(others), settings.borrowed_questions))

    both = ours, theirs = _encoded(model, teacher, data, questions, passages)
    matches = [best_matches(*tokens) for tokens in both]
    logits, targets = (
        as_logits(summed(table, asked), asked, settings.temperature)
        for table, (asked, _) in zip(matches, both, strict=True)
    )
    weights = settings.weights
    total = distilled(logits, targets) + weights.labels * ranked(
        logits[: len(own)], *labels(own, passages, data, logits)
    )
    # Single tokens can be compared only if both models cut words alike.
    if list(map(len, ours.questions)) == list(map(len, theirs.questions)):
        vectors, wanted = _aligned(ours, theirs)
        total = total + weights.matches * mse_loss(*matches) / settings.temperature**2
        total = total + weights.vectors * (1 - (vectors * (wanted @ rotation)).sum(dim=1)).mean()
    return total


def distilled(logits: torch.Tensor, targets: torch.Tensor) -> torch.Tensor:
    """The divergence from the teacher's choice among the passages and "none of them", whose logit is 0."""
    chosen, wanted = (pad(scores, (0, 1)).log_softmax(dim=1) for scores in (logits, targets))
    return kl_div(chosen, wanted, log_target=True, reduction="batchmean")


def _encoded(
    model: MultiVectorEncoder, teacher: Teacher, data: TrainingSet, questions: list[str], passages: list[str]
) -> tuple[Tokens, Tokens]:
    asked = embed_questions(model, [data.collection.question_text[key] for key in questions])
    ours = Tokens(asked, passage_tokens(model, [data.collection.passage_text[key] for key in passages]))
    return ours, Tokens(*([teacher.tokens[key].to(asked[0]) for key in keys] for keys in (questions, passages)))


def _aligned(ours: Tokens, theirs: Tokens) -> tuple[torch.Tensor, torch.Tensor]:
    pairs = zip([*ours.questions, *ours.passages], [*theirs.questions, *theirs.passages], strict=True)
    alike = [(own, other) for own, other in pairs if len(own) == len(other)]
    own, other = zip((ours.questions[0][:0], theirs.questions[0][:0]), *alike, strict=True)
    return torch.cat(own), normalize(torch.cat(other))


@lru_cache(1)
def _teacher(data: TrainingSet, base: Path, query_length: int, document_length: int) -> tuple[Teacher, torch.Tensor]:
    """With the rotation that brings its vectors nearest to the untrained model's, which a resumed run finds again."""
    teacher, rng = Teacher(data.folder / FOLDER), random.Random(0)
    keys = (sorted(set(data.examples[column])) for column in ("question_id", "passage_id"))
    questions, passages = (rng.sample(own, min(len(own), _SAMPLE)) for own in keys)
    encoder = Encoder(query_length=query_length, document_length=document_length, int8_on_cpu=False)
    with torch.random.fork_rng(), torch.no_grad():
        ours, theirs = _aligned(*_encoded(load(base, encoder).eval(), teacher, data, questions, passages))
    left, _, right = torch.linalg.svd(theirs.T @ ours, full_matrices=False)
    return teacher, (left @ right).clone()
