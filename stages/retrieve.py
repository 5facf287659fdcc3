"""Rank the validation set with BM25. The top of its run is what training validates on."""

from clauserank.core.settings import Params
from clauserank.data.bm25 import RetrieveSettings, retrieve
from clauserank.data.tables import RUN, Collection
from stages.common import DATA, run


def main(family: str) -> None:
    depth = Params().recipe(family, "retrieve", RetrieveSettings).depth
    RUN.write(retrieve(Collection.read(DATA / family, "validation"), depth), DATA / family / "candidates.parquet")


if __name__ == "__main__":
    run(main)
