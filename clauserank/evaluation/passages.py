"""The passages that a benchmark ranks: windows of tokens, or the clauses that search returns."""

from clauserank.data.passages import ChunkSettings, cut, cut_into_clauses, judge
from clauserank.data.tables import Collection, LabelledSet
from clauserank.encoders.pretrained import locate
from clauserank.encoders.windows import load_tokenizer
from clauserank.evaluation.settings import Windows


def cut_and_judge(labelled: LabelledSet, windows: Windows | None) -> Collection:
    if windows and not labelled.documents.empty:
        tokenizer = load_tokenizer(locate(windows.tokenizer, ["tokenizer.json"])[0])
        settings = ChunkSettings(tokens=windows.tokens, overlap=windows.overlap, context_characters={})
        passages = cut(labelled, tokenizer, settings)
    else:
        passages = cut_into_clauses(labelled.documents)
    return Collection(labelled, passages, judge(passages, labelled.evidence))
