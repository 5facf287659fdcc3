"""An outline while it is being read: the paragraphs so far, and the provisions that are open."""

import re
from typing import NamedTuple

from clauserank.documents.structure.paragraphs import CLOSED, Block
from clauserank.documents.structure.provisions import RECITAL, OpenProvisions, Provision
from clauserank.documents.structure.titles import is_statement

# Kinds of paragraph. Lines are those of an address, a cover or a form. A tail ends, after a list, its lead-in.
TEXT, HEADING, CONTENTS, ROW, LINES, TAIL = "text", "heading", "contents", "row", "lines", "tail"
SIGNATURES = "Signatures"
_ANNOUNCES = re.compile(r"\b(?:following|as\s+follows|below)\b[^.]{0,200}\.\Z", re.IGNORECASE)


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


class Draft:
    def __init__(self, text: str) -> None:
        self.text, self.open, self.paragraphs = text, OpenProvisions(), list[Paragraph]()
        self.last = Paragraph(0, 0, CONTENTS, "", "", -1, -1)
        # Whether the cover, the preamble and the recitals are over.
        self.has_body = False
        # The attachment that the last section lay in, and its number.
        self.last_section: tuple[str, tuple[int, ...]] = "", ()

    @property
    def ending(self) -> str:
        return self.text[max(self.last.start, self.last.end - 250) : self.last.end]

    @property
    def in_recitals(self) -> bool:
        return self.open[0].citation == RECITAL

    @property
    def in_signatures(self) -> bool:
        return self.open[0].title == SIGNATURES

    def add(self, block: Block, kind: str, lead: int | None = None) -> None:
        """Without a `lead`, a paragraph has its provision's."""
        start, end, _ = block
        provision, heading = self.open[-1], self.open.heading()
        # The parties are numbered (1) and (2).
        if not (self.has_body or self.in_recitals) and kind == TEXT and provision.citation[:1] not in ("", "("):
            self.has_body = is_statement(self.text[start:end])
        section = "" if provision.citation == RECITAL else provision.citation
        lead = provision.lead if lead is None else lead
        self.last = Paragraph(start, end, kind, section, heading, provision.serial, lead)
        self.paragraphs.append(self.last)

    def push(self, provision: Provision, depth: int) -> None:
        self.close(depth)
        parent = self.open[-1]
        if depth == len(self.open) and self.last.provision == parent.serial:
            parent.leads_in[provision.kind] = len(self.paragraphs) - 1 if self._leads_into(provision) else parent.lead
        self.open.push(provision, depth)

    def start_part(self, name: str, title: str = "") -> None:
        self.close(0)
        self.open.start_part(name, title)

    def close(self, depth: int, is_end: bool = False) -> None:
        """A numbered heading that turns out to head nothing is text: a name in a list, or "Reserved"."""
        provision = self.open[-1]
        if self.last.kind == HEADING and depth < len(self.open) and self.last.provision == provision.serial:
            provision.title = "" if provision.style else provision.title
            if provision.numbers or is_end:
                self.last = self.paragraphs[-1] = self.last._replace(kind=TEXT, heading=self.open.heading())

    def _leads_into(self, child: Provision) -> bool:
        # "The parties agree as follows:" adds nothing to a section, nor does such a line to a definition.
        if self.last.kind == CONTENTS or not (child.style or (child.numbers and self.open[-1].numbers)):
            return False
        if self.last.kind == HEADING:
            return bool(child.style) or self.ending.endswith(":")
        return self.ending.endswith(":") or not CLOSED.search(self.ending[-8:]) or bool(_ANNOUNCES.search(self.ending))
