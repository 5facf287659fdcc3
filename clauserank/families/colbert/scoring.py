"""Late interaction: a score is each query token's best match in the passage, summed (MaxSim)."""

import string
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from sentence_transformers import MultiVectorEncoder
from sentence_transformers.base.modules import Dense, Normalize, Transformer
from sentence_transformers.multi_vector_encoder.modules import MultiVectorMask

from clauserank.core.files import read_json
from clauserank.encoders.windows import Pair, split_to_length
from clauserank.families.colbert.pylate_format import save
from clauserank.families.colbert.settings import Encoder
from clauserank.training import devices
from clauserank.training.batching import Features, by_length
from clauserank.training.bert import take_shortcuts
from clauserank.training.int8 import quantised
from clauserank.training.scoring import (
    best_piece,
    check_length,
    check_trained,
    flatten,
    plain_tokenizer,
    score_by_passage,
)

__all__ = ["embed_questions", "load", "maxsim", "save", "score"]


def load(folder: Path, encoder: Encoder) -> MultiVectorEncoder:
    options = {"dtype": torch.float32}
    if _is_late_interaction(folder):
        model = MultiVectorEncoder(str(folder), device=devices.device(), model_kwargs=options, local_files_only=True)
    else:
        model = MultiVectorEncoder(
            modules=_token_vectors(Transformer(str(folder), model_kwargs=options)), device=devices.device()
        )
    check_trained(model[0].auto_model, folder)
    for name, length in encoder.model_dump(include={"query_length", "document_length"}).items():
        check_length(model, name, length)
        setattr(model[0], name, length)
    if model[0].query_expansion:
        model[0].query_expansion = model[0].query_expansion | {"length": encoder.query_length}
    take_shortcuts(model[0].auto_model)
    return model


def _is_late_interaction(folder: Path) -> bool:
    """Older PyLate checkpoints have no `model_type`, and are known by their prefixes."""
    file = folder / "config_sentence_transformers.json"
    config = read_json(file) if file.is_file() else {}
    if config.get("model_type") in ("ColBERT", "MultiVectorEncoder") or "query_prefix" in config:
        return True
    return "HF_ColBERT" in (read_json(folder / "config.json").get("architectures") or [])


def _token_vectors(transformer: Transformer) -> list[torch.nn.Module]:
    """A plain encoder's token vectors already retrieve well, so the projection starts as the identity."""
    size, name = transformer.get_embedding_dimension(), "token_embeddings"
    return [
        transformer,
        Dense(size, size, bias=False, activation_function=None, init_weight=torch.eye(size), module_input_name=name),
        MultiVectorMask(skiplist_words=list(string.punctuation)),
        Normalize(module_input_name=name),
    ]


def score(model: MultiVectorEncoder, pairs: Sequence[Pair], encoder: Encoder) -> np.ndarray:
    model.eval()
    questions = list(dict.fromkeys(question for question, _ in pairs))
    with torch.inference_mode():
        vectors = dict(zip(questions, embed_questions(model, questions), strict=True))
    with quantised(model, encoder.int8_on_cpu):
        return score_by_passage(lambda asked, passages: maxsim(model, [vectors[key] for key in asked], passages), pairs)


def embed_questions(model: MultiVectorEncoder, questions: Sequence[str]) -> list[torch.Tensor]:
    """Each question's token vectors. One that is too long is encoded in pieces, and keeps every token."""
    room = _room(model, "query")
    groups = [split_to_length(plain_tokenizer(model), question, room, overlap=0) for question in questions]
    vectors = iter(_embed(model, "query", flatten(groups)[0]))
    return [torch.cat([next(vectors) for _ in group]) for group in groups]


def maxsim(model: MultiVectorEncoder, questions: Sequence[torch.Tensor], passages: Sequence[str]) -> torch.Tensor:
    """Questions by passages. A passage that is too long is read in pieces."""
    pieces, owners = embed_passages(model, passages)
    return best_piece(summed(best_matches(questions, pieces), questions), owners)


def embed_passages(model: MultiVectorEncoder, passages: Sequence[str]) -> tuple[list[torch.Tensor], torch.Tensor]:
    """The token vectors of each piece, and the passage that it came from."""
    room = _room(model, "document")
    pieces, owners = flatten([split_to_length(plain_tokenizer(model), passage, room) for passage in passages])
    return _embed(model, "document", pieces), owners


def best_matches(questions: Sequence[torch.Tensor], pieces: Sequence[torch.Tensor]) -> torch.Tensor:
    """The tokens of all questions by pieces."""
    tokens = torch.cat(list(questions))
    return torch.stack([(tokens @ piece.T).max(dim=1).values for piece in pieces], dim=1)


def summed(matches: torch.Tensor, questions: Sequence[torch.Tensor]) -> torch.Tensor:
    return torch.stack([part.sum(dim=0) for part in matches.split([len(question) for question in questions])])


def _room(model: MultiVectorEncoder, task: str) -> int:
    length: int = getattr(model[0], f"{task}_length")
    return length - len(plain_tokenizer(model).encode(model.prompts[task] or ""))


def _embed(model: MultiVectorEncoder, task: str, texts: list[str]) -> list[torch.Tensor]:
    def forward(features: Features) -> list[torch.Tensor]:
        output = model(features, task=task)
        vectors = torch.nn.functional.normalize(output["token_embeddings"].float(), dim=-1)
        return [row[kept] for row, kept in zip(vectors, output["attention_mask"].bool(), strict=True)]

    return by_length(model, texts, len, forward, prompt=model.prompts[task], task=task)
