"""Finding, among many contracts, the one that a question names."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath
from urllib.parse import unquote

import numpy as np
from scipy.sparse import csc_array, vstack
from scipy.special import logsumexp, softmax

from clauserank.full.search.contract import OPENING_CHARACTERS, Contract
from clauserank.full.search.router import Query
from clauserank.full.search.terms import bag, term, words

_WORD_BREAK = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Za-z])(?=\d)|(?<=\d)(?=[A-Za-z])")


class Library:
    def __init__(self, contracts: Sequence[Contract]) -> None:
        self.contracts = list(contracts)
        self.titles = [contract.title for contract in contracts]
        files = [unquote(PurePosixPath(contract.name).stem) for contract in contracts]
        self._squashed = ["".join(words(file)) for file in files]
        self._files = csc_array(bag([words(f"{file} {_WORD_BREAK.sub(' ', file)}") for file in files]))
        self._openings = csc_array(bag([words(contract.text[:OPENING_CHARACTERS]) for contract in contracts]))
        self._bodies = csc_array(vstack([contract.term_counts for contract in contracts], format="csr"))

    def matches(self, names: list[str], phrase: list[str]) -> np.ndarray:
        """Contracts by how well they match: the names in each field, then the whole phrase in two of them."""
        named, whole = bag([names]).indices, bag([phrase]).indices
        body, opening, file = (field[:, named].toarray() for field in (self._bodies, self._openings, self._files))
        long = [word for word in dict.fromkeys(names) if len(word) > 2]
        in_file_name = np.array([[word in squashed for word in long] for squashed in self._squashed], float)
        found = [body > 0, np.log1p(body), opening > 0, file > 0, in_file_name]
        found += [field[:, whole].toarray() > 0 for field in (self._openings, self._files)]
        return np.column_stack([matches @ self._rarity(matches) for matches in found])

    def _rarity(self, matches: np.ndarray) -> np.ndarray:
        """From 0 to 1 whatever the size of the library, so that the learned weights carry over."""
        count = len(self.contracts) + 1
        return (np.log(count / np.maximum((matches > 0).sum(axis=0), 1)) / np.log(count)) ** 2


@dataclass(frozen=True)
class Finder:
    # Terms of many references, such as "agreement" and "between". The rest of a reference is names.
    common_terms: np.ndarray
    weights: np.ndarray

    def signs(self, library: Library, fits: np.ndarray, reference: str, query: Query) -> np.ndarray:
        """`fits` is contracts by topics: a question on break-up fees is likely to name a merger agreement."""
        phrase, common = words(reference), set(self.common_terms.tolist())
        suits = logsumexp(query.logits + fits, axis=1) if fits.shape[1] else np.zeros(len(fits))
        return np.column_stack([library.matches([word for word in phrase if term(word) not in common], phrase), suits])

    def __call__(self, library: Library, fits: np.ndarray, reference: str, query: Query) -> np.ndarray:
        """Each contract's chance of being the one meant, relative to the best. Without a reference, all are."""
        if not reference:
            return np.ones(len(fits))
        chances = softmax(self.signs(library, fits, reference, query) @ self.weights)
        return chances / chances.max()
