"""Finding, among many contracts, the one that a question names."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath
from urllib.parse import unquote

import numpy as np
from scipy.special import logsumexp, softmax

from clauserank.full.search.contract import OPENING_CHARACTERS, Contract
from clauserank.full.search.first_stage import Topics
from clauserank.full.search.postings import Postings
from clauserank.full.search.router import Query
from clauserank.full.search.terms import bag, term, words

_WORD_BREAK = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Za-z])(?=\d)|(?<=\d)(?=[A-Za-z])")


@dataclass(frozen=True)
class Nameplates:
    """Where the names of some contracts stand."""

    titles: list[str]
    squashed_files: list[str]
    files: Postings
    openings: Postings
    bodies: Postings
    # Contracts by topics: a question on break-up fees is likely to name a merger agreement.
    fits: np.ndarray

    @classmethod
    def of(cls, contracts: Sequence[Contract], topics: Topics) -> "Nameplates":
        files = [unquote(PurePosixPath(contract.name).stem) for contract in contracts]
        return cls(
            [contract.title for contract in contracts],
            ["".join(words(file)) for file in files],
            Postings.of([bag([words(f"{file} {_WORD_BREAK.sub(' ', file)}") for file in files])]),
            Postings.of([bag([words(contract.text[:OPENING_CHARACTERS]) for contract in contracts])]),
            Postings.of([contract.term_counts for contract in contracts]),
            np.array([topics.fit(contract) for contract in contracts]),
        )

    def matches(self, named: np.ndarray, long_names: list[str], phrase: np.ndarray) -> list[np.ndarray]:
        """Contracts by what they match: the names in each field, then the whole phrase in two of them."""
        body, opening, file = (field.dense(named) for field in (self.bodies, self.openings, self.files))
        in_file_name = np.array([[name in own for name in long_names] for own in self.squashed_files], float)
        whole = [field.dense(phrase) > 0 for field in (self.openings, self.files)]
        return [body > 0, np.log1p(body), opening > 0, file > 0, in_file_name, *whole]


@dataclass(frozen=True)
class Finder:
    # Terms of many references, such as "agreement" and "between". The rest of a reference is names.
    common_terms: np.ndarray
    weights: np.ndarray

    def signs(self, plates: Sequence[Nameplates], reference: str, query: Query) -> np.ndarray:
        phrase, common = words(reference), set(self.common_terms.tolist())
        names = [word for word in phrase if term(word) not in common]
        sought = bag([names]).indices, [name for name in dict.fromkeys(names) if len(name) > 2], bag([phrase]).indices
        matches = map(np.vstack, zip(*(own.matches(*sought) for own in plates), strict=True))
        fits = np.vstack([own.fits for own in plates])
        suits = logsumexp(query.logits + fits, axis=1) if fits.shape[1] else np.zeros(len(fits))
        return np.column_stack([*(found @ _rarity(found) for found in matches), suits])

    def __call__(self, plates: Sequence[Nameplates], reference: str, query: Query) -> np.ndarray:
        """Each contract's chance of being the one meant, relative to the best. Without a reference, all are."""
        if not reference:
            return np.ones(sum(len(own.titles) for own in plates))
        chances = softmax(self.signs(plates, reference, query) @ self.weights)
        return chances / chances.max()


def _rarity(matches: np.ndarray) -> np.ndarray:
    """From 0 to 1 whatever the number of contracts, so that the learned weights carry over."""
    count = len(matches) + 1
    return (np.log(count / np.maximum((matches > 0).sum(axis=0), 1)) / np.log(count)) ** 2
