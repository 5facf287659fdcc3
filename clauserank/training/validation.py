"""Scoring a saved model on validation questions, with the test's scorer and measure."""

import random
from pathlib import Path
from typing import Any

from clauserank.core.errors import ClauseRankError
from clauserank.data.bm25 import retrieve
from clauserank.data.tables import Collection
from clauserank.evaluation.measures import evaluate, judged_part
from clauserank.training.scoring import rerank
from clauserank.training.settings import ValidationSettings

MEASURE = "ndcg@10"


class Validation:
    def __init__(
        self, collection: Collection, depth: int | None, trained_on: Collection, settings: ValidationSettings
    ) -> None:
        # A corpus-wide question that training also asks would reward memorising it.
        unseen = sorted(set(collection.question_text) - set(trained_on.question_text))
        if not unseen:
            raise ClauseRankError("training asks every validation question too; set data.held_out_questions")
        chosen = random.Random(settings.seed).sample(unseen, min(len(unseen), settings.questions or len(unseen)))
        self.collection = collection.asked_as({key: collection.question_text[key] for key in chosen})
        self.questions = self.collection.questions
        self.candidates = judged_part(retrieve(self.collection, depth), collection)

    def __call__(self, family: str, folder: Path, encoder: Any) -> dict[str, float]:
        """The measure, with the sources weighing equally, and then by source if there are several."""
        run = rerank(family, folder, encoder, self.collection, self.candidates, "the model in training")
        results = evaluate(run, self.collection, self.questions, [MEASURE]).merge(self.questions, on="question_id")
        means = results.groupby("source")["value"].mean()
        by_source = {f"{source}_{MEASURE}": float(mean) for source, mean in means.items()}
        return {MEASURE: float(means.mean())} | (by_source if len(means) > 1 else {})
