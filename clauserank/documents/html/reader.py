"""The text of an HTML page."""

import re
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser, LexborNode

from clauserank.documents.document import PASTED_PAGE, Document, check_limit, is_page_sized
from clauserank.documents.html.styles import Style, Styles
from clauserank.documents.numerals import letter, roman, superscript
from clauserank.documents.structure.markers import read_marker
from clauserank.documents.structure.rewriting import without_furniture
from clauserank.documents.tables import MAX_SPAN, Cell, repeated, table_paragraphs

_BLOCKS = frozenset(
    """address article aside blockquote caption center dd details div dl dt fieldset figcaption figure footer form h1
    h2 h3 h4 h5 h6 header hr legend li main ol p pre section summary table tr ul""".split()  # noqa: SIM905
)
_UNSEEN = frozenset("head title script style template del s strike nav svg datalist iframe".split())  # noqa: SIM905
_WHITE = re.compile(r"white|#fff|#ffffff|rgba?\(\s*255\W+255\W+255.*")
_NOTHING = re.compile(r"0*\.?0*(?:px|pt|r?em|%)?")
_LIST_STYLES = {"lower-alpha": "a", "lower-latin": "a", "upper-alpha": "A", "upper-latin": "A", "decimal": "1"}
_LIST_STYLES |= {"lower-roman": "i", "upper-roman": "I", "none": "", "disc": "•", "circle": "•", "square": "•"}
_EDGAR_TABLE, _EDGAR_TAG = re.compile(r"<S>\s*<C>"), re.compile(r"<(/?(?:TABLE|CAPTION|S|C|FN))>")
# The parser takes time in proportion to the depth, for each tag.
MAX_DEPTH = 5_000
_NESTING = re.compile(r"<(/?)(?:div|[oud]l|blockquote|section|article|center|span)[\s>]", re.IGNORECASE)
_PAGE_BREAK = "\n\n\f\n\n"
# Tables inside more tables than this only lay the page out.
_MAX_TABLES = 8


class _Look(NamedTuple):
    """What an element's text inherits."""

    is_visible: bool = True
    has_size: bool = True
    is_white: bool = False
    has_background: bool = False
    keeps_lines: bool = False
    is_raised: bool = False

    def under(self, tag: str, attributes: dict[str, str | None], style: Style) -> "_Look":
        colour = style.get("color") or (attributes.get("color") or "").lower()
        background = style.get("background") or (attributes.get("bgcolor") or "").lower()
        is_painted = background not in ("", "none", "transparent") and not _WHITE.fullmatch(background)
        return _Look(
            style["visibility"] == "visible" if "visibility" in style else self.is_visible,
            not _NOTHING.fullmatch(style["font-size"]) if "font-size" in style else self.has_size,
            bool(_WHITE.fullmatch(colour)) or colour == "transparent" if colour else self.is_white,
            self.has_background or is_painted,
            style["white-space"].startswith("pre") if "white-space" in style else self.keeps_lines or tag == "pre",
            self.is_raised or tag == "sup",
        )


def read_html(markup: str) -> Document:
    depths = accumulate((-1 if closes else 1 for closes in _NESTING.findall(markup)), lambda a, b: max(0, a + b))
    check_limit(max(depths, default=0), MAX_DEPTH, "blocks inside one another")
    if _EDGAR_TABLE.search(markup):
        # These are the tags of a plain filing that was wrapped in <pre>. As HTML, its <S> would strike out the rest.
        markup = _EDGAR_TAG.sub(r"&lt;\1>", markup)
    page = LexborHTMLParser(markup.replace("<PAGE>", "&lt;PAGE>"))
    reader = _Reader(Styles(page), shows_white=bool(page.css_first("link[rel=stylesheet]")))
    text = reader.read(page.root)
    sizes = (
        [_integer(image.attributes.get(side), 0) / 96 for side in ("width", "height")] for image in page.css("img")
    )
    problem = PASTED_PAGE * any(is_page_sized(*size) for size in sizes)
    if reader.white_characters > len(text):
        # Filings of page images carry their text in white.
        text, problem = _Reader(reader.styles, shows_white=True).read(page.root), ""
    return Document(without_furniture("\n\n".join(_paragraphs(text))), problem=problem)


def _paragraphs(text: str) -> list[str]:
    stripped = (paragraph.strip(" \n\xa0") for paragraph in re.split(r"\n[ \xa0]*\n", text))
    return [paragraph.replace(" \n", "\n") for paragraph in stripped if paragraph]


class _Table:
    def __init__(self) -> None:
        self.rows: list[list[Cell]] = [[]]
        # For each column, the last row that a cell from above reaches into.
        self._reach: dict[int, int] = {}

    def start_row(self) -> None:
        self.rows.append([])
        self._fill_from_above()

    def add(self, paragraphs: list[str], rows: int, columns: int) -> None:
        row = self.rows[-1]
        self._reach |= dict.fromkeys(range(len(row), len(row) + columns), len(self.rows) + rows - 1)
        row += [paragraphs, *[None] * (columns - 1)]
        self._fill_from_above()

    def _fill_from_above(self) -> None:
        while self._reach.get(column := len(self.rows[-1]), 0) >= len(self.rows):
            self.rows[-1].append(repeated(self.rows[-2][column : column + 1]))


