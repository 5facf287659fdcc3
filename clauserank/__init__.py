"""Find the evidence for a question inside contracts."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from clauserank.core.errors import ClauseRankError

if TYPE_CHECKING:
    from clauserank.searching.api import Contracts, Hit, build_index

__all__ = ["ClauseRankError", "Contracts", "Hit", "build_index"]


def __getattr__(name: str) -> Any:
    """The search code loads on first use, so that the stages and `--help` do not pay for it."""
    if name in __all__:
        return getattr(import_module("clauserank.searching.api"), name)
    raise AttributeError(f"module 'clauserank' has no attribute {name!r}")
