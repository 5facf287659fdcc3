"""Answering questions with `full`, in a given contract or across many. The evaluation calls this same code."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import chain
from typing import NamedTuple, TypeVar

import numpy as np
from scipy.special import expit

from clauserank.core.progress import progress
from clauserank.core.workers import in_threads
from clauserank.encoders.text_encoder import TextEncoder
from clauserank.index.corpus import Corpus
from clauserank.index.shortlist import priority
from clauserank.ranking.contract import Contract
from clauserank.ranking.model import Model
from clauserank.ranking.questions import separate
from clauserank.ranking.router import Query
from clauserank.ranking.scored import Scored

T = TypeVar("T")

# A contract this much less likely than the best is not the one named.
_UNLIKELY = 0.01
# Up to this many contracts are all read. Of more, a question reads a shortlist, or as many as it wants hits.
READ_WHOLE, SHORTLIST = 50, 12
_QUESTIONS_A_STEP = 20


class ScoredClause(NamedTuple):
    contract: Contract
    clause_index: int
    # The probability that this clause is evidence, and that the contract has any.
    score: float
    presence: float
    # The section, if the question asks for the whole of one.
    cited: str = ""


class Searcher:
    def __init__(self, model: Model, encoder: TextEncoder, rescorer: TextEncoder | None = None) -> None:
        """`encoder` is the one that the model was fitted with. `rescorer` may stand in for it in late interaction."""
        self.model, self.encoder, self.rescorer = model, encoder, rescorer or encoder
        self._prepared = lru_cache(READ_WHOLE)(partial(model.first_stage.types.prepare, encoder=encoder))
        # A review asks the same questions of contract after contract.
        self._queries = lru_cache(2)(partial(model.first_stage.router.read, encoder=encoder))

    def within(self, asked: Sequence[tuple[str, Contract]]) -> list[list[ScoredClause]]:
        """For each question and its contract, the candidate clauses, best first."""
        queries = self._read([separate(question, [contract.title]).ask for question, contract in asked])
        pairs = [(query, contract) for query, (_, contract) in zip(queries, asked, strict=True)]
        scored = self._first_stage(pairs, lambda contract: contract)
        return [_best_first(_hits(item, 1.0)) for item in self.model.rescore(scored, self.rescorer)]

    def across(self, questions: Sequence[str], corpus: Corpus, count: int) -> Iterator[list[ScoredClause]]:
        """For each question, the best clauses of the contract that it names, or of all if it names none."""
        for first in progress(range(0, len(questions), _QUESTIONS_A_STEP), "Answering"):
            yield from self._across(questions[first : first + _QUESTIONS_A_STEP], corpus, count)

    def _across(self, questions: Sequence[str], corpus: Corpus, count: int) -> Iterator[list[ScoredClause]]:
        separated = [separate(question, corpus.titles) for question in questions]
        queries = self._read([question.ask for question in separated])
        is_small = len(corpus.names) <= READ_WHOLE
        chosen = [
            self._shortlist(corpus, question.reference, query, READ_WHOLE if is_small else max(count, SHORTLIST))
            for question, query in zip(separated, queries, strict=True)
        ]
        asked = [(query, name) for query, shortlist in zip(queries, chosen, strict=True) for name in shortlist]
        scored = iter(self._first_stage(asked, corpus.open))
        for shortlist in chosen:
            yield self._merged(_meant([(chance, next(scored)) for chance in shortlist.values()]), count)

    def _shortlist(self, corpus: Corpus, reference: str, query: Query, size: int) -> dict[str, float]:
        """The contracts to read, each with its chance of being the one meant."""
        chances = self.model.finder(corpus.fields, reference, query)
        likely = np.flatnonzero(chances >= _UNLIKELY)
        if len(likely) > size:
            order = priority(corpus.shortlists, query, self.model.first_stage)[likely] / chances[likely]
            if reference:
                # Half of the shortlist goes to those that fit the name best, whatever their priority.
                order[np.lexsort((corpus.alphabetical[likely], order, -chances[likely]))[: size // 2]] = 0
            likely = likely[np.lexsort((corpus.alphabetical[likely], order))[:size]]
        return dict(sorted((corpus.names[row], float(chances[row])) for row in likely))

    def _merged(self, answers: list[tuple[float, Scored]], count: int) -> list[ScoredClause]:
        answers.sort(key=lambda answer: -answer[0] * expit(answer[1].logits.max(initial=-np.inf)))
        chances, scored = zip(*answers[: max(count, SHORTLIST)], strict=True)
        final = self.model.rescore(scored, self.rescorer)
        return _best_first(list(chain.from_iterable(map(_hits, final, chances))))[:count]

    def _first_stage(self, asked: Sequence[tuple[Query, T]], open_contract: Callable[[T], Contract]) -> list[Scored]:
        rows = defaultdict(list)
        for row, (_, contract) in enumerate(asked):
            rows[contract].append(row)

        def score(contract: T) -> list[Scored]:
            prepared = self._prepared(open_contract(contract))
            return self.model.first_stage.score([asked[row][0] for row in rows[contract]], prepared, self.model.general)

        scored = dict(zip(chain(*rows.values()), chain(*in_threads(score, rows)), strict=True))
        return [scored[row] for row in range(len(asked))]

    def _read(self, asks: list[str]) -> list[Query]:
        distinct = tuple(dict.fromkeys(asks))
        queries = dict(zip(distinct, self._queries(distinct), strict=True))
        return [queries[ask] for ask in asks]


def _hits(scored: Scored, chance: float) -> list[ScoredClause]:
    clauses = zip(scored.candidates.tolist(), (chance * expit(scored.logits)).tolist(), strict=True)
    return [ScoredClause(scored.contract, *clause, scored.presence or 0.0, scored.cited) for clause in clauses]


def _meant(answers: list[tuple[float, Scored]]) -> list[tuple[float, Scored]]:
    """What the outline finds in another contract is no answer, however sure; nor is a clause outside the section."""
    if any(scored.is_looked_up or scored.is_narrowed for _, scored in answers):
        best = max(chance for chance, _ in answers)
        answers = [(chance, scored) for chance, scored in answers if chance == best]
    return [(chance, scored) for chance, scored in answers if scored.is_narrowed] or answers


def _best_first(hits: list[ScoredClause]) -> list[ScoredClause]:
    return sorted(hits, key=lambda hit: -hit.score)
