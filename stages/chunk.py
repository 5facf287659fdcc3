"""Cut the training and validation sets into passages, and judge them by the evidence."""

from clauserank.data.passages import ChunkSettings, cut, judge
from clauserank.data.tables import Collection, LabelledSet
from clauserank.encoders.windows import load_tokenizer
from stages.common import DATA, MODELS, Params, stage


@stage
def main(params: Params, family: str) -> None:
    settings = params.recipe(family, "chunk", ChunkSettings)
    tokenizer = load_tokenizer(MODELS / family / "base")
    for split in ("train", "validation"):
        labelled = LabelledSet.read(DATA / family / "split" / split)
        passages = cut(labelled, tokenizer, settings)
        Collection(labelled, passages, judge(passages, labelled.evidence)).write(DATA / family / "passages" / split)
