"""A small encoder under ONNX Runtime, so that search needs no PyTorch."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from clauserank.core.errors import ClauseRankError
from clauserank.core.files import read_json
from clauserank.core.hub import download
from clauserank.core.workers import in_threads
from clauserank.encoders.onnx_model import OnnxModel
from clauserank.encoders.static import StaticVectors, unit
from clauserank.encoders.windows import load_tokenizer, split_to_length

FOLDER, MODEL_FILE, SCORING_FILE = "encoder", "model.onnx", "scoring.json"
POINTER_FILE = "encoder.json"
FORMAT_VERSION = 1
MAX_TOKENS = 254


class Scoring(NamedTuple):
    """How a ColBERT model was trained to score. The defaults suit a plain sentence encoder."""

    question_prefix: str = ""
    clause_prefix: str = ""
    # A clause's tokens that nothing matches, such as punctuation.
    skipped: Sequence[int] = ()
    # These turn the mean MaxSim into the log-odds of being evidence, so that one encoder can stand in for another.
    scale: float = 1.0
    offset: float = 0.0
    format_version: int = FORMAT_VERSION

    @classmethod
    def read(cls, file: Path) -> "Scoring":
        try:
            values = read_json(file)
            if values["format_version"] > FORMAT_VERSION:
                raise ClauseRankError(f"{file} has format version {values['format_version']}; upgrade clauserank")
            return cls(**values)
        except (ValueError, KeyError, TypeError) as error:
            raise ClauseRankError(f"{file} is damaged; fetch it again ({error})") from error


def locate_encoder(model: Path) -> tuple[Path, Path]:
    """The folder and the weights of a `full` model's encoder, which it carries or else names on the Hub."""
    if not (model / POINTER_FILE).is_file():
        return model / FOLDER, model / FOLDER / MODEL_FILE
    origin = read_json(model / POINTER_FILE)
    snapshot = download(origin["name"], origin["revision"], ["tokenizer.json", origin["file"]])
    return snapshot, snapshot / origin["file"]


class TextEncoder:
    def __init__(self, folder: Path, weights: Path | None = None, texts_remembered: int | None = None) -> None:
        self.folder, self.weights, self.tokenizer = folder, weights or folder / MODEL_FILE, load_tokenizer(folder)
        self.scoring = Scoring.read(folder / SCORING_FILE) if (folder / SCORING_FILE).exists() else Scoring()
        self._model, self._tokens = OnnxModel(self.weights), lru_cache(texts_remembered)(self._encode)

    def question(self, text: str) -> np.ndarray:
        """A vector for each token."""
        return self._tokens(text, True)

    def clause(self, text: str) -> np.ndarray:
        return self._tokens(text, False)

    def _encode(self, text: str, is_question: bool) -> np.ndarray:
        vectors, prefix = [], self.scoring.question_prefix if is_question else self.scoring.clause_prefix
        for piece in split_to_length(self.tokenizer, text, MAX_TOKENS, overlap=0):
            ids = np.array(self.tokenizer.encode(prefix + piece).ids, np.int64)
            vectors.append(self._run(ids)[is_question | ~np.isin(ids, self.scoring.skipped)])
        return np.concatenate(vectors)

    def token_alone(self, token: int) -> np.ndarray:
        first, last = self.tokenizer.encode("").ids
        return self._run(np.array([first, token, last], np.int64)).mean(axis=0)

    def _run(self, ids: np.ndarray) -> np.ndarray:
        return self._model(
            {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        )

    def sentences(self, texts: Sequence[str]) -> np.ndarray:
        distinct = list(dict.fromkeys(texts))
        vectors = dict(zip(distinct, in_threads(self.question, distinct), strict=True))
        return np.array([unit(vectors[text].mean(axis=0)) for text in texts])

    @cached_property
    def static(self) -> StaticVectors:
        return StaticVectors.load(self.folder, self.weights, self.tokenizer)
