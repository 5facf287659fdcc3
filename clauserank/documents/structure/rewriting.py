"""Extracted text without what a reader's eye skips. A text file keeps it all, since offsets count its characters."""

import re

from clauserank.documents.structure.furniture import find_furniture
from clauserank.documents.structure.omissions import OMITTED, blanked
from clauserank.documents.structure.paragraphs import split_paragraphs

_PAGE_END = re.compile(rf"(?<!\s)\s*[\f{OMITTED}]\s*")


def without_furniture(text: str) -> str:
    """A paragraph that a page's end had cut is whole again."""
    text = blanked(text, find_furniture(text))
    starts = {block.start for block in split_paragraphs(text)} if OMITTED in text or "\f" in text else set()
    return _PAGE_END.sub(lambda gap: "\n\n" if gap.end() in starts else " ", text).strip()
