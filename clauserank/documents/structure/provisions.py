"""The provisions that are open at a point in a contract, and how each is cited and headed."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from clauserank.documents.structure.markers import ARTICLE, BULLET, DECIMAL, DIVISION, Marker
from clauserank.documents.structure.numbering import INSIDE, OPENING
from clauserank.documents.structure.titles import DEFINES

# Kinds of provision that have no marker. A part is the body, the recitals, the signatures or an attachment.
DEFINITION, SUBHEADING, PART = "definition", "subheading", "part"
RECITAL = "Recital"
_MAX_DEPTH = 10


@dataclass
class Provision:
    kind: str
    citation: str = ""
    title: str = ""
    # Only the items of a list have one.
    style: str = ""
    numbers: tuple[int, ...] = ()
    serial: int = 0
    counts_afresh: bool = False
    # The paragraph that leads into it, or -1; and those that lead into each kind of provision under it.
    lead: int = -1
    leads_in: dict[str, int] = field(default_factory=dict)


class OpenProvisions(list[Provision]):
    """Outermost first, from the part."""

    def __init__(self) -> None:
        super().__init__([Provision(PART)])
        self._opened = 0

    @property
    def attachment(self) -> str:
        return "" if self[0].citation == RECITAL else self[0].citation

    def start_part(self, name: str, title: str) -> None:
        self._opened += 1
        self[:] = [Provision(PART, name, title, serial=self._opened)]

    def push(self, provision: Provision, depth: int) -> None:
        """Open a provision under the first `depth` of those that are open."""
        del self[max(1, min(depth, _MAX_DEPTH)) :]
        self._opened += 1
        provision.serial, provision.lead = self._opened, self[-1].leads_in.get(provision.kind, self[-1].lead)
        provision.citation = provision.citation or self[-1].citation
        self.append(provision)

    def depth_of(self, kind: str) -> int:
        """Where the first open provision of a kind stands; or the end."""
        return next((depth for depth, provision in enumerate(self) if provision.kind == kind), len(self))

    def heading(self) -> str:
        titled = [provision for provision in self if provision.title]
        if len(titled) > 1 and titled[-1].style and titled[-2].numbers and not titled[-1].title.startswith(DEFINES):
            return f"{titled[-2].title}: {titled[-1].title}"
        return titled[-1].title if titled else ""

    def section(self, marker: Marker) -> tuple[Provision, int]:
        """A part, an article or a numbered section, and its depth."""
        numbers, depth, label = marker.numbers, 1, marker.label
        for place, above in enumerate(self if marker.kind != DIVISION else [], 1):
            if above.kind == DIVISION:
                # A section's number is not enough where each part counts from 1.
                above.counts_afresh |= numbers[0] == 1 and (above.numbers > (1,) or bool(self.attachment))
                depth, label = place, f"{above.citation.rpartition(', ')[2]}, " * above.counts_afresh + label
            elif marker.kind == DECIMAL and above.numbers and not above.style:
                is_prefix = above.numbers == numbers[: len(above.numbers)] != numbers
                depth = place if is_prefix or (above.kind == ARTICLE and len(numbers) == 1) else depth
        return Provision(marker.kind, self._in_part(label), numbers=numbers), depth

    def item(self, marker: Marker, style: str, follows_colon: bool) -> tuple[Provision, int]:
        numbers = marker.readings[style]
        alike = [depth for depth, provision in enumerate(self) if provision.style == style]
        before = [depth for depth in alike if self[depth].numbers[0] + 1 == numbers[0]]
        is_nested = numbers == (1,) and marker.kind != BULLET and (follows_colon or alike[-1:] != [len(self) - 1])
        depth = (before or alike)[-1] if alike and not is_nested else min(len(self), _MAX_DEPTH)
        above = self[depth - 1]
        if not marker.label or any(provision.kind in (DEFINITION, BULLET) for provision in self[:depth]):
            # What lies under a term or a bullet has no number to be cited by.
            citation = above.citation
        elif above.citation in ("", self[0].citation):
            is_bracketed = style.endswith("()") and self[0].citation != RECITAL
            citation = self._in_part(f"({marker.label})" if is_bracketed else marker.label)
        elif above.kind == ARTICLE and marker.kind == DECIMAL:
            citation = f"{above.citation}.{marker.label}"
        else:
            citation = f"{above.citation}({marker.label})"
        return Provision(marker.kind, citation, style=style, numbers=numbers), depth

    def item_style(self, marker: Marker, weight: float, coming: Sequence[Marker]) -> str:
        """How to read a marker, given the lists that are open and the markers after it. Empty if it opens no item."""
        if marker.kind == BULLET:
            return marker.style
        if marker.kind in (DIVISION, ARTICLE) or len(marker.numbers) > 1 or marker.style == "1":
            return ""

        def goes_on(style: str, within: int) -> bool:
            return any(later.readings.get(style) == (marker.readings[style][0] + 1,) for later in coming[:within])

        first = next((style for style, numbers in marker.readings.items() if numbers == (1,)), None)
        lists = [provision for provision in reversed(self) if provision.style in marker.readings]
        for provision in lists:
            if marker.readings[provision.style] == (provision.numbers[0] + 1,):
                # After (h), an (i) that (ii) follows opens a list of its own.
                return first if first and goes_on(first, 1) else provision.style
        if first and (weight > INSIDE or goes_on(first, len(coming))):
            return first
        if weight < OPENING or marker.style == "section":
            return ""
        # Items may be missing, or may have started inside a paragraph. But "J. Smith" is none.
        lowest = min(marker.readings, key=marker.readings.__getitem__)
        near = [above.style for above in lists if abs(marker.readings[above.style][0] - above.numbers[0]) < 9]
        return near[0] if near else lowest if lowest.endswith("()") or goes_on(lowest, 3) else ""

    def _in_part(self, label: str) -> str:
        part = self[0].citation
        return f"{part} {label}" if part == RECITAL else f"{part}, {label}" if part else label
