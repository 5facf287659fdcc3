"""Labels of absence: stated by a source, or borrowed from one that checked every contract, as CUAD did."""

from collections import defaultdict
from dataclasses import replace

import pandas as pd

from clauserank.core.files import text_digest
from clauserank.data.clause_types import ClauseTypes
from clauserank.data.splitting import with_unanswered
from clauserank.data.tables import QUESTIONS, LabelledSet, rows
from clauserank.ranking.questions import separate


def with_absent(
    split: LabelledSet, whole: LabelledSet, exhaustive: LabelledSet | None, clause_types: ClauseTypes
) -> LabelledSet:
    """A split of `whole`, with a question that has no evidence wherever a contract is known to lack the clause."""
    split = with_unanswered(split, whole)
    borrowed = [_borrowed(split, exhaustive, clause_types)] if exhaustive else []
    return replace(split, questions=pd.concat([split.questions, *borrowed], ignore_index=True))


def _borrowed(split: LabelledSet, exhaustive: LabelledSet, clause_types: ClauseTypes) -> pd.DataFrame:
    """Contracts are matched by their text, and categories to clause types by their aliases."""
    present = defaultdict(set)
    for category, document in rows(exhaustive.evidence, "question_id", "document_id"):
        present[document].add(clause_types.of(category.partition(":")[2]))
    by_text = defaultdict[str, set[str]](set)
    for document, text in rows(exhaustive.documents, "document_id", "text"):
        by_text[text_digest(text)] |= present[document]
    checked = {clause_types.of(category.partition(":")[2]) for category in exhaustive.questions["question_id"]}
    asked = split.questions
    labelled = {(key, clause_types.of(separate(text).ask)) for key, text in rows(asked, "document_id", "text")}
    return QUESTIONS.frame(
        (f"{key}:absent:{position:04}", source, domain, clause_type.aliases[source][0], key, "", False, "")
        for key, source, domain, text in rows(split.documents, "document_id", "source", "domain", "text")
        if (types := by_text.get(text_digest(text))) is not None
        for position, (name, clause_type) in enumerate(clause_types.named.items())
        if name in checked and name not in types and clause_type.aliases.get(source) and (key, name) not in labelled
    )
