"""Finding a model family by name, without loading any model code."""

import importlib
from pathlib import Path
from typing import Any

from clauserank.core.errors import ClauseRankError


def family_names() -> list[str]:
    return sorted(file.parent.name for file in Path(__file__).parent.glob("*/settings.py"))


def family_settings(family: str) -> Any:
    """The family's settings module, which defines `Encoder` and `Loss`."""
    if family not in family_names():
        raise ClauseRankError(f"there is no model family {family!r} in clauserank/families/")
    return importlib.import_module(f"clauserank.families.{family}.settings")
