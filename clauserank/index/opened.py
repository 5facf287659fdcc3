"""An index opened for search. A file or a folder is searched through an index that lives in memory."""

import json
import sqlite3
import threading
import weakref
from contextlib import closing
from functools import lru_cache
from pathlib import Path

from clauserank.core.errors import ClauseRankError
from clauserank.core.stored import unpacked
from clauserank.documents.folder import Listing
from clauserank.index.corpus import Corpus, Segment
from clauserank.index.database import CANNOT_WRITE, About, connect, explained, read_about, versions
from clauserank.index.models import Loaded
from clauserank.index.updating import fill, is_current, list_problems, upgrade
from clauserank.ranking.contract import Contract

_CONTRACTS_KEPT_OPEN = 64
_SELECT = "SELECT contract FROM contracts JOIN files USING (name) WHERE name = ? AND sha256 = ? AND analyser = ?"


class Index:
    def __init__(self, path: Path, listing: Listing | None, model: Loaded) -> None:
        """`listing` has the files to read, unless `path` is an index."""
        with explained(path):
            database = connect(":memory:") if listing else _upgraded(path, model)
            weakref.finalize(self, database.close)
            if listing:
                fill(database, path, path, listing.files, model)
            with database:
                database.execute("BEGIN")
                if not is_current(_checked(database, path, model), model):
                    raise ClauseRankError(f"{path} was changed while it was being opened; try again")
                self.problems = list_problems(database)
                self._pages = {
                    name: rest for name, *rest in database.execute("SELECT name, pages, ocr_pages FROM files")
                }
                segments = [unpacked(Segment, data) for (data,) in database.execute("SELECT segment FROM segments")]
                digests = dict(database.execute("SELECT name, sha256 FROM files WHERE size ORDER BY name"))
        lock = threading.Lock()

        @lru_cache(_CONTRACTS_KEPT_OPEN)
        def open_contract(name: str) -> Contract:
            if name not in digests:
                raise ClauseRankError(f"{path} has no contract {name!r} that could be read")
            with explained(path):
                with lock:
                    rows = database.execute(_SELECT, (name, digests[name], versions()[1])).fetchall()
                if not rows:
                    raise ClauseRankError(f"{name} has changed in {path} since that was opened; open it again")
                return unpacked(Contract, rows[0][0])

        self.corpus, self.documents = Corpus(segments, open_contract), list(digests)
        if sorted(self.corpus.names) != self.documents:
            raise ClauseRankError(f"the index {path} is damaged; delete it and index again")

    def pages(self, name: str) -> list[list[int]]:
        """Where each page starts, and the numbers of those that were read by OCR."""
        return list(map(json.loads, self._pages[name]))


def _checked(database: sqlite3.Connection, path: Path, model: Loaded) -> About:
    about = read_about(database, path)
    if not about or not about.is_complete:
        raise ClauseRankError(f"indexing into {path} did not finish; run `clauserank index` again to go on")
    if about.model != model.digest and not (about.is_shipped and model.is_shipped):
        raise ClauseRankError(f"{path} was made for another model; search with that one, or index again with this one")
    return about


def _upgraded(path: Path, model: Loaded) -> sqlite3.Connection:
    """An older index is upgraded in place; one that cannot be written, in memory."""
    try:
        with closing(connect(path)) as database:
            if is_current(_checked(database, path, model), model):
                return connect(path)
            if path.stat().st_mode & 0o222:
                upgrade(database, path, model)
                return connect(path)
    except sqlite3.Error as error:
        if not error.sqlite_errorname.startswith(CANNOT_WRITE):
            raise
    # A new connection: a backup would wait for ever on the failed one's transaction.
    with closing(connect(path)) as database:
        database.backup(copy := connect(":memory:"))
    upgrade(copy, path, model)
    return copy
