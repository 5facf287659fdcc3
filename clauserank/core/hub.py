"""Downloading from the Hugging Face Hub. What the cache holds is used without any request."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from clauserank.core.errors import ClauseRankError


def download(name: str, revision: str | None, files: Sequence[str] = (), **options: Any) -> Path:
    """The folder of a repository's snapshot, with `files`, or else with all that `snapshot_download`'s options keep."""
    import huggingface_hub as hub
    from httpx2 import HTTPError
    from huggingface_hub.errors import CachedRepoTreeNotFoundError

    repository: dict[str, Any] = {"repo_id": name, "revision": revision, "repo_type": options.pop("repo_type", None)}
    try:
        cached = [hub.try_to_load_from_cache(filename=file, **repository) for file in files]
        if files and all(isinstance(path, str) for path in cached):
            return Path(str(cached[0]).removesuffix(str(Path(files[0]))))
        if files:
            options["allow_patterns"] = list(files)
        # Only with the repository's listing in the cache can the library tell a whole snapshot from a part of one.
        with suppress(OSError, CachedRepoTreeNotFoundError):
            hub.get_cached_repo_tree(**repository)
            return Path(hub.snapshot_download(**repository, **options, local_files_only=True))
        return Path(hub.snapshot_download(**repository, **options))
    except (OSError, ValueError, RuntimeError, HTTPError) as error:
        url = f"https://huggingface.co/{'datasets/' * (repository['repo_type'] == 'dataset')}{name}"
        raise ClauseRankError(f"cannot download {url} (revision {revision or 'main'}): {error}") from error
