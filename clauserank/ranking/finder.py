"""Finding, among many contracts, the one that a question names."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath
from urllib.parse import unquote

import numpy as np
from scipy.special import logsumexp, softmax

from clauserank.ranking.contract import OPENING_CHARACTERS, Contract
from clauserank.ranking.first_stage import TypeModels
from clauserank.ranking.linear import Features, Linear
from clauserank.ranking.postings import Postings
from clauserank.ranking.router import Query
from clauserank.ranking.terms import bag, term, words

_WORD_BREAK = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Za-z])(?=\d)|(?<=\d)(?=[A-Za-z])")


@dataclass(frozen=True)
class DocumentFields:
    """Where the names of some contracts stand."""

    titles: list[str]
    squashed_files: list[str]
    files: Postings
    openings: Postings
    bodies: Postings
    # Contracts by clause types: a question on break-up fees is likely to name a merger agreement.
    log_priors: np.ndarray

    @classmethod
    def of(cls, contracts: Sequence[Contract], types: TypeModels) -> "DocumentFields":
        files = [unquote(PurePosixPath(contract.name).stem) for contract in contracts]
        return cls(
            [contract.title for contract in contracts],
            ["".join(words(file)) for file in files],
            Postings.of([bag([words(f"{file} {_WORD_BREAK.sub(' ', file)}") for file in files])]),
            Postings.of([bag([words(contract.text[:OPENING_CHARACTERS]) for contract in contracts])]),
            Postings.of([contract.term_counts for contract in contracts]),
            np.array([types.log_prior(contract) for contract in contracts]),
        )

    def matches(self, named: np.ndarray, names: list[str], phrase: np.ndarray) -> dict[str, np.ndarray]:
        """Contracts by what they match: the names in each field, then the whole phrase in two of them."""
        body = self.bodies.dense(named)
        return {
            "in_body": body > 0,
            "body_count": np.log1p(body),
            "in_opening": self.openings.dense(named) > 0,
            "in_file": self.files.dense(named) > 0,
            "inside_file_name": np.array([[name in file for name in names] for file in self.squashed_files], float),
            "phrase_in_opening": self.openings.dense(phrase) > 0,
            "phrase_in_file": self.files.dense(phrase) > 0,
        }


@dataclass(frozen=True)
class Finder:
    # Terms of many references, such as "agreement" and "between". The rest of a reference is names.
    common_terms: np.ndarray
    match: Linear

    def features(self, fields: Sequence[DocumentFields], reference: str, query: Query) -> Features:
        phrase, common = words(reference), set(self.common_terms.tolist())
        names = [word for word in phrase if term(word) not in common]
        sought = bag([names]).indices, [name for name in dict.fromkeys(names) if len(name) > 2], bag([phrase]).indices
        by_segment = [segment.matches(*sought) for segment in fields]
        matches = {name: np.vstack([segment[name] for segment in by_segment]) for name in by_segment[0]}
        priors = np.vstack([segment.log_priors for segment in fields])
        suits = logsumexp(query.logits + priors, axis=1) if priors.shape[1] else np.zeros(len(priors))
        return {name: table @ _rarity(table) for name, table in matches.items()} | {"suits": suits}

    def __call__(self, fields: Sequence[DocumentFields], reference: str, query: Query) -> np.ndarray:
        """Each contract's chance of being the one meant, relative to the best. Without a reference, all are."""
        if not reference:
            return np.ones(sum(len(segment.titles) for segment in fields))
        chances = softmax(self.match(self.features(fields, reference, query)))
        return chances / chances.max()


def _rarity(matches: np.ndarray) -> np.ndarray:
    """From 0 to 1 whatever the number of contracts, so that the learned weights carry over."""
    count = len(matches) + 1
    return (np.log(count / np.maximum((matches > 0).sum(axis=0), 1)) / np.log(count)) ** 2
