"""Score the test candidates with the single-vector models that a recipe names."""

import pandas as pd

from clauserank.baselines.settings import Baselines
from clauserank.core.files import write_json
from clauserank.core.settings import Params
from clauserank.core.tables import RUN, Collection
from stages.common import DATA, METRICS, run


def main(family: str) -> None:
    runs, origins = [RUN.frame([])], {}
    if baselines := Params().recipe(family, "baselines", Baselines):
        from clauserank.baselines.single_vector import rerank

        collection = Collection.read(DATA / family, "test")
        candidates = RUN.read(DATA / family / "candidates" / "test.parquet")
        for system, baseline in baselines.items():
            scored, origins[system] = rerank(baseline, collection, candidates, system)
            runs.append(scored)
    RUN.write(pd.concat(runs), DATA / family / "runs" / "baselines.parquet")
    write_json(METRICS / family / "baseline_models.json", origins)


if __name__ == "__main__":
    run(main)
