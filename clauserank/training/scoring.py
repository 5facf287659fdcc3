"""What the families' scoring shares: checks on a model, reading long texts in pieces, and making a run."""

import importlib
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
import pandas as pd
import torch
import transformers
from tokenizers import Tokenizer

from clauserank.core.errors import ClauseRankError
from clauserank.core.progress import progress
from clauserank.data.tables import Collection
from clauserank.encoders.windows import Pair
from clauserank.training import devices, processes

T = TypeVar("T")
_PASSAGES_A_STEP = 128

# Its bars for loading and saving weights would bury ours.
transformers.logging.disable_progress_bar()


def check_trained(backbone: Any, folder: Path) -> None:
    """transformers gives random values to the weights that a checkpoint lacks, with only a warning."""
    verbosity = transformers.logging.get_verbosity()
    transformers.logging.set_verbosity_error()
    _, report = type(backbone).from_pretrained(folder, config=backbone.config, output_loading_info=True)
    transformers.logging.set_verbosity(verbosity)
    # A bare encoder's pooler is not used.
    if missing := sorted(name for name in report["missing_keys"] if not name.startswith("pooler.")):
        raise ClauseRankError(
            f"the model in {folder} lacks the weights {', '.join(missing[:4])}, which would be random; "
            "set model.name to a model of this family, such as a cross-encoder with its head for the reranker"
        )


def scoring(family: str) -> Any:
    """The family's module with `load(folder, encoder)`, `save(model, folder)` and `score(model, pairs, encoder)`."""
    return importlib.import_module(f"clauserank.families.{family}.scoring")


@lru_cache(maxsize=2)
def plain_tokenizer(model: Any) -> Tokenizer:
    """A copy of the model's tokenizer that never truncates, for measuring text."""
    tokenizer = Tokenizer.from_str(model.tokenizer.backend_tokenizer.to_str())
    tokenizer.no_truncation()
    tokenizer.no_padding()
    return tokenizer


def check_length(model: Any, name: str, length: int) -> None:
    limit = model[0].auto_model.config.max_position_embeddings
    if length > limit:
        raise ClauseRankError(f"encoder.{name} is {length}, and the model reads at most {limit} tokens")


def flatten(groups: Sequence[Sequence[T]]) -> tuple[list[T], torch.Tensor]:
    """All the pieces, and the group that each came from."""
    owners = [number for number, group in enumerate(groups) for _ in group]
    return [piece for group in groups for piece in group], torch.tensor(owners, device=devices.device())


def best_piece(scores: torch.Tensor, owners: torch.Tensor) -> torch.Tensor:
    """A passage scores as its best piece does. Pieces run along the last axis."""
    best = scores.new_zeros(*scores.shape[:-1], int(owners[-1]) + 1)
    return best.scatter_reduce(-1, owners.expand_as(scores), scores, "amax", include_self=False)


def score_by_passage(
    matrix: Callable[[Sequence[str], Sequence[str]], torch.Tensor], pairs: Sequence[Pair]
) -> np.ndarray:
    """Score pairs with a model that encodes the two sides apart. Each passage is encoded once, then let go."""
    wanted: dict[str, list[tuple[int, str]]] = defaultdict(list)
    for row, (question, passage) in enumerate(pairs):
        wanted[passage].append((row, question))
    passages, scores = sorted(wanted, key=len), np.empty(len(pairs))
    for first in progress(range(0, len(passages), _PASSAGES_A_STEP), f"Encoding {len(passages):,} passages"):
        step = passages[first : first + _PASSAGES_A_STEP]
        questions = list(dict.fromkeys(question for passage in step for _, question in wanted[passage]))
        with torch.inference_mode():
            by_question = dict(zip(questions, matrix(questions, step).tolist(), strict=True))
        for column, passage in enumerate(step):
            for row, question in wanted[passage]:
                scores[row] = by_question[question][column]
    return scores


def shared_out(score: Callable[[list[Pair]], np.ndarray], pairs: Sequence[Pair]) -> np.ndarray:
    """The scores of all pairs. Each process scores those of its own passages."""
    numbers = {passage: number for number, passage in enumerate(dict.fromkeys(passage for _, passage in pairs))}
    assigned = [
        row for row, (_, passage) in enumerate(pairs) if numbers[passage] % processes.count() == processes.rank()
    ]
    scores = np.zeros(len(pairs))
    if assigned:
        scores[assigned] = score([pairs[row] for row in assigned])
    return processes.summed(torch.from_numpy(scores)).numpy()


def rescored(candidates: pd.DataFrame, system: str, scores: np.ndarray) -> pd.DataFrame:
    if not np.isfinite(scores).all():
        question = candidates["question_id"].iloc[int(np.argmin(np.isfinite(scores)))]
        raise ClauseRankError(
            f"{system} gave a score that is not finite, for question {question}; try CLAUSERANK_PRECISION=fp32"
        )
    return candidates.assign(system=system, score=scores.astype(np.float64))


def rerank(
    family: str, folder: Path, encoder: Any, collection: Collection, candidates: pd.DataFrame, system: str
) -> pd.DataFrame:
    module = scoring(family)
    model = module.load(folder, encoder)
    scores = shared_out(lambda pairs: module.score(model, pairs, encoder), collection.texts(candidates))
    return rescored(candidates, system, scores)
