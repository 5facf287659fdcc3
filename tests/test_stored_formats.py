"""What a release stored opens in every later one."""

import os
import shutil
import signal
import sqlite3
from contextlib import closing
from dataclasses import asdict
from functools import partial
from itertools import count

import pytest

from clauserank import ClauseRankError, Contracts, build_index
from clauserank.core.files import read_json, write_json
from clauserank.core.stored import unpacked_fields
from clauserank.documents import clauses
from clauserank.documents.structure.draft import Paragraph
from clauserank.index import database, opened, updating
from clauserank.index.models import SHIPPED
from clauserank.ranking.features import table
from tests.data import CONTRACTS, FORMAT_1
from tests.faults import in_child

pytestmark = pytest.mark.usefixtures("online")
HITS, OWN_MODEL = read_json(FORMAT_1 / "hits.json"), FORMAT_1 / "release"
SAAS = "cloudthistle-harrowpine-saas.txt"


def old_index(tmp_path, name="own"):
    """A copy whose folder is `contracts`, beside it."""
    path = shutil.copyfile(FORMAT_1 / f"{name}.clauserank", tmp_path / "old.clauserank")
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("UPDATE about SET folder = ?", [str(tmp_path / "contracts")])
    return path


@pytest.fixture
def old_clauses(monkeypatch):
    """Cut each contract where its old index did, so that only the storage and the model are under test."""
    with closing(sqlite3.connect(f"file:{FORMAT_1 / 'own.clauserank'}?immutable=1", uri=True)) as connection:
        stored = [unpacked_fields(data) for (data,) in connection.execute("SELECT contract FROM contracts") if data]

    def find_structure(text):
        old = next(fields for fields in stored if fields["text"] == text)
        cuts = list(
            zip(*(old[name].tolist() for name in ("starts", "ends", "paragraphs")), old["headings"], strict=True)
        )
        sections = dict(zip(old["paragraphs"].tolist(), old["sections"].tolist(), strict=True))
        spans = {row: [cut[:2] for cut in cuts if cut[2] == row] for row in sections}
        paragraphs = [
            Paragraph(own[0][0], own[-1][1], "text", str(sections[row]), "", row, -1) for row, own in spans.items()
        ]
        return clauses.Structure([], text, paragraphs, list(map(clauses.Clause._make, cuts)))

    monkeypatch.setattr("clauserank.ranking.contract.find_structure", find_structure)


def assert_old_hits(path):
    contracts = Contracts(path, OWN_MODEL)
    answers = contracts.search_many(list(dict.fromkeys(hit["question"] for hit in HITS["own"])), 3)
    for hit, expected in zip((asdict(hit) for hits in answers for hit in hits), HITS["own"], strict=True):
        # The int8 encoder rounds differently on each kind of CPU.
        assert {key: hit[key] for key in expected} == pytest.approx(expected, abs=0.03)
    assert contracts.problems == [("empty.txt", "it is empty")]
    assert contracts.text(SAAS) == CONTRACTS[SAAS]


def version(path):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute("SELECT format_version FROM about").fetchone()[0]


def test_an_old_index_gains_sections_and_still_finds_its_best_clauses(tmp_path):
    """The shipped model has been trained again since, so scores, and the order of the contracts, are new."""
    contracts, firsts = Contracts(path := old_index(tmp_path, "shipped")), HITS["shipped"][::3]
    for old, hits in zip(firsts, contracts.search_many([hit["question"] for hit in firsts], 3), strict=True):
        hit = next(hit for hit in hits if hit.document == old["document"])
        assert (hit.end, hit.page) == (old["end"], old["page"])
        assert hit.section
        assert hit.context
    assert contracts.problems == [("empty.txt", "it is empty")]
    assert contracts.text(SAAS) == CONTRACTS[SAAS]
    assert version(path) == database.FORMAT_VERSION


@pytest.mark.usefixtures("old_clauses")
def test_an_old_index_and_model_give_their_hits_without_the_folder(tmp_path):
    assert_old_hits(path := old_index(tmp_path))
    assert version(path) == database.FORMAT_VERSION
    upgraded = path.read_bytes()
    assert_old_hits(path)
    assert path.read_bytes() == upgraded


@pytest.mark.usefixtures("old_clauses")
@pytest.mark.parametrize("read_only", ["file", "folder"])
def test_a_read_only_old_index_answers_and_stays_as_it_is(tmp_path, read_only):
    before = (path := old_index(tmp_path)).read_bytes()
    if read_only == "file":
        path.chmod(0o400)
    else:
        # As in a read-only folder, no journal can be made, not even by root.
        (tmp_path / f"{path.name}-journal").symlink_to(tmp_path / "missing" / "journal")
    assert_old_hits(path)
    assert path.read_bytes() == before


@pytest.mark.usefixtures("old_clauses")
def test_an_upgrade_rereads_the_files_that_are_still_the_same(tmp_path, monkeypatch):
    (folder := tmp_path / "contracts").mkdir()
    (folder / SAAS).write_text(CONTRACTS[SAAS], encoding="utf-8")
    (folder / "quillfeather-brambleworks-mutual.txt").write_text("Edited since.")
    read, real = [], updating.read_entry
    monkeypatch.setattr(updating, "read_entry", lambda name, file: read.append(name) or real(name, file))
    assert_old_hits(old_index(tmp_path))
    assert read == [SAAS]


@pytest.mark.usefixtures("old_clauses")
def test_an_upgrade_killed_at_any_statement_loses_nothing(tmp_path):
    def work(path, stop):
        def connect(file, real=opened.connect, statements=count()):  # noqa: B008
            connection = real(file)
            connection.set_trace_callback(lambda _: next(statements) == stop and os.kill(os.getpid(), signal.SIGKILL))
            return connection

        opened.connect = connect
        Contracts(path, OWN_MODEL)

    for stop in count(0, 2):
        status = in_child(partial(work, path := old_index(tmp_path), stop))
        assert_old_hits(path)
        if status != -signal.SIGKILL:
            break
    assert (status, stop > 40) == (0, True)


@pytest.mark.parametrize("through", ["index", "search"])
def test_after_a_change_to_the_splitter_index_and_folder_agree(folder, monkeypatch, through):
    path, (reader, _, cataloguer) = build_index(folder).path, database.versions()
    monkeypatch.setattr(clauses, "MAX_CHARACTERS", 120)
    for module in (opened, updating):
        monkeypatch.setattr(module, "versions", lambda: (reader, "changed", cataloguer))
    expected = Contracts(folder).search("Is liability capped?", 20)
    if through == "index":
        assert build_index(folder).read == 18
    shutil.rmtree(folder)
    assert Contracts(path).search("Is liability capped?", 20) == expected
    assert max(len(hit.text) for hit in expected) <= 120


def test_the_order_of_the_features_does_not_matter_to_a_stored_model(folder, monkeypatch):
    before = Contracts(folder).search("Is liability capped?")
    monkeypatch.setattr(table, "GROUPS", dict(reversed(table.GROUPS.items())))
    assert Contracts(folder).search("Is liability capped?") == before


def test_what_a_later_release_stored_is_refused(folder, tmp_path):
    with closing(sqlite3.connect(path := build_index(folder).path)) as connection, connection:
        connection.execute("UPDATE about SET format_version = 99")
    model = shutil.copytree(SHIPPED, tmp_path / "model")
    write_json(model / "full.json", {"format_version": 99})
    for arguments in ([path], [folder, model]):
        with pytest.raises(ClauseRankError, match="format version 99; upgrade clauserank"):
            Contracts(*arguments)
