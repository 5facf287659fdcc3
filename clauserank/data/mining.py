"""Training pairs: best-overlap positives and BM25 hard negatives."""

from itertools import islice

import pandas as pd
from pydantic import PositiveInt

from clauserank.core.settings import Name, Settings
from clauserank.data import bm25
from clauserank.data.grades import Grades
from clauserank.data.tables import EXAMPLES, Collection, rows


class MineSettings(Settings):
    negatives: PositiveInt
    min_grade: dict[Name, PositiveInt]


def mine(collection: Collection, settings: MineSettings) -> pd.DataFrame:
    """Negatives have grade 0. A passage graded below `min_grade` but above 0 is neither kind."""
    source = dict(rows(collection.questions, "question_id", "source"))
    holders = collection.judgements[collection.judgements["holds_evidence"]]
    examples = [
        (question, passage, grade)
        for question, passage, grade in rows(holders, "question_id", "passage_id", "grade")
        if grade >= settings.min_grade.get(source[question], 1)
    ]
    answered = {question for question, _, _ in examples}
    grades = Grades(collection)
    for question, hits in bm25.rankings(collection):
        if question in answered:
            negatives = (passage for passage, _ in hits if grades(question, passage) == 0)
            examples += [(question, passage, 0) for passage in islice(negatives, settings.negatives)]
    return EXAMPLES.frame(examples)
