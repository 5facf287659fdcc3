"""Scoring pairs with a cross-encoder. Scores are logits: a sigmoid would tie the best ones."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import numpy as np
import torch
from sentence_transformers import CrossEncoder
from sentence_transformers.util import batch_to_device

from clauserank.core.errors import ClauseRankError
from clauserank.core.progress import progress
from clauserank.families.reranker.scoring.int8 import Int8Scorer
from clauserank.families.reranker.settings import Encoder
from clauserank.neural import hardware
from clauserank.neural.batches import best_piece, by_length, check_length, flatten, plain_tokenizer
from clauserank.neural.family import Pair
from clauserank.windows import fit

MIN_PASSAGE_TOKENS = 16
_PAIRS_A_STEP = 256


def load(folder: Path, encoder: Encoder) -> CrossEncoder:
    model = CrossEncoder(
        str(folder),
        max_length=encoder.max_length,
        activation_fn=torch.nn.Identity(),
        device=hardware.device(),
        model_kwargs={"dtype": torch.float32},
        local_files_only=True,
    )
    check_length(model, "max_length", encoder.max_length)
    _keep_head_precise(model)
    return model


def save(model: CrossEncoder, folder: Path) -> None:
    # The generated card would quote the training text.
    model.save_pretrained(str(folder), create_model_card=False)


def score(model: CrossEncoder, pairs: Sequence[Pair], encoder: Encoder) -> np.ndarray:
    model.eval()
    run = Int8Scorer(model) if encoder.int8_on_cpu and hardware.device() == "cpu" else None
    distinct = list(dict.fromkeys(pairs))
    scores: dict[Pair, float] = {}
    with torch.inference_mode():
        for first in progress(range(0, len(distinct), _PAIRS_A_STEP), f"Scoring {len(distinct):,} pairs"):
            step = distinct[first : first + _PAIRS_A_STEP]
            scores.update(zip(step, logits(model, step, run).tolist(), strict=True))
    return np.array([scores[pair] for pair in pairs])


def logits(
    model: CrossEncoder, pairs: Sequence[Pair], run: Callable[[list[Pair]], torch.Tensor] | None = None
) -> torch.Tensor:
    """One logit a pair. A passage that does not fit beside its question is read in pieces."""
    pieces, owners = flatten([_fitting_pairs(model, *pair) for pair in pairs])
    if run:
        return best_piece(run(pieces), owners)
    found = by_length(partial(_forward, model), pieces, lambda pair: len(pair[0]) + len(pair[1]))
    return best_piece(torch.stack(found), owners)


def _fitting_pairs(model: CrossEncoder, question: str, passage: str) -> list[Pair]:
    tokenizer = plain_tokenizer(model)
    taken = len(tokenizer.encode(question, add_special_tokens=False)) + tokenizer.num_special_tokens_to_add(True)
    room = model.max_seq_length - taken
    if room < MIN_PASSAGE_TOKENS:
        raise ClauseRankError(
            f"the question {question!r:.80}… takes {taken} of the {model.max_seq_length} tokens of a pair; "
            "shorten it, or raise encoder.max_length"
        )
    return [(question, piece) for piece in fit(tokenizer, passage, room)]


def _forward(model: CrossEncoder, pairs: list[Pair]) -> Sequence[torch.Tensor]:
    with hardware.autocast():
        return model(batch_to_device(model.preprocess(pairs), model.device))["scores"].view(-1).float().unbind()


def _keep_head_precise(model: CrossEncoder) -> None:
    """bf16 has under three digits, so a logit rounded to it would tie with its neighbours."""
    heads = [layer for layer in model.modules() if isinstance(layer, torch.nn.Linear) and layer.out_features == 1]
    if not heads:
        raise ClauseRankError("the base model must be a cross-encoder with a single score")

    def recompute(layer: torch.nn.Linear, inputs: tuple[torch.Tensor], _: torch.Tensor) -> torch.Tensor:
        with hardware.full_precision():
            return torch.nn.functional.linear(inputs[0].float(), layer.weight, layer.bias)

    heads[-1].register_forward_hook(recompute)
