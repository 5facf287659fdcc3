"""Indexes: following a folder, many contracts, and faults."""

import os
import shutil
import signal
import sqlite3
from contextlib import closing
from functools import partial
from itertools import count

import pytest

from clauserank import ClauseRankError, Contracts, build_index
from clauserank.core.files import read_json, write_json
from clauserank.index import searcher, updating
from clauserank.index.models import SHIPPED
from tests.data import CONTRACTS
from tests.documents import as_pdf
from tests.faults import forbid, in_child, limit_file_size

pytestmark = pytest.mark.usefixtures("online")
SAAS = "cloudthistle-harrowpine-saas.txt"
LAW = "Which state's laws apply?"


@pytest.fixture(autouse=True)
def small_segments(monkeypatch):
    monkeypatch.setattr(updating, "SEGMENT_BYTES", 50_000)


def segments(path):
    with closing(sqlite3.connect(path)) as database:
        return {number for (number,) in database.execute("SELECT id FROM segments")}


def test_an_index_follows_its_folder_and_gives_the_same_hits(folder):
    first = build_index(folder)
    assert (first.read, first.unchanged, first.dropped) == (18, 0, 0)
    assert list(folder.parent.glob("*.clauserank*")) == [first.path]
    before, opened = segments(first.path), Contracts(first.path)
    (folder / "thornvault-bank.txt").unlink()
    (folder / SAAS).write_text("This agreement is governed by the laws of Ohio.")
    (folder / "new.pdf").write_bytes(as_pdf(CONTRACTS[SAAS]))
    second = build_index(folder)
    assert (second.read, second.unchanged, second.dropped) == (2, 16, 1)
    assert 0 < len(before & segments(second.path)) < len(before)
    assert Contracts(second.path).search(LAW, 20) == Contracts(folder).search(LAW, 20)
    with pytest.raises(ClauseRankError, match="open it again"):
        opened.search(LAW)


def test_a_path_that_is_not_utf8_can_be_searched_and_indexed(tmp_path):
    (folder := tmp_path / os.fsdecode(b"Vertr\xe4ge")).mkdir()
    (file := folder / os.fsdecode(b"\xe4.txt")).write_text("The laws of Ohio apply.")
    for path in (file, folder, build_index(folder).path):
        assert Contracts(path).search(LAW)[0].document == "\\xe4.txt"


def test_other_processes_build_the_same_index(folder, tmp_path, monkeypatch):
    alone = build_index(folder).path
    monkeypatch.setenv("OMP_NUM_THREADS", "2")
    monkeypatch.setattr(updating, "CONTRACTS_WORTH_PROCESSES", 2)
    assert Contracts(build_index(folder, tmp_path / "two").path).search(LAW, 20) == Contracts(alone).search(LAW, 20)


@pytest.mark.parametrize(
    ("question", "clause"),
    [
        ("Who services the ice resurfacer?", "The Tenant shall service the ice resurfacer weekly."),
        (
            "Must we be covered against risks?",
            "19. Insurance\n\nThe Provider shall maintain liability insurance of $2,000,000.",
        ),
        ("In the Harrowpine agreement, who feeds the goats?", "The Customer shall feed the goats."),
    ],
)
def test_a_shortlist_finds_the_clause_by_words_by_topic_or_by_name(folder, question, clause, monkeypatch):
    (folder / SAAS).write_text(f"{CONTRACTS[SAAS]}\n\n{clause}")
    # It has an insurance clause too, which would be as right.
    (folder / "mopwright-tallowmere-services.txt").unlink()
    [best] = Contracts(folder).search(question, 1)
    assert best.text in clause
    monkeypatch.setattr(searcher, "READ_WHOLE", 5)
    monkeypatch.setattr(searcher, "SHORTLIST", 3)
    contracts = Contracts(folder)
    assert contracts.search(question, 1)[0].text == best.text
    assert contracts._corpus.open.cache_info().currsize <= 3


def test_an_indexer_killed_at_any_statement_leaves_no_wrong_answer(folder, tmp_path):
    for name in sorted(CONTRACTS)[6:]:
        (folder / name).unlink()
    expected, path, kills = Contracts(folder).search(LAW, 9), tmp_path / "killed.clauserank", 0

    def work(stop):
        def connect(file, real=updating.connect):
            database, statements = real(file), count()
            database.set_trace_callback(lambda _: next(statements) == stop and os.kill(os.getpid(), signal.SIGKILL))
            return database

        updating.connect = connect
        build_index(folder, path)

    for stop in count(7, 11):
        path.unlink(missing_ok=True)
        if in_child(partial(work, stop)) != -signal.SIGKILL:
            break
        with pytest.raises(ClauseRankError, match="did not finish"):
            Contracts(path)
        kills, resumed = kills + 1, build_index(folder, path)
        assert Contracts(path).search(LAW, 9) == expected
    assert kills >= 6
    assert resumed.unchanged == 6


