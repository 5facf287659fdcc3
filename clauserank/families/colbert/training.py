"""ColBERT's losses. Both use the whole batch, wherever the labels settle a pair."""

import torch
from sentence_transformers import MultiVectorEncoder

from clauserank.data.grades import UNKNOWN
from clauserank.families.colbert.scoring import embed_questions, maxsim
from clauserank.families.colbert.settings import Loss
from clauserank.training.schedule import Example, TrainingSet


def loss(model: MultiVectorEncoder, batch: list[Example], data: TrainingSet, settings: Loss) -> torch.Tensor:
    passages = list(dict.fromkeys(passage for example in batch for passage in example.passages))
    questions = list(dict.fromkeys(example.question for example in batch))
    if settings.name == "graded":
        # Questions are cheap to encode, so each passage teaches every question that it answers.
        questions = list(dict.fromkeys(key for passage in passages for key in data.positive_for.get(passage, [])))
    vectors = embed_questions(model, [data.collection.question_text[question] for question in questions])
    scores = maxsim(model, vectors, [data.collection.passage_text[passage] for passage in passages])
    grades = scores.new_tensor([[data.grades(question, passage) for passage in passages] for question in questions])
    if settings.name == "graded":
        lengths = scores.new_tensor([[len(tokens)] for tokens in vectors])
        return graded(scores / lengths / settings.temperature, grades)
    targets = [
        (questions.index(example.question), passages.index(passage))
        for example in batch
        for passage in example.positives
    ]
    return contrastive(scores / settings.temperature, grades, targets)


def contrastive(logits: torch.Tensor, grades: torch.Tensor, targets: list[tuple[int, int]]) -> torch.Tensor:
    """Each (question, positive) against only those passages that have grade 0 for the question."""
    questions, positives = torch.tensor(targets, device=logits.device).T
    competing = (grades[questions] == 0).scatter(1, positives[:, None], True)
    return torch.nn.functional.cross_entropy(logits[questions].masked_fill(~competing, -torch.inf), positives)


def graded(logits: torch.Tensor, grades: torch.Tensor) -> torch.Tensor:
    """Each judged passage against each one with a lower grade, weighted by the gap. Equal grades never compete."""
    gaps = (grades[:, :, None] - grades[:, None, :]).clamp(min=0) * (grades != UNKNOWN)[:, None, :]
    return (gaps * torch.nn.functional.softplus(logits[:, None, :] - logits[:, :, None])).sum() / gaps.sum()
