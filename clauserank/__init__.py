"""Find the evidence for a question inside contracts."""

import os
from importlib import import_module
from typing import TYPE_CHECKING, Any

from clauserank.core.errors import ClauseRankError

if TYPE_CHECKING:
    from clauserank.api import Contracts, Hit, build_index

__all__ = ["ClauseRankError", "Contracts", "Hit", "build_index"]

# These libraries report their use unless told otherwise before they are imported.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
os.environ.setdefault("HF_UPDATE_DOWNLOAD_COUNTS", "0")


def __getattr__(name: str) -> Any:
    """The search code loads on first use, so that the stages and `--help` do not pay for it."""
    if name in __all__:
        return getattr(import_module("clauserank.api"), name)
    raise AttributeError(f"module 'clauserank' has no attribute {name!r}")
