"""Answering questions with `full`, in a given contract or across many. The evaluation calls this same code."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from clauserank.core.progress import progress
from clauserank.full.search.contract import Contract
from clauserank.full.search.encoder import TextEncoder
from clauserank.full.search.first_stage import Scored
from clauserank.full.search.library import Library
from clauserank.full.search.model import Model
from clauserank.full.search.parts import Part
from clauserank.full.search.questions import separate
from clauserank.full.search.router import Query

# Below this confidence, a clause is called probably absent.
ABSENT_BELOW = 0.2
# A contract this much less likely than the best is not the one named.
_UNLIKELY = 0.01
# Of the contracts searched for one question, how many the neural parts may read.
_BLENDED_CONTRACTS = 3


class Hit(NamedTuple):
    contract: Contract
    place: int
    # The probability that this clause is evidence, and that the contract has any.
    score: float
    presence: float


class Searcher:
    def __init__(self, model: Model, encoder: TextEncoder, parts: Mapping[str, Part]) -> None:
        self.model, self.encoder, self.parts = model, encoder, parts

    def within(self, asked: Sequence[tuple[str, Contract]]) -> list[list[Hit]]:
        """For each question and its contract, the candidate clauses, best first."""
        queries = self._read([separate(question, [contract.title]).ask for question, contract in asked])
        scored = self.first_stage([(query, contract) for query, (_, contract) in zip(queries, asked, strict=True)])
        return [_best_first(self._hits(own, 1.0)) for own in self.model.blend(scored, self.parts)]

    def across(self, questions: Sequence[str], library: Library, count: int) -> list[list[Hit]]:
        """For each question, the best clauses of the contract that it names, or of all if it names none."""
        separated = [separate(question, library.titles) for question in questions]
        queries = self._read([question.ask for question in separated])
        fits = np.array([self.model.first_stage.topics.fit(contract) for contract in library.contracts])
        chances = [
            self.model.finder(library, fits, question.reference, query)
            for question, query in zip(separated, queries, strict=True)
        ]
        searched = [(row, int(at)) for row, own in enumerate(chances) for at in np.flatnonzero(own >= _UNLIKELY)]
        scored = self.first_stage([(queries[row], library.contracts[at]) for row, at in searched])
        found: list[list[tuple[float, Scored]]] = [[] for _ in questions]
        for (row, at), own in zip(searched, scored, strict=True):
            found[row].append((chances[row][at], own))
        for answers in found:
            # No contract beyond the first `count` can hold one of the best `count` clauses.
            answers.sort(key=lambda answer: -answer[0] * expit(answer[1].logits.max(initial=-np.inf)))
            del answers[max(count, _BLENDED_CONTRACTS) :]
        blended = iter(
            self.model.blend([own for answers in found for _, own in answers[:_BLENDED_CONTRACTS]], self.parts)
        )
        return [
            _best_first(
                [
                    hit
                    for rank, (chance, own) in enumerate(answers)
                    for hit in self._hits(next(blended) if rank < _BLENDED_CONTRACTS else own, chance)
                ]
            )[:count]
            for answers in found
        ]

    def first_stage(self, asked: Sequence[tuple[Query, Contract]]) -> list[Scored]:
        stage, rows = self.model.first_stage, defaultdict(list)
        for row, (_, contract) in enumerate(asked):
            rows[contract].append(row)
        found: dict[int, Scored] = {}
        for contract, own in progress(rows.items(), "Searching"):
            prepared = stage.topics.prepare(contract, self.encoder)
            found.update(zip(own, stage.score([(asked[row][0], prepared) for row in own]), strict=True))
        return [found[row] for row in range(len(asked))]

    def _read(self, asks: list[str]) -> list[Query]:
        distinct = list(dict.fromkeys(asks))
        queries = dict(zip(distinct, self.model.first_stage.router.read(distinct, self.encoder), strict=True))
        return [queries[ask] for ask in asks]

    def _hits(self, scored: Scored, chance: float) -> list[Hit]:
        presence = float(self.model.presence(scored.presence_signs))
        found = zip(scored.places.tolist(), (chance * expit(scored.logits)).tolist(), strict=True)
        return [Hit(scored.contract, place, score, presence) for place, score in found]


def _best_first(hits: list[Hit]) -> list[Hit]:
    return sorted(hits, key=lambda hit: -hit.score)
