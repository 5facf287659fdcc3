"""Sources whose questions lie in labels/, on contracts that are pinned one by one."""

import hashlib
import json
from pathlib import Path

import pytest

from clauserank.core.errors import ClauseRankError
from clauserank.core.files import write_text
from clauserank.data.listing import fetch_listed
from clauserank.data.settings import Archive, Listing, Source
from tests.data import quoted, read_source, write_zip
from tests.fake_hub import Handler, serve

PAGE = b"<p>Rent is\r\n<b>due</b> &amp; payable.</p>\xff"
LISTING = Listing(folder="labels/own", questions={"train": ["a.jsonl"], "test": ["b.jsonl"]}, file="Contracts.zip")
OTHER = Source(reader="beir", credit="", archive=Archive(file="other.zip", url="", sha256="0" * 64))
RENT = {"document": "lease/1", "question": "When is rent due?", "style": "lay", "spans": [[0, 11]]}


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("pooch.os_cache", lambda name: tmp_path / "cache")
    write_zip(Path("mirror/Contracts.zip"), {"lease/1.htm": PAGE})
    write_zip(Path("mirror/other.zip"), {"corpus/nda/x|y.txt": "Keep it secret."})


def read(train, test=(), url="", mirror=Path("mirror")):
    listed = f"lease/1,lease/1.htm,{url},{hashlib.sha256(PAGE).hexdigest()}\nother/nda/x|y.txt,,,\nunused,gone,,"
    write_text(Path("labels/own/documents.csv"), f"document,file,url,sha256\n{listed}")
    for name, rows in (("a", train), ("b", test)):
        write_text(Path(f"labels/own/{name}.jsonl"), "\n\n".join(map(json.dumps, rows)))
    assert fetch_listed(LISTING, {"other": OTHER}, Path("raw"), mirror)["official"]
    return read_source(Path("raw"), "contract_questions")


def test_contracts_come_from_the_mirror_or_from_the_source_that_owns_them():
    secret = RENT | {"document": "other/nda/x|y.txt", "spans": [[8, 14]]}
    labelled, counts = read([RENT, RENT | {"spans": []}], [secret])
    assert quoted(labelled) == [("a:000001", "Rent is due"), ("b:000001", "secret")]
    assert labelled.questions["domain"].tolist() == ["lease", "lease", "nda"]
    assert counts["absent"] == 1


def test_without_a_mirror_each_contract_is_downloaded():
    class Page(Handler):
        def do_GET(self):
            self.reply(200, PAGE)

    with serve(Page) as server:
        assert quoted(read([RENT], url=f"{server.url}/1.htm", mirror=None)[0]) == [("a:000001", "Rent is due")]


@pytest.mark.parametrize(
    ("train", "test", "message"),
    [
        ([RENT, []], [], r"a.jsonl, line 3: must be a JSON object"),
        ([RENT | {"document": "lease/2"}], [], "a.jsonl, line 1: documents.csv does not list 'lease/2'"),
        ([RENT | {"spans": [[5, 500]]}], [], r"a.jsonl, line 1: lease/1 has \d+ characters"),
        ([RENT | {"spans": "none"}], [], "a.jsonl, line 1:\n  spans"),
        ([RENT], [RENT], "lease/1 is in both test and train"),
    ],
)
def test_a_bad_row_is_named(train, test, message):
    with pytest.raises(ClauseRankError, match=message):
        read(train, test)
