"""Learning which contract a question names, from training questions that name theirs."""

import random
from collections import Counter
from collections.abc import Sequence

import numpy as np

from clauserank.encoders.text_encoder import TextEncoder
from clauserank.ranking.finder import DocumentFields, Finder
from clauserank.ranking.first_stage import FirstStage
from clauserank.ranking.fit.labelled import LabelledQuestion
from clauserank.ranking.fit.linear import fit_choice
from clauserank.ranking.linear import Linear
from clauserank.ranking.terms import terms, words

# Several small corpora, like a user's folder, teach more than one large one.
_CORPUS_SIZE = 100
# A term is common, and no name, from this share of the references.
_COMMON_SHARE = 0.02
# For when no training question names a contract.
_UNTRAINED = {"in_body": 3, "body_count": 1, "in_opening": 3, "in_file": 3, "inside_file_name": 1, "suits": 0.5}
_UNTRAINED |= {"phrase_in_opening": 1, "phrase_in_file": 1}


def fit_finder(questions: Sequence[LabelledQuestion], stage: FirstStage, encoder: TextEncoder, seed: int) -> Finder:
    rng = random.Random(seed)
    named = list({item.contract: item for item in rng.sample(questions, len(questions)) if item.reference}.values())
    counts = Counter(key for item in named for key in set(terms(words(item.reference)).tolist()))
    common = sorted(key for key, count in counts.items() if count >= max(3, _COMMON_SHARE * len(named)))
    finder = Finder(np.array(common, np.int64), Linear.of(_UNTRAINED))
    if not named:
        return finder

    # A small kind of contract counts for more: NDAs are few, and the hardest to tell apart.
    sizes = Counter(item.domain for item in named)
    choices, targets = [], []
    for _ in range(1 + 3 * len(named) // _CORPUS_SIZE):
        group = rng.sample(named, min(len(named), _CORPUS_SIZE))
        fields = [DocumentFields.of([item.contract for item in group], stage.types)]
        queries = stage.router.read([item.ask for item in group], encoder)
        for row, (item, query) in enumerate(zip(group, queries, strict=True)):
            choices.append(finder.features(fields, item.reference, query))
            targets.append((np.arange(len(group)) == row) * (max(sizes.values()) / sizes[item.domain]) ** 0.5)
    return Finder(finder.common_terms, fit_choice(choices, targets, positive=True))
