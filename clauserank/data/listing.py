"""Fetching a source whose questions lie in the project, and whose contracts are pinned one by one."""

import hashlib
import json
import shutil
from collections.abc import Iterator, Mapping
from contextlib import ExitStack
from functools import cache
from pathlib import Path
from typing import Any

from clauserank.core.errors import ClauseRankError
from clauserank.core.files import digest, write_json
from clauserank.core.progress import progress
from clauserank.data.bundle import Bundle, normal_name, open_bundle
from clauserank.data.fetching import MIRROR, local_copy, pinned_download
from clauserank.data.settings import Listing, Source
from clauserank.documents.sheets import read_columns


def fetch_listed(listing: Listing, sources: Mapping[str, Source], target: Path, mirror: Path | None) -> dict[str, Any]:
    """Write `<split>/<questions>`, `contracts/<digest>` and `documents.json`, which gives each document's file."""
    folder, asked, files, is_official = Path(listing.folder), set[str](), {}, True
    for split, names in listing.questions.items():
        (target / split).mkdir(parents=True, exist_ok=True)
        for name in names:
            asked.update(_documents(folder / name))
            shutil.copyfile(folder / name, target / split / name)
    (target / "contracts").mkdir(exist_ok=True)
    table = folder / "documents.csv"
    listed = read_columns(str(table), _read(table), ["document", "file", "url", "sha256"])
    with ExitStack() as stack:
        opened = cache(lambda path: stack.enter_context(open_bundle(path)))
        # Finding a download checks all of its bytes, so it is done once.
        located = cache(local_copy)
        for row, (name, file, url, sha256) in progress([item for item in listed if item[1][0] in asked], "Fetching"):
            owner, _, inside = normal_name(name).partition("/")
            if owner in sources and (archive := sources[owner].archive):
                data = _member(opened(located(archive, mirror)), inside)
            elif not mirror:
                data = pinned_download(url, sha256, listing.file).read_bytes()
            elif (mirror / listing.file).is_file():
                data = _member(opened(mirror / listing.file), file)
            else:
                raise ClauseRankError(f"{mirror / listing.file} does not exist; unset {MIRROR} to download {table}")
            if name in files:
                raise ClauseRankError(f"{table}, row {row}: {name} is listed twice")
            found = hashlib.sha256(data).hexdigest()
            # Named by its bytes, as some names are no file names on Windows.
            files[name], is_official = f"contracts/{found}{Path(file).suffix}", is_official and sha256 in ("", found)
            (target / files[name]).write_bytes(data)
    write_json(target / "documents.json", files)
    return {"sha256": digest(target), "official": is_official}


def _member(bundle: Bundle, name: str) -> bytes:
    return bundle.read(bundle.find(name))


def _read(file: Path) -> bytes:
    try:
        return file.read_bytes()
    except OSError as error:
        raise ClauseRankError(f"cannot read {file}: {error.strerror}; check `sources` in params.yaml") from error


def _documents(file: Path) -> Iterator[str]:
    for number, line in enumerate(_read(file).splitlines(), 1):
        try:
            yield from [json.loads(line)["document"].strip()] if line.strip() else []
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            raise ClauseRankError(f"{file}, line {number}: must be a JSON object with a `document`") from error
