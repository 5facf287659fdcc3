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
from clauserank.data.settings import Archive, HubDataset, Source

MIRROR = "CLAUSERANK_MIRROR"
RETRIES = 3


def mirror_folder(project_root: Path) -> Path | None:
    value = os.environ.get(MIRROR)
    return project_root / Path(value).expanduser() if value else None


def fetch(source: Source, target: Path, mirror: Path | None) -> dict[str, Any]:
    """Copy the source to `target`, and return what identifies it."""
    target.parent.mkdir(parents=True, exist_ok=True)
    if source.archive:
        archive = _from_mirror(source.archive, mirror) if mirror else _download(source.archive)
        with open_bundle(archive):
            shutil.copyfile(archive, target)
        sha256 = digest(target)
        return {"sha256": sha256, "official": sha256 == source.archive.sha256}
    if source.hub:
        mirrored = mirror / source.hub.name if mirror else None
        if mirrored and mirrored.is_dir():
            return _copy(mirrored, target) | {"official": False}
        return _copy(_download_dataset(source.hub), target) | {"official": True}
    return _copy(Path(str(source.folder)), target)


def _copy(folder: Path, target: Path) -> dict[str, Any]:
    if not folder.is_dir():
        raise ClauseRankError(f"{folder} is not a folder; check `sources` in params.yaml")
    shutil.copytree(folder, target, ignore=shutil.ignore_patterns(".*", "~$*"))
    return {"sha256": digest(target)}


def _from_mirror(archive: Archive, mirror: Path) -> Path:
    if not (mirror / archive.file).is_file():
        raise ClauseRankError(
            f"{mirror / archive.file} does not exist. Save {archive.url} there, or unset {MIRROR} to download it"
        )
    return mirror / archive.file


def _download(archive: Archive) -> Path:
    cache = pooch.create(
        path=pooch.os_cache("clauserank") / archive.sha256,
        base_url="",
        registry={archive.file: archive.sha256},
        urls={archive.file: archive.url},
        retry_if_failed=RETRIES,
    )
    # Zenodo refuses the default user agent of requests.
    downloader = pooch.HTTPDownloader(progressbar=sys.stderr.isatty(), headers={"User-Agent": "clauserank"})
    try:
        return Path(cache.fetch(archive.file, downloader=downloader))
    except (RequestException, ValueError) as error:
        raise ClauseRankError(
            f"cannot download {archive.url}: {error}\nTo use a local copy, set {MIRROR} to a folder "
            f"that holds {archive.file}"
        ) from error


def _download_dataset(dataset: HubDataset) -> Path:
    try:
        return download(dataset.name, dataset.revision, repo_type="dataset")
    except ClauseRankError as error:
        raise ClauseRankError(
            f"{error}\nTo use a local copy, set {MIRROR} to a folder that holds it as {dataset.name}/"
        ) from error
