"""Labelled questions in terms of clauses."""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from clauserank.core.progress import progress
from clauserank.core.tables import LabelledSet, rows
from clauserank.core.workers import in_processes
from clauserank.full.search.contract import CONTRACTS_WORTH_PROCESSES, Contract, analyse
from clauserank.full.search.questions import separate, topic_key

# For each topic key, other ways to ask it.
Wordings = Mapping[str, list[str]]


class Case(NamedTuple):
    question_id: str
    domain: str
    contract: Contract
    ask: str
    reference: str
    topic: str
    # The clauses that are evidence; none if the contract has no such clause.
    places: np.ndarray


def read_cases(labelled: LabelledSet) -> list[Case]:
    """The questions that are asked of one contract."""
    documents = labelled.documents
    analysed = in_processes(
        analyse, rows(documents, "name", "text"), worth_it=len(documents) >= CONTRACTS_WORTH_PROCESSES
    )
    contracts = dict(zip(documents["document_id"], progress(analysed, "Reading", len(documents)), strict=True))
    places: dict[str, set[int]] = defaultdict(set)
    for question, document, start, end in rows(labelled.evidence, "question_id", "document_id", "start", "end"):
        contract = contracts[document]
        shared = contract.shared_characters(start, end)
        # A third of the clause or of the span: labels often start or end in the middle of a sentence.
        places[question].update(np.flatnonzero(3 * shared >= np.minimum(contract.ends - contract.starts, end - start)))
    cases = []
    for question, domain, document, text in rows(labelled.questions, "question_id", "domain", "document_id", "text"):
        if document and len(contracts[document]):
            ask, reference = separate(text, [contracts[document].title])
            found = np.array(sorted(places[question]), np.int64)
            cases.append(Case(question, domain, contracts[document], ask, reference, topic_key(ask), found))
    return cases
