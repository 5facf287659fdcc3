"""What a model family provides, and how a model turns candidates into a run."""

import importlib
from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, Protocol, cast

import numpy as np
import pandas as pd
import torch
import transformers

from clauserank.core.errors import ClauseRankError
from clauserank.core.progress import progress
from clauserank.core.tables import Collection
from clauserank.neural import processes
from clauserank.windows import Pair

_PASSAGES_A_STEP = 128

# Its bars for loading and saving weights would bury ours.
transformers.logging.disable_progress_bar()


class Scoring(Protocol):
    """The module `clauserank.families.<family>.scoring.model`."""

    def load(self, folder: Path, encoder: Any) -> Any: ...

    def save(self, model: Any, folder: Path) -> None: ...

    def score(self, model: Any, pairs: Sequence[Pair], encoder: Any) -> np.ndarray: ...


def scoring(family: str) -> Scoring:
    return cast(Scoring, importlib.import_module(f"clauserank.families.{family}.scoring.model"))


def score_by_passage(
    matrix: Callable[[Sequence[str], Sequence[str]], torch.Tensor], pairs: Sequence[Pair]
) -> np.ndarray:
    """Score pairs with a model that encodes the two sides apart. Each passage is encoded once, then let go."""
    wanted: dict[str, list[tuple[int, str]]] = defaultdict(list)
    for place, (question, passage) in enumerate(pairs):
        wanted[passage].append((place, question))
    passages, scores = sorted(wanted, key=len), np.empty(len(pairs))
    for first in progress(range(0, len(passages), _PASSAGES_A_STEP), f"Encoding {len(passages):,} passages"):
        step = passages[first : first + _PASSAGES_A_STEP]
        questions = list(dict.fromkeys(question for passage in step for _, question in wanted[passage]))
        with torch.inference_mode():
            found = dict(zip(questions, matrix(questions, step).tolist(), strict=True))
        for column, passage in enumerate(step):
            for place, question in wanted[passage]:
                scores[place] = found[question][column]
    return scores


def shared_out(score: Callable[[list[Pair]], np.ndarray], pairs: Sequence[Pair]) -> np.ndarray:
    """The scores of all pairs. Each process scores those of its own passages."""
    numbers = {passage: number for number, passage in enumerate(dict.fromkeys(passage for _, passage in pairs))}
    own = [
        place for place, (_, passage) in enumerate(pairs) if numbers[passage] % processes.count() == processes.rank()
    ]
    scores = np.zeros(len(pairs))
    if own:
        scores[own] = score([pairs[place] for place in own])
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
