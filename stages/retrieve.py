"""Rank with BM25. The top of its run is the candidates of every other system."""

from clauserank.bm25 import RetrieveSettings, retrieve
from clauserank.core.settings import Params
from clauserank.core.tables import RUN, Collection
from stages.common import DATA, run


def main(family: str) -> None:
    settings = Params().recipe(family, "retrieve", RetrieveSettings)
    for split in ("validation", "test"):
        candidates = retrieve(Collection.read(DATA / family, split), settings)
        RUN.write(candidates, DATA / family / "candidates" / f"{split}.parquet")


if __name__ == "__main__":
    run(main)