def test_a_full_disk_is_named_and_loses_nothing(folder):
    (later := folder.parent / "later").mkdir()
    for name in sorted(CONTRACTS)[9:]:
        shutil.move(folder / name, later)
    path = build_index(folder).path
    shutil.copytree(later, folder, dirs_exist_ok=True)

    def work():
        limit_file_size(path.stat().st_size + 50_000)
        with pytest.raises(ClauseRankError, match="disk full"):
            build_index(folder)

    assert in_child(work) == 0
    assert 0 < build_index(folder).read <= 9
    assert Contracts(path).search(LAW, 20) == Contracts(folder).search(LAW, 20)


def test_a_second_indexer_is_refused_while_the_first_goes_on(folder, monkeypatch):
    statuses, real = [], updating._catalogue

    def catalogue(*arguments):
        with pytest.raises(ClauseRankError, match="another process"):
            build_index(folder)
        statuses.append("refused")
        real(*arguments)

    monkeypatch.setattr(updating, "_catalogue", catalogue)
    assert len(Contracts(build_index(folder).path).documents) == 18
    assert statuses == ["refused"]


def test_an_index_is_for_one_model_and_can_switch(folder, tmp_path):
    path = build_index(folder).path
    before, other = segments(path), shutil.copytree(SHIPPED, tmp_path / "other")
    write_json(other / "full.json", read_json(other / "full.json") | {"blend.depth": 3})
    with pytest.raises(ClauseRankError, match="made for another model"):
        Contracts(path, model=other)
    assert build_index(folder, model=other).read == 0
    assert not before & segments(path)
    assert len(Contracts(path, model=other).documents) == 18


@pytest.mark.parametrize("table", ["segments", "contracts", None])
def test_a_damaged_index_is_an_error(folder, table):
    path = build_index(folder).path
    data = path.read_bytes()
    if table:
        with closing(sqlite3.connect(path)) as database:
            piece = database.execute(f"SELECT * FROM {table}").fetchone()[1][-40:-20]
        path.write_bytes(data.replace(piece, bytes([piece[0] ^ 1]) + piece[1:]))
    else:
        path.write_bytes(data[: len(data) // 2])
    with pytest.raises(ClauseRankError, match="delete it and index again"):
        Contracts(path).search(LAW)


def test_indexing_overwrites_no_other_file_and_advises_deleting_none(folder, tmp_path):
    (notes := tmp_path / "keep.xlsx").write_text("Notes that must survive. " * 20)
    with closing(sqlite3.connect(other := tmp_path / "other.db")) as database:
        database.execute("CREATE TABLE notes (text)")
    for file in (notes, other):
        before = file.read_bytes()
        with pytest.raises(ClauseRankError, match="not an index") as error:
            build_index(folder, file)
        assert "delete" not in str(error.value)
        assert file.read_bytes() == before


def test_only_its_owner_can_read_an_index(folder, tmp_path):
    (empty := tmp_path / "empty").touch(mode=0o644)
    assert {build_index(folder, output).path.stat().st_mode & 0o777 for output in (None, empty)} == {0o600}


def test_an_unreadable_subfolder_is_reported_and_drops_nothing(folder, monkeypatch):
    (folder / "locked").mkdir()
    (folder / SAAS).rename(folder / "locked" / SAAS)
    build_index(folder)
    forbid(monkeypatch, folder / "locked")
    contracts, update = Contracts(folder), build_index(folder)
    assert (len(contracts.documents), update.read, update.unchanged, update.dropped) == (17, 0, 18, 0)
    assert contracts.problems == update.problems == [("locked/", "it cannot be read (Permission denied)")]
    assert f"locked/{SAAS}" in Contracts(update.path).documents


def test_an_unreadable_index_is_a_clear_error(folder, monkeypatch):
    forbid(monkeypatch, path := build_index(folder).path)
    for work in (lambda: Contracts(path), lambda: build_index(folder)):
        with pytest.raises(ClauseRankError, match=r"contracts\.clauserank: Permission denied"):
            work()


def test_no_statement_needs_a_recent_sqlite(folder, monkeypatch):
    statements = []

    def connect(file, real=updating.connect):
        (database := real(file)).set_trace_callback(statements.append)
        return database

    monkeypatch.setattr(updating, "connect", connect)
    build_index(folder)
    assert any("INSERT INTO segments" in statement for statement in statements)
    assert not any(word in text[:400] for text in statements for word in ("RETURNING", "ON CONFLICT", "STRICT"))
