"""Cut each split into passages, and judge them by the evidence."""

from clauserank.core.settings import Params
from clauserank.core.tables import JUDGEMENTS, PASSAGES, SPLITS, LabelledSet
from clauserank.passages import ChunkSettings, cut, judge
from clauserank.windows import load_tokenizer
from stages.common import DATA, MODELS, run


def main(family: str) -> None:
    settings = Params().recipe(family, "chunk", ChunkSettings)
    tokenizer = load_tokenizer(MODELS / family / "base")
    for split in SPLITS:
        labelled = LabelledSet.read(DATA / family / "split" / split)
        passages = cut(labelled, tokenizer, settings)
        folder = DATA / family / "passages" / split
        PASSAGES.write(passages, folder / "passages.parquet")
        JUDGEMENTS.write(judge(passages, labelled.evidence), folder / "judgements.parquet")


if __name__ == "__main__":
    run(main)
