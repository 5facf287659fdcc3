"""Answering questions with `full`, in a given contract or across many. The evaluation calls this same code."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache, partial
from itertools import chain
from typing import NamedTuple, TypeVar

import numpy as np
from scipy.special import expit

from clauserank.core.progress import progress
from clauserank.core.workers import in_threads
from clauserank.full.search.contract import Contract
from clauserank.full.search.encoder import TextEncoder
from clauserank.full.search.first_stage import Scored
from clauserank.full.search.leads import promise
from clauserank.full.search.library import Library
from clauserank.full.search.model import Model
from clauserank.full.search.parts import Part
from clauserank.full.search.questions import separate
from clauserank.full.search.router import Query

T = TypeVar("T")

# Below this confidence, a clause is called probably absent.
ABSENT_BELOW = 0.2
# A contract this much less likely than the best is not the one named.
_UNLIKELY = 0.01
# Of the contracts searched for one question, how many the neural parts may read.
_BLENDED_CONTRACTS = 3
# Up to this many contracts are all read. Of more, a question reads a shortlist, or as many as it wants hits.
READ_WHOLE, SHORTLIST = 50, 12
_QUESTIONS_A_STEP = 20


class Hit(NamedTuple):
    contract: Contract
    place: int
    # The probability that this clause is evidence, and that the contract has any.
    score: float
    presence: float


class Searcher:
    def __init__(self, model: Model, encoder: TextEncoder, parts: Mapping[str, Part]) -> None:
        self.model, self.encoder, self.parts = model, encoder, parts
        self._prepared = lru_cache(READ_WHOLE)(partial(model.first_stage.topics.prepare, encoder=encoder))
        # A review asks the same questions of contract after contract.
        self._queries = lru_cache(2)(partial(model.first_stage.router.read, encoder=encoder))

    def within(self, asked: Sequence[tuple[str, Contract]]) -> list[list[Hit]]:
        """For each question and its contract, the candidate clauses, best first."""
        queries = self._read([separate(question, [contract.title]).ask for question, contract in asked])
        scored = self._first_stage(list(zip(queries, (own for _, own in asked), strict=True)), lambda own: own)
        return [_best_first(self._hits(own, 1.0)) for own in self.model.blend(scored, self.parts)]

    def across(self, questions: Sequence[str], library: Library, count: int) -> Iterator[list[Hit]]:
        """For each question, the best clauses of the contract that it names, or of all if it names none."""
        for first in progress(range(0, len(questions), _QUESTIONS_A_STEP), "Answering"):
            yield from self._across(questions[first : first + _QUESTIONS_A_STEP], library, count)

    def _across(self, questions: Sequence[str], library: Library, count: int) -> Iterator[list[Hit]]:
        separated = [separate(question, library.titles) for question in questions]
        queries = self._read([question.ask for question in separated])
        is_small = len(library.names) <= READ_WHOLE
        chosen = [
            self._shortlist(library, question.reference, query, READ_WHOLE if is_small else max(count, SHORTLIST))
            for question, query in zip(separated, queries, strict=True)
        ]
        asked = [(query, name) for query, own in zip(queries, chosen, strict=True) for name in own]
        scored = iter(self._first_stage(asked, library.open))
        for question, own in zip(separated, chosen, strict=True):
            # The neural parts order one contract's clauses. The best of many contracts are each the first of theirs.
            blended = _BLENDED_CONTRACTS if is_small or question.reference else 0
            yield self._merged([(chance, next(scored)) for chance in own.values()], count, blended)

    def _shortlist(self, library: Library, reference: str, query: Query, size: int) -> dict[str, float]:
        """The contracts to read, each with its chance of being the one meant."""
        chances = self.model.finder(library.plates, reference, query)
        likely = np.flatnonzero(chances >= _UNLIKELY)
        if len(likely) > size:
            order = promise(library.leads, query, self.model.first_stage)[likely] / chances[likely]
            if reference:
                # Half of the places go to those that fit the name best, however little they promise.
                order[np.lexsort((library.alphabetical[likely], order, -chances[likely]))[: size // 2]] = 0
            likely = likely[np.lexsort((library.alphabetical[likely], order))[:size]]
        return dict(sorted((library.names[place], float(chances[place])) for place in likely))

    def _merged(self, answers: list[tuple[float, Scored]], count: int, blended: int) -> list[Hit]:
        # No contract beyond the first `count` can hold one of the best `count` clauses.
        answers.sort(key=lambda answer: -answer[0] * expit(answer[1].logits.max(initial=-np.inf)))
        chances, scored = zip(*answers[: max(count, blended)], strict=True)
        final = [*self.model.blend(scored[:blended], self.parts), *scored[blended:]]
        return _best_first(list(chain.from_iterable(map(self._hits, final, chances))))[:count]

    def _first_stage(self, asked: Sequence[tuple[Query, T]], open_contract: Callable[[T], Contract]) -> list[Scored]:
        rows = defaultdict(list)
        for row, (_, contract) in enumerate(asked):
            rows[contract].append(row)

        def score(contract: T) -> list[Scored]:
            prepared = self._prepared(open_contract(contract))
            return self.model.first_stage.score([(asked[row][0], prepared) for row in rows[contract]])

        found = dict(zip(chain(*rows.values()), chain(*in_threads(score, rows)), strict=True))
        return [found[row] for row in range(len(asked))]

    def _read(self, asks: list[str]) -> list[Query]:
        distinct = tuple(dict.fromkeys(asks))
        queries = dict(zip(distinct, self._queries(distinct), strict=True))
        return [queries[ask] for ask in asks]

    def _hits(self, scored: Scored, chance: float) -> list[Hit]:
        presence = float(self.model.presence(scored.presence_signs))
        found = zip(scored.places.tolist(), (chance * expit(scored.logits)).tolist(), strict=True)
        return [Hit(scored.contract, place, score, presence) for place, score in found]


def _best_first(hits: list[Hit]) -> list[Hit]:
    return sorted(hits, key=lambda hit: -hit.score)
