"""What the labels say of any question and passage."""

import hashlib

from clauserank.data.tables import Collection, rows

UNKNOWN = -1


class Grades:
    """Looks up grades by a passage's wording, so that a copy of a positive never counts as a negative."""

    def __init__(self, collection: Collection) -> None:
        self._wording = {
            passage: hashlib.sha256(" ".join(text.casefold().split()).encode()).digest()
            for passage, text in collection.passage_text.items()
        }
        self._passage_source = collection.passage_source
        self._questions = {
            key: rest for key, *rest in rows(collection.questions, "question_id", "source", "judged_only")
        }
        self._grades: dict[tuple[str, bytes], int] = {}
        for question, passage, grade in rows(collection.judgements, "question_id", "passage_id", "grade"):
            key = question, self._wording[passage]
            self._grades[key] = max(grade, self._grades.get(key, 0))
        self._scope = dict(rows(collection.questions, "question_id", "document_id"))
        self._document = dict(rows(collection.passages, "passage_id", "document_id"))

    def __call__(self, question: str, passage: str) -> int:
        """The grade; 0 only where the labels rule the passage out, otherwise UNKNOWN."""
        source, judged_only = self._questions[question]
        in_scope = source == self._passage_source[passage] and self._scope[question] in ("", self._document[passage])
        return self._grades.get((question, self._wording[passage]), 0 if in_scope and not judged_only else UNKNOWN)

    def is_elsewhere(self, question: str, passage: str) -> bool:
        """Whether the question is asked of one contract, and the passage lies in another."""
        return self._scope[question] not in ("", self._document[passage])
