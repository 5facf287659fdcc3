"""Many contracts, as a catalogue that is small enough to keep in memory. A contract is opened only when it is read."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from clauserank.full.search.contract import Contract
from clauserank.full.search.finder import Nameplates
from clauserank.full.search.first_stage import Topics
from clauserank.full.search.leads import Leads


@dataclass(frozen=True)
class Shelf:
    """The catalogue of some contracts under one model. A change to a contract renews only its shelf."""

    names: list[str]
    plates: Nameplates
    leads: Leads

    @classmethod
    def of(cls, contracts: Sequence[Contract], topics: Topics) -> "Shelf":
        names = [contract.name for contract in contracts]
        return cls(names, Nameplates.of(contracts, topics), Leads.of(contracts, topics))


class Library:
    def __init__(self, shelves: Sequence[Shelf], open_contract: Callable[[str], Contract]) -> None:
        self.open = open_contract
        self.names = [name for shelf in shelves for name in shelf.names]
        self.titles = [title for shelf in shelves for title in shelf.plates.titles]
        self.plates = [shelf.plates for shelf in shelves]
        self.leads = [shelf.leads for shelf in shelves]
        # Breaks ties, so that no result depends on which shelf a contract stands on.
        self.alphabetical = np.argsort(sorted(range(len(self.names)), key=self.names.__getitem__))

    @classmethod
    def of(cls, contracts: Sequence[Contract], topics: Topics) -> "Library":
        return cls([Shelf.of(contracts, topics)], {contract.name: contract for contract in contracts}.__getitem__)
