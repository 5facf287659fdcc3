"""An index opened for search. A file or a folder is searched through an index that lives in memory."""

import json
import sqlite3
import threading
import weakref
from functools import lru_cache
from pathlib import Path

from clauserank.core.errors import ClauseRankError
from clauserank.full.search.contract import Contract
from clauserank.full.search.library import Library, Shelf
from clauserank.full.search.stored import unpacked
from clauserank.searching.database import connect, explained, read_about
from clauserank.searching.folder import Listing, Problem
from clauserank.searching.indexing import fill
from clauserank.searching.models import Loaded

_CONTRACTS_KEPT_OPEN = 64


class Index:
    def __init__(self, path: Path, listing: Listing | None, model: Loaded) -> None:
        """`listing` has the files to read, unless `path` is an index."""
        with explained(path):
            database = connect(":memory:" if listing else path)
            weakref.finalize(self, database.close)
            if listing:
                fill(database, path, path, listing.files, model)
            with database:
                database.execute("BEGIN")
                _check(database, path, model)
                files = database.execute("SELECT name, problem, pages FROM files ORDER BY name").fetchall()
                shelves = [unpacked(Shelf, shelf) for (shelf,) in database.execute("SELECT shelf FROM shelves")]
                digests = dict(database.execute("SELECT name, sha256 FROM files WHERE size ORDER BY name"))
        self.problems = [Problem(name, problem) for name, problem, _ in files if problem]
        self._pages = {name: pages for name, _, pages in files}
        lock = threading.Lock()

        @lru_cache(_CONTRACTS_KEPT_OPEN)
        def open_contract(name: str) -> Contract:
            if name not in digests:
                raise ClauseRankError(f"{path} has no contract {name!r} that could be read")
            with explained(path):
                select = "SELECT contract FROM contracts JOIN files USING (name) WHERE name = ? AND sha256 = ?"
                with lock:
                    found = database.execute(select, (name, digests[name])).fetchall()
                if not found:
                    raise ClauseRankError(f"{name} has changed in {path} since that was opened; open it again")
                return unpacked(Contract, found[0][0])

        self.library, self.documents = Library(shelves, open_contract), list(digests)
        if sorted(self.library.names) != self.documents:
            raise ClauseRankError(f"the index {path} is damaged; delete it and index again")

    def pages(self, name: str) -> list[int]:
        return json.loads(self._pages[name])


def _check(database: sqlite3.Connection, path: Path, model: Loaded) -> None:
    about = read_about(database, path)
    if not about or not about.is_complete:
        raise ClauseRankError(f"indexing into {path} did not finish; run `clauserank index` again to go on")
    if about.model != model.digest:
        raise ClauseRankError(f"{path} was made for another model; search with that one, or index again with this one")
