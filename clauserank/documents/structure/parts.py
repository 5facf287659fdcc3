"""Where the recitals, the body, the signatures and each attachment begin."""

from clauserank.documents.structure import titles
from clauserank.documents.structure.draft import SIGNATURES, TEXT, Draft
from clauserank.documents.structure.markers import DIVISION, Marker
from clauserank.documents.structure.omissions import readable
from clauserank.documents.structure.paragraphs import Block

_BRIEF = 360


def opens_attachment(draft: Draft, block: Block, following: list[Block]) -> bool:
    """Start the attachment, if one starts here. Returns whether the block is only its heading."""
    if not (attachment := titles.attachment(draft.text, block.start, block.end)):
        return False
    name, title, is_bare = attachment

    def names_another(start: int, end: int) -> bool:
        other = titles.attachment(draft.text, start, end)
        return bool(other and other[0] != name and (other[1] or not other[2]))

    # In a list of the attachments, each has a title, and a lead-in or another beside it.
    above = [names_another(paragraph.start, paragraph.end) for paragraph in draft.paragraphs[-2:]]
    is_listed = any(names_another(start, end) for start, end, _ in following[:1])
    is_listed |= above == [True, True] or (above[-1:] == [True] and draft.last.lead >= 0)
    is_listed |= draft.last.kind == TEXT and draft.ending.endswith(":")
    if is_listed and (title or not is_bare):
        return False
    # Before any section, it is the label that the whole document was filed under.
    draft.start_part(*((name, title or name) if draft.has_body else ("", title)))
    return is_bare


def follow_words(draft: Draft, block: Block) -> None:
    """A paragraph without a number may begin or end the signatures, or end the recitals."""
    text, (start, end, is_row) = draft.text, block
    is_brief = not titles.is_statement(text[start:end]) and len(readable(text[start:end])) < _BRIEF
    if titles.SIGNING.match(text, start, end) or (is_brief and titles.SIGNATURE_LINE.search(text, start, end)):
        draft.has_body = True
        if not draft.in_signatures:
            draft.start_part(draft.open.attachment, SIGNATURES)
    elif draft.in_signatures and not (is_brief or is_row):
        draft.start_part(draft.open.attachment)
    elif draft.in_recitals and titles.AGREEING.match(text, start, end):
        draft.start_part("")


def follow_section(draft: Draft, marker: Marker) -> None:
    """A section may end the recitals, or show that an attachment was only mentioned."""
    is_titled = titles.opening_title(draft.text, marker.end, len(draft.text), False)
    counts_afresh = marker.numbers == (1,) and len(draft.open) > 1
    if draft.in_recitals and (is_titled or counts_afresh or len(marker.numbers) > 1):
        draft.start_part("")
    attachment, numbers = draft.last_section
    if attachment != draft.open.attachment and marker.kind != DIVISION and marker.numbers > max(numbers, (1, 1)):
        draft.start_part(attachment)
    if marker.kind != DIVISION:
        draft.last_section = draft.open.attachment, marker.numbers
