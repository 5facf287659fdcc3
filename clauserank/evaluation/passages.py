"""The passages that a benchmark ranks: windows of tokens, or the clauses that search returns."""

from clauserank.data.passages import ChunkSettings, cut, judge, passage_table
from clauserank.data.tables import Collection, LabelledSet, rows
from clauserank.documents.clauses import find_structure
from clauserank.encoders.pretrained import locate
from clauserank.encoders.windows import load_tokenizer
from clauserank.evaluation.settings import Windows


def cut_and_judge(labelled: LabelledSet, windows: Windows | None) -> Collection:
    if windows and not labelled.documents.empty:
        tokenizer = load_tokenizer(locate(windows.tokenizer, ["tokenizer.json"])[0])
        settings = ChunkSettings(tokens=windows.tokens, overlap=windows.overlap, context_characters={})
        passages = cut(labelled, tokenizer, settings)
    else:
        passages = passage_table(
            (key, [(0, len(text))] if is_passage and text else [clause[:2] for clause in find_structure(text).clauses])
            for key, text, is_passage in rows(labelled.documents, "document_id", "text", "is_passage")
        )
    return Collection(labelled, passages, judge(passages, labelled.evidence))
