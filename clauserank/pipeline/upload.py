"""Uploading a release, on request only."""

from pathlib import Path

from httpx2 import HTTPError
from huggingface_hub import HfApi
from huggingface_hub.errors import HFValidationError

from clauserank.core.errors import ClauseRankError
from clauserank.core.files import folder_digests, read_json
from clauserank.pipeline.dvc_cli import changed_stages
from clauserank.pipeline.release import MANIFEST


def check_release(project: Path, family: str) -> Path:
    """The family's release folder, if it passed, is untouched and still follows from the project."""
    folder = project / "models" / family / "release"
    if not (folder / MANIFEST).is_file():
        raise ClauseRankError(f"{folder} holds no release; run `dvc repro` or `dvc pull` first")
    manifest = read_json(folder / MANIFEST)
    if not manifest["verdict"]["passed"]:
        raise ClauseRankError(f"the {family} run failed the success rule: {manifest['verdict']['reasons']}")
    files = {name: digest for name, digest in folder_digests(folder).items() if name != MANIFEST}
    if edited := sorted({name for name, _ in files.items() ^ manifest["files"].items()}):
        raise ClauseRankError(f"{folder} was changed after it was written ({', '.join(edited)}); run `dvc repro`")
    if stale := changed_stages(project, manifest["stage"]):
        raise ClauseRankError(f"the {family} release is stale: {', '.join(stale)} changed since; run `dvc repro`")
    return folder


def upload(folder: Path, repo_id: str, public: bool) -> str:
    """Replace the repository's files with the release, in one commit. Returns the repository's URL."""
    hub = HfApi()
    try:
        url = hub.create_repo(repo_id, private=not public, exist_ok=True)
        # `private` is ignored for a repository that already exists.
        if not public and not hub.model_info(url.repo_id).private:
            raise ClauseRankError(f"{url.repo_id} is public; pass --public to upload to it, or choose another name")
        hub.upload_folder(
            repo_id=url.repo_id, folder_path=folder, delete_patterns="*", commit_message="Upload a clauserank release"
        )
    except (OSError, RuntimeError, HFValidationError, HTTPError) as error:
        raise ClauseRankError(f"the upload to {repo_id} failed, and can be run again: {error}") from error
    return str(url)