class _Reader:
    """`shows_white` is for a page whose backgrounds lie in another file."""

    def __init__(self, styles: Styles, shows_white: bool) -> None:
        self.styles, self.shows_white, self.white_characters = styles, shows_white, 0
        self.pieces: list[str] = []
        self.tables: list[_Table] = []
        self.lists: list[tuple[str, list[int]]] = []
        self.number = ""

    def read(self, root: LexborNode | None) -> str:
        # No recursion: filings with unclosed tags nest thousands deep.
        open_elements = [self._element(root, _Look())] if root else []
        while open_elements:
            if (child := next(open_elements[-1], None)) is None:
                open_elements.pop()
            elif child[0].is_text_node:
                self._text(child[0].text_content or "", child[1])
            elif child[0].is_element_node:
                open_elements.append(self._element(*child))
        return "".join(self.pieces)

    def _text(self, text: str, look: _Look) -> None:
        is_white_on_white = look.is_white and not (look.has_background or self.shows_white)
        if is_white_on_white:
            self.white_characters += len(text)
        if not (look.is_visible and look.has_size) or is_white_on_white:
            text = " " * (text != text.strip())
        if not look.keeps_lines:
            text = re.sub(r"\s+", " ", text)
            text = text.lstrip() if not self.pieces or self.pieces[-1][-1] in " \n" else text
        if self.number and text.strip():
            has_own = (marker := read_marker(text, 0, len(text))) and marker.style != "1"
            text, self.number = text if has_own else f"{self.number} {text}", ""
        if text:
            self.pieces.append(superscript(text) if look.is_raised else text)

    def _element(self, node: LexborNode, look: _Look) -> Iterator[tuple[LexborNode, _Look]]:
        """Writes what comes before the children, yields them, and writes what comes after."""
        tag, attributes = node.tag or "", node.attributes
        style = self.styles.of(node, attributes.get("style") or "")
        if tag in _UNSEEN or "hidden" in attributes or _is_left_out(style):
            return
        look, display = look.under(tag, attributes, style), style.get("display", "")
        if tag in ("br", "input", "select"):
            self._text(_control(node, attributes), look._replace(keeps_lines=True))
            return
        is_block = display == "block" or (tag in _BLOCKS and not display.startswith("inline"))
        # Boxes side by side, such as a number and its paragraph, are apart even with no space between them.
        edge = "\n\n" if is_block else " " if display in ("inline-block", "table-cell") or tag in ("td", "th") else ""
        self._break(_PAGE_BREAK if style.get("page-break-before") in ("always", "page") else edge)
        first = len(self.pieces)
        self._enter(tag, attributes, style)
        yield from ((child, look) for child in node.iter(include_text=True))
        self._leave(tag, attributes, first)
        self._break(_PAGE_BREAK if style.get("page-break-after") in ("always", "page") else edge)

    def _break(self, gap: str) -> None:
        if gap and (gap != " " or (self.pieces and not self.pieces[-1][-1].isspace())):
            self.pieces.append(gap)

    def _enter(self, tag: str, attributes: dict[str, str | None], style: Style) -> None:
        named = [_LIST_STYLES[word] for word in style.get("list-style", "").split() if word in _LIST_STYLES]
        if tag == "table":
            self.tables.append(_Table())
        elif tag == "tr" and self.tables:
            self.tables[-1].start_row()
        elif tag in ("ol", "ul"):
            kind = named[0] if named else "•" if tag == "ul" else attributes.get("type") or "1"
            self.lists.append((kind, [_integer(attributes.get("start"), 1) - 1]))
        elif tag == "li" and self.lists:
            kind, count = self.lists[-1]
            count[0] = _integer(attributes.get("value"), count[0] + 1)
            self.number = _list_number(named[0] if named else kind, count[0])

    def _leave(self, tag: str, attributes: dict[str, str | None], first: int) -> None:
        is_tabular = 0 < len(self.tables) <= _MAX_TABLES
        if tag in ("td", "th") and is_tabular:
            rows, columns = (min(MAX_SPAN, _integer(attributes.get(name), 1)) for name in ("rowspan", "colspan"))
            self.tables[-1].add(_paragraphs("".join(self.pieces[first:])), rows, columns)
            del self.pieces[first:]
        elif tag == "table":
            self.pieces += (f"\n\n{paragraph}" for paragraph in table_paragraphs(self.tables.pop().rows))
        elif tag in ("ol", "ul"):
            self.lists.pop()
        elif tag == "li":
            self.number = ""


def _is_left_out(style: Style) -> bool:
    """Struck out or hidden; or one of the comments that Word saves with a page."""
    return bool(style) and (
        "line-through" in style.get("text-decoration", "")
        or style.get("display") == "none"
        or style.get("mso-hide") == "all"
        or style.get("mso-element", "").startswith("comment")
        or bool(_NOTHING.fullmatch(style.get("opacity", "1")))
    )


def _control(node: LexborNode, attributes: dict[str, str | None]) -> str:
    """What a line break or a form's field shows."""
    if node.tag == "select":
        chosen = node.css("option[selected]") or node.css("option")[:1]
        return ", ".join(option.text().strip() for option in chosen)
    kind = (attributes.get("type") or "text").lower()
    if kind in ("checkbox", "radio"):
        return "☒ " if "checked" in attributes else "☐ "
    is_shown = kind not in ("hidden", "password", "submit", "button", "reset")
    return "\n" if node.tag == "br" else (attributes.get("value") or "") * is_shown


def _integer(text: str | None, default: int) -> int:
    return int(text) if text and text.isdecimal() and len(text) < 6 else default


def _list_number(kind: str, number: int) -> str:
    if kind in ("", "•"):
        return kind
    spelled = {"a": letter, "i": roman}.get(kind.lower(), str)(number)
    return f"{spelled.upper() if kind.isupper() else spelled}."
