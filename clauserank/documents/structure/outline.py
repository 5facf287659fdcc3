"""A contract's paragraphs, each with its place in the outline."""

import re
from bisect import bisect_right

from clauserank.documents.structure import parts, titles
from clauserank.documents.structure.contents import find_contents, with_contents_apart
from clauserank.documents.structure.draft import CONTENTS, HEADING, ROW, TEXT, Draft, Paragraph
from clauserank.documents.structure.markers import BULLET, Marker
from clauserank.documents.structure.numbering import OPENING, Candidate, choose_sections, find_candidates
from clauserank.documents.structure.paragraphs import Block, split_paragraphs
from clauserank.documents.structure.provisions import SUBHEADING
from clauserank.documents.structure.unmarked import place_unmarked

_NEXT_DEFINITION = re.compile(r"[.;]\s+(?=[\"“])")
# How many blocks, and how many markers, are looked ahead at.
_BLOCKS_AHEAD, _MARKERS_AHEAD = 4, 12
# An item shorter than this, in characters, may be only a name.
_NAME = 40


def parse_outline(text: str) -> list[Paragraph]:
    """`text` has its omissions blanked. Every other visible character lies in exactly one paragraph."""
    blocks = list(with_contents_apart(text, split_paragraphs(text)))
    contents = {row for run in find_contents(text, blocks) for row in run}
    candidates = [[] if row in contents else list(find_candidates(text, block)) for row, block in enumerate(blocks)]
    restarts = [start for start, end, _ in blocks if titles.starts_part(text, start, end)]
    attachments = [start for start, end, _ in blocks if titles.attachment(text, start, end)]
    flat = [item for found in candidates for item in found]
    parser = _Parser(draft := Draft(text), flat, choose_sections(flat, attachments, restarts))
    for row, block in enumerate(blocks):
        following = blocks[row + 1 : row + 1 + _BLOCKS_AHEAD]
        if row in contents:
            draft.add(block, CONTENTS)
        elif parts.opens_attachment(draft, block, following):
            draft.add(block, HEADING)
        else:
            parser.read(block, candidates[row], following)
    draft.close(0, is_end=True)
    return draft.paragraphs


class _Parser:
    def __init__(self, draft: Draft, candidates: list[Candidate], sections: dict[int, Marker]) -> None:
        self.draft, self.text, self.sections = draft, draft.text, sections
        self.items = [marker for marker, _ in candidates if marker.start not in self.sections]

    def read(self, block: Block, candidates: list[Candidate], following: list[Block]) -> None:
        """Add a block as one paragraph, or as several if provisions start inside it."""
        start = words = block.start
        for marker, weight in candidates:
            style = ""
            if marker.start not in self.sections:
                place = bisect_right(self.items, marker.start, key=lambda item: item.start)
                weight = OPENING if start < words == marker.start else weight
                style = self.draft.open.item_style(marker, weight, self.items[place : place + _MARKERS_AHEAD])
                if not style:
                    continue
            if marker.start > words:
                end = start + len(self.text[start : marker.start].rstrip())
                self._read_words(Block(start, end, block.is_row), words, [])
                start = marker.start
            self._open(marker, style)
            words = marker.end
        self._read_words(block._replace(start=start), words, following)

    def _open(self, marker: Marker, style: str) -> None:
        """An item in this style; without one, a section."""
        draft = self.draft
        if draft.in_signatures:
            draft.start_part(draft.open.attachment)
        if style:
            draft.push(*draft.open.item(marker, style, draft.ending.endswith(":")))
            return
        parts.follow_section(draft, marker := self.sections[marker.start])
        provision, depth = draft.open.section(marker)
        if depth == 1 and not draft.open[0].citation:
            # A heading without a number may stand over several sections. The contract's title does not.
            is_group = draft.last.kind == HEADING and draft.open[-1].kind == SUBHEADING
            draft.open[0].title = draft.open[-1 if is_group else 0].title if draft.has_body else ""
        draft.push(provision, depth)

    def _read_words(self, block: Block, words: int, following: list[Block]) -> None:
        """`words` is where the markers end. Definitions that run together are taken apart."""
        for gap in _NEXT_DEFINITION.finditer(self.text, words, block.end):
            if titles.DEFINITION.match(self.text, gap.end()) and titles.defined_term(self.text, words, gap.start()):
                self._read_paragraph(block._replace(end=gap.start() + 1), words, [])
                block, words = block._replace(start=gap.end()), gap.end()
        self._read_paragraph(block, words, following)

    def _read_paragraph(self, block: Block, words: int, following: list[Block]) -> None:
        draft, provision = self.draft, self.draft.open[-1]
        term = titles.defined_term(self.text, words, block.end)
        if words == block.start:
            parts.follow_words(draft, block)
            if not term and any(titles.DEFINITIONS.search(above.title) for above in draft.open):
                term = titles.listed_term(self.text, words, block.end)
            draft.add(block, *place_unmarked(draft, block, term, following))
            return
        # The items of a sentence may start with a capital, but only title case makes a title of them.
        is_free = provision.lead < 0 or not provision.style or draft.paragraphs[provision.lead].kind == HEADING
        is_among_names = not is_free and draft.last.lead == provision.lead and len(draft.ending) < _NAME
        can_head = not (term or block.is_row or provision.kind == BULLET or is_among_names)
        title = titles.whole_title(self.text, words, block.end, is_free) if can_head else ""
        provision.title = title or titles.opening_title(self.text, words, block.end, is_free and can_head)
        provision.title = titles.DEFINES + term if term else provision.title
        draft.add(block, HEADING if title or words >= block.end else ROW if block.is_row else TEXT)
