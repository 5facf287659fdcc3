"""A contract's paragraphs, each with its place in the outline."""

import re
from bisect import bisect_right
from typing import NamedTuple

from clauserank.documents.structure import titles
from clauserank.documents.structure.contents import find_contents
from clauserank.documents.structure.markers import BULLET, Marker, after_markers
from clauserank.documents.structure.numbering import OPENING, Candidate, choose_sections, find_candidates
from clauserank.documents.structure.omissions import readable
from clauserank.documents.structure.paragraphs import CLOSED, Block, split_paragraphs
from clauserank.documents.structure.provisions import DEFINITION, RECITAL, SUBHEADING, OpenProvisions, Provision

# Kinds of paragraph. Lines are those of an address, a cover or a form. A tail ends, after a list, its lead-in.
TEXT, HEADING, CONTENTS, ROW, LINES, TAIL = "text", "heading", "contents", "row", "lines", "tail"
_SIGNATURES = "Signatures"
_SHORT_LINE = 90
_SENTENCE = re.compile(r"\b[a-z]+\s+\S+[.:;][\"”)]?\Z")
_FULL_STOP = re.compile(r"(?<!\bInc)(?<!\bLtd)(?<!\bCorp)(?<!\bEsq)(?<!\.[A-Z])[.!?][\"”’')\]]*\Z")
_ANNOUNCES = re.compile(r"\b(?:following|as\s+follows|below)\b[^.]{0,200}\.\Z", re.IGNORECASE)
_NEXT_DEFINITION = re.compile(r"[.;]\s+(?=[\"“])")


class Paragraph(NamedTuple):
    start: int
    end: int
    kind: str
    # As cited, or empty.
    section: str
    heading: str
    # The paragraphs of one section, item or definition share this number.
    provision: int
    # The paragraph that leads into this one, or holds its column heads; -1 if there is none.
    lead: int


def parse_outline(text: str) -> list[Paragraph]:
    """`text` has its omissions blanked. Every other visible character lies in exactly one paragraph."""
    blocks = split_paragraphs(text)
    contents = {row for run in find_contents(text, blocks) for row in run}
    candidates = [[] if row in contents else list(find_candidates(text, block)) for row, block in enumerate(blocks)]
    restarts = [start for start, end, _ in blocks if titles.starts_part(text, start, end)]
    parser = _Parser(text, [item for found in candidates for item in found], restarts)
    for row, block in enumerate(blocks):
        if row in contents:
            parser.add(block, CONTENTS)
        else:
            parser.read(block, candidates[row], blocks[row + 1 : row + 5])
    parser.close(0)
    return parser.paragraphs


def _is_line(text: str, block: Block) -> bool:
    """Short, without a marker, and no sentence."""
    start, end, is_row = block
    is_short = end - start < 4 * _SHORT_LINE and len(readable(text[start:end])) < _SHORT_LINE and not is_row
    return is_short and not _SENTENCE.search(text, start, end) and after_markers(text, start, end) == start


