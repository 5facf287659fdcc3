"""Scoring pairs with a cross-encoder. Scores are logits: a sigmoid would tie the best ones."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from sentence_transformers import CrossEncoder

from clauserank.core.errors import ClauseRankError
from clauserank.core.progress import progress
from clauserank.encoders.windows import Pair, split_to_length
from clauserank.families.reranker.settings import Encoder
from clauserank.training import devices
from clauserank.training.batching import Features, by_length
from clauserank.training.bert import take_shortcuts
from clauserank.training.int8 import quantised
from clauserank.training.scoring import best_piece, check_length, check_trained, flatten, plain_tokenizer

MIN_PASSAGE_TOKENS = 16
_PAIRS_A_STEP = 256


def load(folder: Path, encoder: Encoder) -> CrossEncoder:
    model = CrossEncoder(
        str(folder),
        max_length=encoder.max_length,
        activation_fn=torch.nn.Identity(),
        device=devices.device(),
        model_kwargs={"dtype": torch.float32},
        local_files_only=True,
    )
    check_trained(model[0].auto_model, folder)
    check_length(model, "max_length", encoder.max_length)
    _keep_head_precise(model)
    take_shortcuts(model[0].auto_model)
    return model


def save(model: CrossEncoder, folder: Path) -> None:
    # The generated card would quote the training text.
    model.save_pretrained(str(folder), create_model_card=False)


def score(model: CrossEncoder, pairs: Sequence[Pair], encoder: Encoder) -> np.ndarray:
    model.eval()
    distinct = list(dict.fromkeys(pairs))
    scores: dict[Pair, float] = {}
    with quantised(model, encoder.int8_on_cpu), torch.inference_mode():
        for first in progress(range(0, len(distinct), _PAIRS_A_STEP), f"Scoring {len(distinct):,} pairs"):
            step = distinct[first : first + _PAIRS_A_STEP]
            scores.update(zip(step, logits(model, step).tolist(), strict=True))
    return np.array([scores[pair] for pair in pairs])


def logits(model: CrossEncoder, pairs: Sequence[Pair]) -> torch.Tensor:
    """One logit a pair. A passage that does not fit beside its question is read in pieces."""
    pieces, owners = flatten([_fitting_pairs(model, *pair) for pair in pairs])

    def forward(features: Features) -> Sequence[torch.Tensor]:
        return model(features)["scores"].view(-1, 1).float().unbind()

    return best_piece(torch.cat(by_length(model, pieces, lambda pair: len(pair[0]) + len(pair[1]), forward)), owners)


def _fitting_pairs(model: CrossEncoder, question: str, passage: str) -> list[Pair]:
    tokenizer = plain_tokenizer(model)
    taken = len(tokenizer.encode(question, add_special_tokens=False)) + tokenizer.num_special_tokens_to_add(True)
    room = model.max_seq_length - taken
    if room < MIN_PASSAGE_TOKENS:
        raise ClauseRankError(
            f"the question {question!r:.80}… takes {taken} of the {model.max_seq_length} tokens of a pair; "
            "shorten it, or raise encoder.max_length"
        )
    return [(question, piece) for piece in split_to_length(tokenizer, passage, room)]


def _keep_head_precise(model: CrossEncoder) -> None:
    """bf16 has under three digits, so a logit rounded to it would tie with its neighbours."""
    heads = [layer for layer in model.modules() if isinstance(layer, torch.nn.Linear) and layer.out_features == 1]
    if not heads:
        raise ClauseRankError("the base model must be a cross-encoder with a single score")

    def recompute(layer: torch.nn.Linear, inputs: tuple[torch.Tensor], _: torch.Tensor) -> torch.Tensor:
        with torch.autocast(devices.device(), enabled=False):
            return torch.nn.functional.linear(inputs[0].float(), layer.weight, layer.bias)

    heads[-1].register_forward_hook(recompute)
