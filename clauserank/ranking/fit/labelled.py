"""Labelled questions in terms of clauses."""

from collections import defaultdict
from collections.abc import Container, Iterable
from typing import NamedTuple

import numpy as np

from clauserank.core.progress import progress
from clauserank.core.workers import in_processes
from clauserank.data.clause_types import ClauseTypes
from clauserank.data.tables import LabelledSet, rows
from clauserank.ranking.contract import CONTRACTS_WORTH_PROCESSES, Contract, analyse
from clauserank.ranking.questions import separate


class LabelledQuestion(NamedTuple):
    question_id: str
    domain: str
    contract: Contract
    ask: str
    reference: str
    # Empty for a question of a general source, which never forms a clause type.
    clause_type: str
    # The indexes of the clauses that are evidence; none if the contract has no such clause.
    evidence: np.ndarray


def analyse_documents(labelled: LabelledSet) -> dict[str, Contract]:
    documents = labelled.documents
    analysed = in_processes(analyse, rows(documents, "name", "text"), len(documents) >= CONTRACTS_WORTH_PROCESSES)
    return dict(zip(documents["document_id"], progress(analysed, "Reading", len(documents)), strict=True))


def read_questions(labelled: LabelledSet, clause_types: ClauseTypes, general: Container[str]) -> list[LabelledQuestion]:
    """The questions that are asked of one contract."""
    contracts, evidence = analyse_documents(labelled), defaultdict[str, set[int]](set)
    for key, document, start, end in rows(labelled.evidence, "question_id", "document_id", "start", "end"):
        contract = contracts[document]
        shared = contract.shared_characters(start, end)
        # A third of the clause or of the span: labels often start or end in the middle of a sentence.
        evidence[key].update(np.flatnonzero(3 * shared >= np.minimum(contract.ends - contract.starts, end - start)))
    questions, asked = [], rows(labelled.questions, "question_id", "source", "domain", "document_id", "text")
    # Those with evidence come first, so that adding labels of absence moves no contract to another fold.
    for key, source, domain, document, text in sorted(asked, key=lambda row: row[0] not in evidence):
        if document and len(contract := contracts[document]):
            ask, reference = separate(text, [contract.title])
            clauses = np.array(sorted(evidence[key]), np.int64)
            clause_type = "" if source in general else clause_types.of(ask)
            questions.append(LabelledQuestion(key, domain, contract, ask, reference, clause_type, clauses))
    return questions


def by_type(questions: Iterable[LabelledQuestion]) -> dict[str, list[LabelledQuestion]]:
    grouped = defaultdict(list)
    for question in questions:
        grouped[question.clause_type].append(question)
    return dict(grouped)