class _Parser:
    def __init__(self, text: str, candidates: list[Candidate], restarts: list[int]) -> None:
        self.text, self.sections = text, choose_sections(candidates, restarts)
        self.items = [marker for marker, _ in candidates if marker.start not in self.sections]
        self.paragraphs: list[Paragraph] = []
        self.open, self.has_body = OpenProvisions(), False
        # The attachment that the last section lay in, and its number.
        self.last_section: tuple[str, tuple[int, ...]] = "", ()

    @property
    def last(self) -> Paragraph:
        return self.paragraphs[-1] if self.paragraphs else Paragraph(0, 0, CONTENTS, "", "", -1, -1)

    @property
    def ending(self) -> str:
        return self.text[max(self.last.start, self.last.end - 250) : self.last.end]

    def read(self, block: Block, candidates: list[Candidate], following: list[Block]) -> None:
        """Add a block as one paragraph, or as several if provisions start inside it."""
        start = words = block.start
        if self._opens_attachment(block, following):
            self.add(block, HEADING)
            return
        for marker, weight in candidates:
            style = self._style(marker, OPENING if start < words == marker.start else weight)
            if style is None:
                continue
            if marker.start > words:
                end = start + len(self.text[start : marker.start].rstrip())
                self._read_words(Block(start, end, block.is_row), words, [])
                start = marker.start
            self._open_marked(marker, style)
            words = marker.end
        self._read_words(block._replace(start=start), words, following)

    def add(self, block: Block, kind: str, lead: int | None = None) -> None:
        provision = self.open[-1]
        place = provision.citation * (provision.citation != RECITAL), self.open.heading(), provision.serial
        if not self.has_body and kind == TEXT and self.open[0].citation != RECITAL:
            self.has_body = any(above.numbers for above in self.open) and titles.is_statement(
                self.text[block.start : block.end]
            )
        self.paragraphs.append(
            Paragraph(block.start, block.end, kind, *place, provision.lead if lead is None else lead)
        )

    def close(self, depth: int) -> None:
        """A numbered heading that turns out to head nothing is text: a name in a list, or "Reserved"."""
        if self.last.kind == HEADING and depth < len(self.open) and self.last.provision == self.open[-1].serial:
            if self.open[-1].style:
                self.open[-1].title = ""
            if self.open[-1].numbers or self.last.end >= len(self.text.rstrip()):
                self.paragraphs[-1] = self.last._replace(kind=TEXT, heading=self.open.heading())

    def _opens_attachment(self, block: Block, following: list[Block]) -> bool:
        """Whether the block is an attachment's heading and nothing else."""
        if not (attachment := titles.attachment(self.text, block.start, block.end)):
            return False
        name, title, is_bare = attachment
        # In a list of the attachments, another follows; or this is the last of several.
        others = [*(other[:2] for other in following[:1]), *(other[:2] for other in self.paragraphs[-2:])]
        is_entry = [self._names_another(start, end, name) for start, end in others]
        is_last = is_entry[-1:] == [True] and (is_entry[-2:] == [True] * 2 or self.last.lead >= 0)
        if (title or not is_bare) and (is_last or (following and is_entry[0]) or self._is_announced()):
            return False
        # Before any section, it is the label that the whole document was filed under.
        self._start_part(*((name, title or name) if self.has_body else ("", title)))
        return is_bare

    def _is_announced(self) -> bool:
        return self.ending.endswith(":") and self.last.kind == TEXT

    def _names_another(self, start: int, end: int, name: str) -> bool:
        other = titles.attachment(self.text, start, end)
        return bool(other and other[0] != name and (other[1] or not other[2]))

    def _style(self, marker: Marker, weight: float) -> str | None:
        """Empty for a section."""
        if marker.start in self.sections:
            return ""
        place = bisect_right(self.items, marker.start, key=lambda item: item.start)
        return self.open.item_style(marker, weight, self.items[place : place + 12])

    def _open_marked(self, marker: Marker, style: str) -> None:
        part = self.open[0]
        is_titled = titles.opening_title(self.text, marker.end, len(self.text), False)
        starts_body = not style and (is_titled or len(marker.numbers) > 1 or self._counts_afresh(marker))
        if part.title == _SIGNATURES or (part.citation == RECITAL and starts_body):
            self._start_part(self.open.attachment, "")
        if not style:
            attachment, numbers = self.last_section
            if attachment != self.open.attachment and marker.numbers > max(numbers, (1, 1)):
                # The count goes on, so the attachment was only mentioned.
                self._start_part(attachment, "")
            self.last_section = self.open.attachment, self.sections[marker.start].numbers
        provision, depth = self.open.item(marker, style) if style else self.open.section(self.sections[marker.start])
        if not style and not self.open[0].citation and depth == 1:
            # A heading without a number may stand over several sections. The contract's title does not.
            is_group = self.has_body and self.last.kind == HEADING and self.open[-1].kind == SUBHEADING
            self.open[0].title = self.open[-1].title if is_group else self.open[0].title * self.has_body
        self._push(provision, depth)

    def _counts_afresh(self, marker: Marker) -> bool:
        return marker.start in self.sections and marker.numbers == (1,) and len(self.open) > 1

    def _push(self, provision: Provision, depth: int) -> None:
        self.close(depth)
        parent = self.open[-1]
        if depth == len(self.open) and self.last.provision == parent.serial:
            is_led = self._leads_into(provision)
            parent.leads_in[provision.kind] = len(self.paragraphs) - 1 if is_led else parent.lead
        self.open.push(provision, depth)

    def _leads_into(self, child: Provision) -> bool:
        # "The parties agree as follows:" adds nothing to a section, nor does such a line to a definition.
        if self.last.kind == CONTENTS or not (child.style or (child.numbers and self.open[-1].numbers)):
            return False
        if self.last.kind == HEADING:
            return bool(child.style) or self.ending.endswith(":")
        return self.ending.endswith(":") or not CLOSED.search(self.ending) or bool(_ANNOUNCES.search(self.ending))

    def _start_part(self, name: str, title: str) -> None:
        self.close(0)
        self.open.start_part(name, title)

    def _read_words(self, block: Block, words: int, following: list[Block]) -> None:
        """`words` is where the markers end. Definitions that run together are taken apart."""
        for gap in _NEXT_DEFINITION.finditer(self.text, words, block.end):
            if titles.DEFINITION.match(self.text, gap.end()) and titles.defined_term(self.text, words, gap.start()):
                self._read_paragraph(block._replace(end=gap.start() + 1), words, [])
                block, words = block._replace(start=gap.end()), gap.end()
        self._read_paragraph(block, words, following)

    def _read_paragraph(self, block: Block, words: int, following: list[Block]) -> None:
        text, provision = self.text, self.open[-1]
        term = titles.defined_term(text, words, block.end)
        if words == block.start:
            self._follow_parts(block)
            self.add(block, *self._unmarked(block, term, following))
            return
        # The items of a sentence may start with a capital, but only title case makes a title of them.
        is_free = provision.lead < 0 or not provision.style or self.paragraphs[provision.lead].kind == HEADING
        can_head = not (term or block.is_row or provision.kind == BULLET)
        title = titles.whole_title(text, words, block.end, is_free) if can_head else ""
        provision.title = title or titles.opening_title(text, words, block.end, is_free and can_head)
        provision.title = titles.DEFINES + term if term else provision.title
        self.add(block, HEADING if title or words >= block.end else ROW if block.is_row else TEXT)

    def _follow_parts(self, block: Block) -> None:
        """Notice where the signatures begin and end, and where the recitals end."""
        text, (start, end, is_row), part = self.text, block, self.open[0]
        name = self.open.attachment
        is_brief = not titles.is_statement(text[start:end]) and len(readable(text[start:end])) < 4 * _SHORT_LINE
        if titles.SIGNING.match(text, start, end) or (is_brief and titles.SIGNATURE_LINE.search(text, start, end)):
            self.has_body = True
            if part.title != _SIGNATURES:
                self._start_part(name, _SIGNATURES)
        elif part.title == _SIGNATURES and not (is_brief or is_row):
            self._start_part(name, "")
        elif part.citation == RECITAL and titles.AGREEING.match(text, start, end):
            self._start_part("", "")

    def _unmarked(self, block: Block, term: str, following: list[Block]) -> tuple[str, int | None]:
        """The paragraph's kind, and its lead if that is not its provision's."""
        text, last, item = self.text, self.last, self.open[-1]
        lead = self._unmarked_lead()
        if term:
            is_sibling = item.title.startswith(titles.DEFINES) or self._list_has_ended()
            depth = min(self.open.depth_of(DEFINITION), len(self.open) - is_sibling)
            self._push(Provision(DEFINITION, title=titles.DEFINES + term), depth)
            return TEXT, None
        is_signing = self.open[0].title == _SIGNATURES
        if block.is_row:
            return (LINES, None) if is_signing else (ROW, self._column_heads())
        title = titles.whole_title(text, block.start, block.end, False)
        if title and (lead is None or title.isupper()) and self._opens_heading(title, following):
            return HEADING, None
        if text[block.start].islower() and item.style and item.lead >= 0 and not self.ending.endswith(":"):
            self.close(len(self.open) - 1)
            return TAIL, self.open.pop().lead
        if self._list_has_ended() or (item.kind == DEFINITION and lead is None and last.kind != ROW):
            self.open.pop()
            lead = None
        if _is_line(text, block) or (is_signing and not titles.is_statement(text[block.start : block.end])):
            return LINES, lead
        if lead is None and (title := titles.opening_title(text, block.start, block.end, False)):
            self._push(Provision(SUBHEADING, title=title), self.open.depth_of(SUBHEADING))
        return TEXT, lead

    def _unmarked_lead(self) -> int | None:
        """A colon leads into the paragraphs after it, up to a full stop."""
        if self.last.kind in (HEADING, CONTENTS, ROW):
            return None
        if self.open[0].title == _SIGNATURES:
            return None
        if self.ending.endswith((":", ":-", "—")) and (self.last.kind != LINES or self.last.lead < 0):
            return len(self.paragraphs) - 1
        goes_on = self.last.lead not in (-1, self.open[-1].lead) and not _FULL_STOP.search(self.ending)
        return self.last.lead if goes_on else None

    def _opens_heading(self, title: str, following: list[Block]) -> bool:
        provision, lines = self.open[-1], [_is_line(self.text, block) for block in following]
        if self.last.kind == HEADING and provision.title in ("", provision.citation) and provision.citation:
            provision.title = title
            return True
        if titles.RECITALS.fullmatch(title.replace(" ", "")) and not self.has_body:
            self._start_part(RECITAL, title)
            return True
        # Among the lines of a cover or an address, a name heads nothing.
        run = following[: lines.index(False)] if False in lines else following
        is_in_lines = any(not titles.whole_title(self.text, start, end, False) for start, end, _ in run)
        if is_in_lines or len(run) > 3 or (self.last.kind == LINES and not title.isupper() and self.has_body):
            return False
        if self.open[0].title == _SIGNATURES and not (title.isupper() and not run):
            return False
        if self.open[0].citation == RECITAL or self.open[0].title == _SIGNATURES:
            self._start_part(self.open.attachment, "")
        sections = [depth for depth, above in enumerate(self.open, 1) if above.numbers and not above.style]
        self._push(Provision(SUBHEADING, title=title), self.open.depth_of(SUBHEADING) if sections else 1)
        return True

    def _list_has_ended(self) -> bool:
        """The items of one sentence end with it. An item of whole sentences may have more paragraphs."""
        item = self.open[-1]
        if not item.style or self.last.kind == HEADING or self.ending.endswith((":", ";", " and", " or")):
            return False
        is_in_sentence = item.lead >= 0 and self.paragraphs[item.lead].kind != HEADING
        return item.kind == BULLET or (is_in_sentence and not item.title and item.numbers > (1,))

    def _column_heads(self) -> int | None:
        """The first row leads into the others, unless it holds values itself."""
        last, index = self.last, len(self.paragraphs) - 1
        if last.kind != ROW:
            return index if last.kind != CONTENTS and not _FULL_STOP.search(self.ending) else None
        # In plain text, the heads may take several lines.
        above = [paragraph.kind for paragraph in self.paragraphs[-4:-1]]
        is_first = above[-1:] != [ROW]
        is_more = "|" not in self.ending and last.lead == index - 1 and above.count(ROW) < 3
        has_values = re.search(r"[$€£]\s*\d|:\s*\||.{200}" if is_first else r"\d", self.ending)
        return index if (is_first or is_more) and not has_values else last.lead
