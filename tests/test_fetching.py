import hashlib
import time

import pytest

from clauserank.core.errors import ClauseRankError
from clauserank.core.hub import download
from clauserank.data import bundle
from clauserank.data.fetching import fetch
from clauserank.data.settings import Archive, Source
from clauserank.encoders.pretrained import BaseModel, fetch_model
from tests.data import write_zip
from tests.fake_hub import Handler, serve


class Replies(Handler):
    def do_GET(self):
        refused = self.headers["User-Agent"].startswith("python-requests")
        self.reply(*((403, b"") if refused else self.server.replies.pop(0)))


class Drops(Handler):
    """Promises more than it sends."""

    def do_GET(self):
        self.wfile.write(b"HTTP/1.0 200 OK\r\nContent-Length: 9999\r\n\r\nthe start")

    do_HEAD = do_GET


@pytest.fixture
def archive(tmp_path, monkeypatch):
    monkeypatch.setattr("pooch.os_cache", lambda name: tmp_path / "cache")
    monkeypatch.setattr(time, "sleep", lambda seconds: None)
    return write_zip(tmp_path / "official.zip", {"a.txt": "text"}).read_bytes()


def source(url, content):
    archive = Archive(file="set.zip", url=f"{url}/set.zip", sha256=hashlib.sha256(content).hexdigest())
    return Source(reader="beir", credit="", archive=archive)


def test_a_download_is_retried_until_it_is_whole(tmp_path, archive):
    with serve(Replies) as server:
        server.replies = [(503, b""), (200, archive[:20]), (200, archive)]
        assert fetch(source(server.url, archive), tmp_path / "out.zip", None)["official"]
    assert (tmp_path / "out.zip").read_bytes() == archive


def test_a_download_with_another_checksum_is_refused(tmp_path, archive):
    with serve(Replies) as server:
        server.replies = [(200, b"a login page")] * 4
        with pytest.raises(ClauseRankError, match="does not match"):
            fetch(source(server.url, archive), tmp_path / "out.zip", None)
    assert not (tmp_path / "out.zip").exists()


def test_without_a_network_the_error_names_the_url_and_the_mirror(tmp_path, archive):
    with serve(Replies) as server:
        closed = source(server.url, archive)
    with pytest.raises(ClauseRankError, match=rf"(?s){server.url}/set.zip.*CLAUSERANK_MIRROR"):
        fetch(closed, tmp_path / "out.zip", None)


def test_a_dropped_download_is_a_clear_error(tmp_path, archive, online):
    with serve(Drops) as server:
        with pytest.raises(ClauseRankError, match=r"cannot download .*/set\.zip"):
            fetch(source(server.url, archive), tmp_path / "out.zip", None)
        with pytest.raises(ClauseRankError, match=r"cannot download .*team/model"):
            download("team/model", None, ["model.onnx"], endpoint=server.url, cache_dir=tmp_path / "hub")


def test_a_mirror_may_differ_from_the_official_archive_but_must_be_whole(tmp_path, archive):
    wanted, mirror = source("unused", archive), tmp_path / "mirror"
    with pytest.raises(ClauseRankError, match=r"set\.zip does not exist"):
        fetch(wanted, tmp_path / "out.zip", mirror)
    repacked = write_zip(mirror / "set.zip", {"b.txt": "other"}).read_bytes()
    expected = {"sha256": hashlib.sha256(repacked).hexdigest(), "official": False}
    assert fetch(wanted, tmp_path / "out.zip", mirror) == expected
    (mirror / "set.zip").write_bytes(archive[:-9])
    with pytest.raises(ClauseRankError, match="not a whole zip"):
        fetch(wanted, tmp_path / "out.zip", mirror)


def test_no_member_of_an_archive_is_written_anywhere(tmp_path):
    path = write_zip(tmp_path / "deep/set.zip", {"../out.txt": "x", "/": "", "a|b:c.txt": "kept"})
    with bundle.open_bundle(path) as files:
        assert {name: files.text(name) for name in files.files} == {"a|b:c.txt": "kept"}
    assert [file for file in tmp_path.rglob("*") if file.is_file()] == [path]


def test_an_archive_that_expands_too_far_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(bundle, "MAX_EXPANDED_BYTES", 10)
    path = write_zip(tmp_path / "set.zip", {"a": "x" * 11})
    with pytest.raises(ClauseRankError, match="expands to more"), bundle.open_bundle(path):
        pass


def test_a_model_is_fetched_without_pickles_and_its_error_names_it(tmp_path):
    (tmp_path / "model").mkdir()
    (tmp_path / "model/pytorch_model.bin").write_text("")
    local = BaseModel(name=str(tmp_path / "model"), revision=None, licence="mit")
    with pytest.raises(ClauseRankError, match="no safetensors"):
        fetch_model(local, tmp_path / "base")
    (tmp_path / "model/model.safetensors").write_text("")
    assert fetch_model(local, tmp_path / "base")["name"] == "model"
    assert {file.name for file in (tmp_path / "base").iterdir()} == {"model.safetensors", "origin.json"}
    with pytest.raises(ClauseRankError, match=r"huggingface\.co/team/absent"):
        fetch_model(BaseModel(name="team/absent", revision=None, licence="mit"), tmp_path / "other")
