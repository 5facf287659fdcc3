"""Where the stages of `full` leave their results, and how they join a family's."""

import pandas as pd

from clauserank.core.tables import RESULTS
from stages.common import DATA

FOLDER = DATA / "full" / "results"
SLICES = ("reworded", "unseen", "unseen_reworded")


def with_full(results: pd.DataFrame) -> tuple[pd.DataFrame, dict[str, pd.DataFrame]]:
    """The results on the questions as labelled, and those of each slice."""
    own = [RESULTS.read(FOLDER / f"{name}.parquet") for name in ("original", "shipped")]
    return pd.concat([results, *own]), {name: RESULTS.read(FOLDER / f"{name}.parquet") for name in SLICES}
