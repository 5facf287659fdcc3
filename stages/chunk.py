"""Cut the training and validation sets into passages, and judge them by the evidence."""

from clauserank.core.settings import Params
from clauserank.data.passages import ChunkSettings, cut, judge
from clauserank.data.tables import Collection, LabelledSet
from clauserank.encoders.windows import load_tokenizer
from stages.common import DATA, MODELS, run


def main(family: str) -> None:
    settings = Params().recipe(family, "chunk", ChunkSettings)
    tokenizer = load_tokenizer(MODELS / family / "base")
    for split in ("train", "validation"):
        labelled = LabelledSet.read(DATA / family / "split" / split)
        passages = cut(labelled, tokenizer, settings)
        collection = Collection(labelled, passages, judge(passages, labelled.evidence))
        collection.write_passages(DATA / family / "passages" / split)


if __name__ == "__main__":
    run(main)
