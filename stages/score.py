"""Score the test candidates with a family's base or tuned model."""

from clauserank.core.settings import Params
from clauserank.core.tables import RUN, Collection
from clauserank.families.lookup import family_settings
from clauserank.neural import processes
from clauserank.neural.family import rerank
from stages.common import DATA, MODELS
from stages.launching import run_launched


def main(family: str, model: str) -> None:
    encoder = Params().recipe(family, "encoder", family_settings(family).Encoder)
    collection = Collection.read(DATA / family, "test")
    candidates = RUN.read(DATA / family / "candidates" / "test.parquet")
    scored = rerank(family, MODELS / family / model, encoder, collection, candidates, f"{family}_{model}")
    if processes.is_first():
        RUN.write(scored, DATA / family / "runs" / f"{model}.parquet")


if __name__ == "__main__":
    run_launched(main)
