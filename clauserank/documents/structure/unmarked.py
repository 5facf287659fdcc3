"""Placing a paragraph that has no number, letter or bullet."""

import re
from itertools import takewhile

from clauserank.documents.structure import titles
from clauserank.documents.structure.citations import lies_in
from clauserank.documents.structure.draft import CONTENTS, HEADING, LINES, ROW, TAIL, TEXT, Draft
from clauserank.documents.structure.markers import BULLET, after_markers
from clauserank.documents.structure.omissions import readable
from clauserank.documents.structure.paragraphs import Block
from clauserank.documents.structure.provisions import DEFINITION, RECITAL, SUBHEADING, Provision

_SHORT_LINE = 90
_SENTENCE = re.compile(r"\b[a-z]+\s+\S+[.:;][\"”)]?\Z")
_QUALIFIES = re.compile(r"(?i:provided\b|except\b|unless\b|in\s+each\s+case|[^.,]{0,30}\bthe\s+foregoing|these\s)")
_ATTACHED = re.compile(r"(?i:\b(?:addendum|schedule|annex|rider|appendix|exhibit))\Z")
_FULL_STOP = re.compile(r"(?<!\bInc)(?<!\bLtd)(?<!\bCorp)(?<!\bEsq)(?<!\.[A-Z])[.!?][\"”’')\]]*\Z")


def place_unmarked(draft: Draft, block: Block, term: str, following: list[Block]) -> tuple[str, int | None]:
    """Open and close provisions for it. Returns its kind, and its lead if that is not its provision's."""
    text, (start, end, is_row), item, lead = draft.text, block, draft.open[-1], _lead(draft)
    if term:
        is_sibling = item.title.startswith(titles.DEFINES) or _list_has_ended(draft)
        depth = min(draft.open.depth_of(DEFINITION), len(draft.open) - is_sibling)
        draft.push(Provision(DEFINITION, title=titles.DEFINES + term), depth)
        return TEXT, None
    if is_row:
        return (LINES, None) if draft.in_signatures else (ROW, _column_heads(draft))
    # "36 Months" is a value.
    title = "" if text[start].isdigit() else titles.whole_title(text, start, end, False)
    if title and (lead is None or title.isupper()) and _opens_heading(draft, title, following):
        return HEADING, None
    goes_on = text[start].islower() or (_QUALIFIES.match(text, start) and _list_has_ended(draft))
    if goes_on and item.style and item.lead >= 0 and not draft.ending.endswith(":"):
        draft.close(len(draft.open) - 1)
        return TAIL, draft.open.pop().lead
    if _list_has_ended(draft) or (item.kind == DEFINITION and lead is None and draft.last.kind != ROW):
        draft.open.pop()
        lead = None
    if _is_line(text, block) or (draft.in_signatures and not titles.is_statement(text[start:end])):
        return LINES, lead
    if lead is None and (title := titles.opening_title(text, start, end, False)):
        draft.push(Provision(SUBHEADING, title=title), draft.open.depth_of(SUBHEADING))
    return TEXT, lead


def _is_line(text: str, block: Block) -> bool:
    """Short, without a marker, and no sentence."""
    start, end, is_row = block
    is_short = end - start < 4 * _SHORT_LINE and len(readable(text[start:end])) < _SHORT_LINE and not is_row
    return is_short and not _SENTENCE.search(text, start, end) and after_markers(text, start, end) == start


def _lead(draft: Draft) -> int | None:
    """A colon leads into the paragraphs after it, up to a full stop."""
    last = draft.last
    if last.kind in (HEADING, CONTENTS, ROW) or draft.in_signatures:
        return None
    if draft.ending.endswith((":", ":-", "—")) and (last.kind != LINES or last.lead < 0):
        return len(draft.paragraphs) - 1
    goes_on = last.lead not in (-1, draft.open[-1].lead) and not _FULL_STOP.search(draft.ending[-12:])
    return last.lead if goes_on else None


def _opens_heading(draft: Draft, title: str, following: list[Block]) -> bool:
    provision = draft.open[-1]
    if draft.last.kind == HEADING and provision.citation and provision.title in ("", provision.citation):
        provision.title = title
        return True
    if titles.RECITALS.fullmatch(title.replace(" ", "")) and not draft.has_body:
        draft.start_part(RECITAL, title)
        return True
    # Among the lines of a cover, an address or a signature, a name heads nothing.
    lines = list(takewhile(lambda block: _is_line(draft.text, block), following))
    if draft.last.kind in (HEADING, LINES) and not title.isupper() and _is_last_of_provision(draft, following):
        # "Governing Law", then "State of New York".
        return False
    if len(draft.paragraphs) > 1 and (draft.paragraphs[-2].kind, draft.last.kind) == (HEADING, LINES) and lines:
        # The next pair of such a form.
        draft.push(Provision(SUBHEADING, title=title), draft.open.depth_of(SUBHEADING))
        return True
    if draft.in_signatures and _ATTACHED.search(title):
        draft.start_part(title, title)
        return True
    if len(lines) > 3 or any(not titles.whole_title(draft.text, start, end, False) for start, end, _ in lines):
        return False
    follows_lines = draft.in_signatures or (draft.last.kind == LINES and draft.has_body)
    if (follows_lines and not title.isupper()) or (draft.in_signatures and lines):
        return False
    if draft.in_recitals or draft.in_signatures:
        draft.start_part(draft.open.attachment)
    is_in_section = any(above.numbers and not above.style for above in draft.open)
    draft.push(Provision(SUBHEADING, title=title), draft.open.depth_of(SUBHEADING) if is_in_section else 1)
    return True


def _is_last_of_provision(draft: Draft, following: list[Block]) -> bool:
    if not following:
        return True
    start, end, _ = following[0]
    words = after_markers(draft.text, start, end)
    is_numbered = words > start and draft.open[-1].numbers and not draft.open[-1].style and draft.text[start].isdigit()
    if is_numbered:
        return not lies_in(draft.text[start:words], draft.open[-1].citation.rpartition(", ")[2])
    return words == start and bool(titles.whole_title(draft.text, start, end, False))


def _list_has_ended(draft: Draft) -> bool:
    """The items of one sentence end with it. An item of whole sentences may have more paragraphs."""
    item = draft.open[-1]
    if not item.style or draft.last.kind == HEADING or draft.ending.endswith((":", ";", " and", " or")):
        return False
    is_in_sentence = item.lead >= 0 and draft.paragraphs[item.lead].kind != HEADING
    return item.kind == BULLET or (is_in_sentence and not item.title and item.numbers > (1,))


def _column_heads(draft: Draft) -> int | None:
    """The first row leads into the others, unless it holds values itself."""
    last, index = draft.last, len(draft.paragraphs) - 1
    if last.kind != ROW:
        return index if last.kind != CONTENTS and not _FULL_STOP.search(draft.ending[-12:]) else None
    # In plain text, the heads may take several lines.
    above = [paragraph.kind for paragraph in draft.paragraphs[-4:-1]]
    is_first = above[-1:] != [ROW]
    is_more = "|" not in draft.ending and last.lead == index - 1 and above.count(ROW) < 3
    has_values = re.search(r"[$€£]\s*\d|:\s*\||.{200}" if is_first else r"\d", draft.ending)
    return index if (is_first or is_more) and not has_values else last.lead
