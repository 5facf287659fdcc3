"""The cross-encoder's losses."""

import torch
from sentence_transformers.cross_encoder import CrossEncoder
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from clauserank.families.reranker.scoring import logits
from clauserank.families.reranker.settings import Loss
from clauserank.training.schedule import Example, TrainingSet


def loss(model: CrossEncoder, batch: list[Example], data: TrainingSet, settings: Loss) -> torch.Tensor:
    pairs = [
        (data.collection.question_text[example.question], data.collection.passage_text[passage])
        for example in batch
        for passage in example.passages
    ]
    scores = logits(model, pairs)
    labels = [[1.0] * len(example.positives) + [0.0] * len(example.negatives) for example in batch]
    if settings.name == "bce":
        return binary_cross_entropy_with_logits(scores, scores.new_tensor([label for row in labels for label in row]))
    groups = zip(scores.split([len(row) for row in labels]), labels, strict=True)
    return torch.stack([cross_entropy(group, group.new_tensor(row) / sum(row)) for group, row in groups]).mean()
