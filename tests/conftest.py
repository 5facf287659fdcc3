import os
import shutil

# Set before any library reads them: tests use no network, one core a worker, and exact arithmetic.
os.environ.update(
    HF_HUB_OFFLINE="1",
    OMP_NUM_THREADS="1",
    CLAUSERANK_DEVICE="cpu",
    CLAUSERANK_PRECISION="fp32",
    DVC_NO_ANALYTICS="1",
    GIT_AUTHOR_NAME="tests",
    GIT_AUTHOR_EMAIL="tests@example.invalid",
    GIT_COMMITTER_NAME="tests",
    GIT_COMMITTER_EMAIL="tests@example.invalid",
)
os.environ.pop("CLAUSERANK_MIRROR", None)

import huggingface_hub.constants
import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def tiny_models(tmp_path_factory):
    """A folder of small random models, one for each layout that the recipes use."""
    from tests import tiny

    return tiny.build_all(tmp_path_factory.mktemp("models"))


@pytest.fixture
def online(monkeypatch):
    """For the shipped model's encoder."""
    monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_OFFLINE", False)


@pytest.fixture
def folder(tmp_path):
    from tests.data import SAMPLE

    return shutil.copytree(SAMPLE / "documents", tmp_path / "contracts")
