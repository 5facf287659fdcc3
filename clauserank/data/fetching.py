"""Bringing a source into the project, from its host, the mirror or a folder."""

import os
import shutil
import sys
from pathlib import Path
from typing import Any

import pooch
from requests import RequestException

from clauserank.core.errors import ClauseRankError
from clauserank.core.files import digest
from clauserank.core.hub import download
from clauserank.data.bundle import open_bundle
from clauserank.data.settings import Archive, Source

MIRROR = "CLAUSERANK_MIRROR"
RETRIES = 3
_LOCAL_COPY = f"To use a local copy, set {MIRROR} to a folder that holds"


def mirror_folder(project_root: Path) -> Path | None:
    value = os.environ.get(MIRROR)
    return project_root / Path(value).expanduser() if value else None


def fetch(source: Source, target: Path, mirror: Path | None) -> dict[str, Any]:
    """Copy the source to `target`, and return what identifies it."""
    target.parent.mkdir(parents=True, exist_ok=True)
    if source.archive:
        with open_bundle(archive := local_copy(source.archive, mirror)):
            shutil.copyfile(archive, target)
        sha256 = digest(target)
        return {"sha256": sha256, "official": sha256 == source.archive.sha256}
    if source.hub:
        if mirror and (mirror / source.hub.name).is_dir():
            return _copy(mirror / source.hub.name, target) | {"official": False}
        try:
            snapshot = download(source.hub.name, source.hub.revision, repo_type="dataset")
        except ClauseRankError as error:
            raise ClauseRankError(f"{error}\n{_LOCAL_COPY} it as {source.hub.name}/") from error
        return _copy(snapshot, target) | {"official": True}
    return _copy(Path(str(source.folder)), target)


def _copy(folder: Path, target: Path) -> dict[str, Any]:
    if not folder.is_dir():
        raise ClauseRankError(f"{folder} is not a folder; check `sources` in params.yaml")
    shutil.copytree(folder, target, ignore=shutil.ignore_patterns(".*", "~$*"))
    return {"sha256": digest(target)}


def local_copy(archive: Archive, mirror: Path | None) -> Path:
    path = mirror / archive.file if mirror else pinned_download(archive.url, archive.sha256, archive.file)
    if not path.is_file():
        raise ClauseRankError(f"{path} does not exist. Save {archive.url} there, or unset {MIRROR}")
    return path


def pinned_download(url: str, sha256: str, file: str) -> Path:
    """`file` is what a mirror would have to hold instead."""
    folder = pooch.os_cache("clauserank") / sha256
    cache = pooch.create(folder, base_url="", registry={file: sha256}, urls={file: url}, retry_if_failed=RETRIES)
    # Zenodo refuses the default user agent of requests.
    downloader = pooch.HTTPDownloader(progressbar=sys.stderr.isatty(), headers={"User-Agent": "clauserank"})
    try:
        return Path(cache.fetch(file, downloader=downloader))
    except (RequestException, ValueError) as error:
        raise ClauseRankError(f"cannot download {url}: {error}\n{_LOCAL_COPY} {file}") from error
