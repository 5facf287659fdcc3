"""Cosine similarity of one vector a text. Texts that are too long are read in pieces, as the trained models do."""

from collections.abc import Sequence

import pandas as pd
import torch
from sentence_transformers import SentenceTransformer

from clauserank.data.tables import Collection
from clauserank.encoders.pretrained import Baseline, Pretrained, locate
from clauserank.encoders.windows import split_to_length
from clauserank.evaluation.measures import judged_part
from clauserank.families.reranker import scoring as cross_encoder
from clauserank.families.reranker.settings import Encoder
from clauserank.training import devices
from clauserank.training.scoring import best_piece, flatten, plain_tokenizer, rescored, score_by_passage

_RERANKED = 20


def rerank(
    baseline: Baseline, collection: Collection, candidates: pd.DataFrame, system: str
) -> tuple[pd.DataFrame, dict[str, str]]:
    """The model's run, and its name and resolved revision."""
    folder, origin = locate(baseline)
    model = SentenceTransformer(str(folder), device=devices.device(), local_files_only=True).eval()
    pairs = collection.texts(candidates)
    questions = list(dict.fromkeys(question for question, _ in pairs))
    pieces, owners = _embed(model, questions, baseline.query_prompt)
    pooled = torch.nn.functional.normalize(
        pieces.new_zeros(len(questions), pieces.shape[1]).index_add(0, owners, pieces)
    )
    vector = dict(zip(questions, pooled, strict=True))

    def matrix(asked: Sequence[str], passages: Sequence[str]) -> torch.Tensor:
        vectors, owners = _embed(model, passages, "")
        return best_piece(torch.stack([vector[question] for question in asked]) @ vectors.T, owners)

    return rescored(candidates, system, score_by_passage(matrix, pairs)), origin


def with_cross_encoder(model: Pretrained, collection: Collection, run: pd.DataFrame, system: str) -> pd.DataFrame:
    """The run with each question's best passages put in a stock cross-encoder's order."""
    best = (
        judged_part(run, collection)
        .sort_values("score", ascending=False, kind="stable")
        .groupby("question_id")
        .head(_RERANKED)
    )
    settings = Encoder(max_length=512, int8_on_cpu=False)
    logits = cross_encoder.score(cross_encoder.load(locate(model)[0], settings), collection.texts(best), settings)
    rest = run.drop(best.index)
    return pd.concat(
        [rescored(best, system, logits), rest.assign(system=system, score=rest["score"] + logits.min(initial=0) - 2)]
    )


def _embed(model: SentenceTransformer, texts: Sequence[str], prompt: str) -> tuple[torch.Tensor, torch.Tensor]:
    tokenizer = plain_tokenizer(model)
    room = model.max_seq_length - len(tokenizer.encode(prompt))
    pieces, owners = flatten([split_to_length(tokenizer, text, room) for text in texts])
    with devices.autocast():
        vectors = model.encode(pieces, prompt=prompt, convert_to_tensor=True, show_progress_bar=False)
    return torch.nn.functional.normalize(vectors.float()), owners
