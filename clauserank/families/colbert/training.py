"""ColBERT's losses. Each uses the whole batch, wherever the labels settle a pair."""

from collections.abc import Sequence

import torch
from sentence_transformers import MultiVectorEncoder
from torch.nn.functional import cross_entropy, softplus

from clauserank.data.grades import UNKNOWN
from clauserank.families.colbert.scoring import embed_questions, maxsim
from clauserank.families.colbert.settings import Loss
from clauserank.training.schedule import Example, TrainingSet

# The mean MaxSim that `ranked` puts between answers and other passages, and how much that counts beside their order.
_THRESHOLD, _THRESHOLD_WEIGHT = 0.55, 0.3


def loss(model: MultiVectorEncoder, batch: list[Example], data: TrainingSet, settings: Loss) -> torch.Tensor:
    passages = list(dict.fromkeys(passage for example in batch for passage in example.passages))
    is_published = settings.name == "contrastive"
    questions = list(dict.fromkeys(example.question for example in batch)) if is_published else answered(passages, data)
    vectors = embed_questions(model, [data.collection.question_text[question] for question in questions])
    scores = maxsim(model, vectors, [data.collection.passage_text[passage] for passage in passages])
    logits = as_logits(scores, vectors, settings.temperature)
    if settings.name == "ranked":
        return ranked(logits, *labels(questions, passages, data, logits))
    grades = scores.new_tensor([[data.grades(question, passage) for passage in passages] for question in questions])
    if settings.name == "graded":
        return graded(logits, grades)
    targets = [
        (questions.index(example.question), passages.index(passage))
        for example in batch
        for passage in example.positives
    ]
    return contrastive(scores / settings.temperature, grades, targets)


def as_logits(scores: torch.Tensor, questions: Sequence[torch.Tensor], temperature: float) -> torch.Tensor:
    return (scores / scores.new_tensor([[len(tokens)] for tokens in questions]) - _THRESHOLD) / temperature


def answered(passages: Sequence[str], data: TrainingSet) -> list[str]:
    """Questions are cheap to encode, so each passage teaches every question that it answers."""
    return list(dict.fromkeys(key for passage in passages for key in data.positive_for.get(passage, [])))


def labels(
    questions: Sequence[str], passages: Sequence[str], data: TrainingSet, like: torch.Tensor
) -> tuple[torch.Tensor, torch.Tensor]:
    """Questions by passages: the grades, with 0 for another contract's clauses; and which pairs are positives."""

    def grade(question: str, passage: str) -> int:
        known = data.grades(question, passage)
        return max(known, 0) if data.grades.is_elsewhere(question, passage) else known

    positives = [[question in data.positive_for.get(passage, ()) for passage in passages] for question in questions]
    grades = [[grade(question, passage) for passage in passages] for question in questions]
    return like.new_tensor(grades), like.new_tensor(positives)


def contrastive(logits: torch.Tensor, grades: torch.Tensor, targets: list[tuple[int, int]]) -> torch.Tensor:
    """Each (question, positive) against only those passages that have grade 0 for the question."""
    questions, positives = torch.tensor(targets, device=logits.device).T
    competing = (grades[questions] == 0).scatter(1, positives[:, None], True)
    return cross_entropy(logits[questions].masked_fill(~competing, -torch.inf), positives)


def graded(logits: torch.Tensor, grades: torch.Tensor) -> torch.Tensor:
    """Each judged passage against each one with a lower grade, weighted by the gap. Equal grades never compete."""
    gaps = (grades[:, :, None] - grades[:, None, :]).clamp(min=0) * (grades != UNKNOWN)[:, None, :]
    return (gaps * softplus(logits[:, None, :] - logits[:, :, None])).sum() / gaps.sum()


def ranked(logits: torch.Tensor, grades: torch.Tensor, positives: torch.Tensor) -> torch.Tensor:
    """A softmax of each positive against all passages of a lower grade. Every question counts the same.

    A softmax leaves each question its own level, so a second term keeps the answers above 0 and the rest below.
    """
    rows, columns = positives.nonzero().T
    is_lower = (grades[rows] < grades[rows, columns, None]) & (grades[rows] != UNKNOWN)
    competing = is_lower.scatter(1, columns[:, None], True)
    losses = cross_entropy(logits[rows].masked_fill(~competing, -torch.inf), columns, reduction="none")
    order = (losses / positives.sum(dim=1)[rows]).sum() / len(asked := rows.unique())
    right, wrong = (logits[asked].masked_fill(~kept[asked], -1e4).logsumexp(1) for kept in (grades > 0, grades == 0))
    return order + _THRESHOLD_WEIGHT * (softplus(-right) + softplus(wrong)).mean()
