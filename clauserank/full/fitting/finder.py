"""Learning which contract a question names, from training questions that name theirs."""

import random
from collections import Counter
from collections.abc import Sequence

import numpy as np

from clauserank.full.fitting.cases import Case
from clauserank.full.fitting.choices import fit_choice
from clauserank.full.search.encoder import TextEncoder
from clauserank.full.search.finder import Finder, Nameplates
from clauserank.full.search.first_stage import FirstStage
from clauserank.full.search.terms import terms, words

# Several small libraries, like a user's folder, teach more than one large one.
_LIBRARY_SIZE = 100
# A term is common, and no name, from this share of the references.
_COMMON_SHARE = 0.02
# One for each of Finder.signs, for when no training question names a contract.
_UNTRAINED_WEIGHTS = np.array([3.0, 1, 3, 3, 1, 1, 1, 0.5])


def fit_finder(cases: Sequence[Case], stage: FirstStage, encoder: TextEncoder, seed: int) -> Finder:
    rng = random.Random(seed)
    named = list({case.contract: case for case in rng.sample(cases, len(cases)) if case.reference}.values())
    counts = Counter(key for case in named for key in set(terms(words(case.reference)).tolist()))
    common = sorted(key for key, count in counts.items() if count >= max(3, _COMMON_SHARE * len(named)))
    finder = Finder(np.array(common, np.int64), _UNTRAINED_WEIGHTS)
    if not named:
        return finder

    # A small kind of contract counts for more: NDAs are few, and the hardest to tell apart.
    sizes = Counter(case.domain for case in named)
    tables, targets = [], []
    for _ in range(1 + 3 * len(named) // _LIBRARY_SIZE):
        group = rng.sample(named, min(len(named), _LIBRARY_SIZE))
        plates = [Nameplates.of([case.contract for case in group], stage.topics)]
        queries = stage.router.read([case.ask for case in group], encoder)
        for row, (case, query) in enumerate(zip(group, queries, strict=True)):
            tables.append(finder.signs(plates, case.reference, query))
            targets.append((np.arange(len(group)) == row) * (max(sizes.values()) / sizes[case.domain]) ** 0.5)
    return Finder(finder.common_terms, fit_choice(tables, targets, positive=True))
