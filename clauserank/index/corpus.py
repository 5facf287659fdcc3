"""Many contracts, as a catalogue that is small enough to keep in memory. A contract is opened only when it is read."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from clauserank.index.shortlist import ShortlistIndex
from clauserank.ranking.contract import Contract
from clauserank.ranking.finder import DocumentFields
from clauserank.ranking.first_stage import TypeModels


@dataclass(frozen=True)
class Segment:
    """The catalogue of some contracts under one model. A change to a contract renews only its segment."""

    names: list[str]
    fields: DocumentFields
    shortlist: ShortlistIndex

    @classmethod
    def of(cls, contracts: Sequence[Contract], types: TypeModels) -> "Segment":
        names = [contract.name for contract in contracts]
        return cls(names, DocumentFields.of(contracts, types), ShortlistIndex.of(contracts, types))


class Corpus:
    def __init__(self, segments: Sequence[Segment], open_contract: Callable[[str], Contract]) -> None:
        self.open = open_contract
        self.names = [name for segment in segments for name in segment.names]
        self.titles = [title for segment in segments for title in segment.fields.titles]
        self.fields = [segment.fields for segment in segments]
        self.shortlists = [segment.shortlist for segment in segments]
        # Breaks ties, so that no result depends on which segment a contract is in.
        self.alphabetical = np.argsort(sorted(range(len(self.names)), key=self.names.__getitem__))

    @classmethod
    def of(cls, contracts: Sequence[Contract], types: TypeModels) -> "Corpus":
        return cls([Segment.of(contracts, types)], {contract.name: contract for contract in contracts}.__getitem__)
