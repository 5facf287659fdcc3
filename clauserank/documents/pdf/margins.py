"""What stands around the body of each page: heads, feet, page and line numbers, stamps and footnotes."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise, product
from statistics import median

from clauserank.documents.pdf.pieces import Page, Piece, Row, text_of
from clauserank.documents.structure.furniture import PAGE_NUMBER, STAMP
from clauserank.documents.structure.paragraphs import ends_item, ends_sentence
from clauserank.documents.structure.titles import is_statement

# Heads and feet are at most this many rows, within this share of the page's height. Few bodies reach the rim.
_ROWS, _BAND, _RIM = 5, 0.2, 0.065
_HEAD, _FOOT = 0, 1
_NUMBER = re.compile(r"\d{1,4}")
_NAMED_NUMBER = re.compile(r"(?i:article|section|exhibit|schedule|annex|appendix|part|year)\s*")
_MONEY = re.compile(r"[$€£] ?\d|\d,\d{3}|\d%")
_FOOTNOTE = re.compile(r"[¹²³⁴⁵⁶⁷⁸⁹*†]|\d{1,2} ?[A-Z]")


def without_margins(pages: Sequence[Page]) -> tuple[list[Page], list[str]]:
    """The pages' bodies, and the furniture. What stands in a margin only once is kept, as an aside."""
    pages = _without_line_numbers(pages)
    recurring = _recurring_rows(pages)
    margins = [_margin(pages, side, recurring) for side in (_HEAD, _FOOT)]
    stamps = Counter(_NUMBER.sub("0", aside) for page in pages for aside in set(page.asides))
    bodies, furniture = [], list[str]()
    for page, head, foot in zip(pages, *margins, strict=True):
        outer, asides = head | foot, list[str]()
        for text, is_furniture in (
            *((text_of(page.rows[row]), is_furniture) for row, is_furniture in sorted(outer.items())),
            *((text, stamps[_NUMBER.sub("0", text)] > 1 or STAMP.fullmatch(text)) for text in page.asides),
        ):
            (furniture if is_furniture else asides).append(text)
        rows = [row for index, row in enumerate(page.rows) if index not in outer]
        notes = _first_footnote(rows, page.height) if len(pages) > 1 else len(rows)
        asides += filter(None, [" ".join(map(text_of, rows[notes:]))])
        bodies.append(Page(rows[:notes], page.height, asides))
    return bodies, list(dict.fromkeys(furniture))


def _without_line_numbers(pages: Sequence[Page]) -> list[Page]:
    """They count up beside the text, and unlike the numbers of sections or rows, also in the middle of sentences."""
    for side, beside in ((0, 1), (-1, 0)):
        numbered = [[row for row in page.rows if _NUMBER.fullmatch(row[side].text)] for page in pages]
        filled = [row for rows in numbered for row in rows if len(row) > 1]
        inside = [row[side] for row in filled if row[beside].text[:1].islower() and row[beside].text.count(" ") > 3]
        if len(inside) < max(3, len(filled) / 5):
            continue
        edge, reach = median(piece.right for piece in inside), 2 * inside[0].height
        numbers = [[row[side] for row in rows if abs(row[side].right - edge) < reach] for rows in numbered]
        steps = Counter(int(b.text) - int(a.text) for pieces in numbers for a, b in pairwise(pieces))
        if max(steps[step] for step in (1, 2, 5, 10)) > 0.8 * steps.total():
            pages = [_without(page, set(pieces)) for page, pieces in zip(pages, numbers, strict=True)]
    return list(pages)


def _without(page: Page, pieces: set[Piece]) -> Page:
    rows = ([piece for piece in row if piece not in pieces] for row in page.rows)
    return page._replace(rows=list(filter(None, rows)))


def _outer_rows(page: Page, side: int) -> list[tuple[int, float]]:
    """From the edge inwards, each with its distance from the edge."""
    rows = range(len(page.rows))[:: -1 if side == _FOOT else 1][:_ROWS]
    depths = ((row, abs(side * page.height - page.rows[row][0].middle)) for row in rows)
    return [(row, depth) for row, depth in depths if depth < _BAND * page.height]


def _shapes(text: str, page: int) -> Iterator[str]:
    """The text; and the text with one of its numbers told as its distance from the page's."""
    yield text.replace(" ", "")
    for number in list(_NUMBER.finditer(text))[-8:]:
        before, after = text[: number.start()], text[number.end() :]
        if not _NAMED_NUMBER.fullmatch(before) and (before or not after.startswith((".", ")"))):
            yield f"{before}<{int(number[0]) - page}>{after}".replace(" ", "")


def _recurring_rows(pages: Sequence[Page]) -> set[tuple[int, int]]:
    """By page and row: those that a page nearby has too, in the same place."""
    alike = defaultdict(list)
    for (number, page), side in product(enumerate(pages), (_HEAD, _FOOT)):
        for row, depth in _outer_rows(page, side):
            text = text_of(page.rows[row])
            # Pages of one form have their terms in the same place too.
            if _MONEY.search(text) or (depth > 1.7 * _RIM * page.height and is_statement(text)):
                continue
            for shape in _shapes(text, number):
                alike[side, shape].append((number, row, depth))
    pairs = (pair for places in alike.values() for pair in pairwise(places))
    return {place[:2] for a, b in pairs if 0 < b[0] - a[0] <= 2 and abs(b[2] - a[2]) < 8 for place in (a, b)}


def _margin(pages: Sequence[Page], side: int, recurring: set[tuple[int, int]]) -> list[dict[int, bool]]:
    """For each page, the rows in this margin, and whether each is furniture."""
    outer = [_outer_rows(page, side) for page in pages]
    marks = [{row for row, _ in rows if _is_mark(page.rows, row)} for page, rows in zip(pages, outer, strict=True)]
    # A table's heads recur too, but where other pages have their body. A row that stands alone may be a head.
    starts = []
    for number, (page, rows) in enumerate(zip(pages, outer, strict=True)):
        own = [(row, depth) for row, depth in rows if row not in marks[number] and (number, row) not in recurring]
        starts += [depth for row, depth in own if depth > _RIM * page.height or not _stands_alone(page.rows, row)][:1]
    body = sorted(starts)[len(starts) // 4] - 3 if starts else _BAND / 2 * max(page.height for page in pages)
    margins = []
    for number, (page, rows) in enumerate(zip(pages, outer, strict=True)):
        margins.append(margin := dict[int, bool]())
        for row, depth in rows:
            is_outside = depth < min(body - page.rows[row][0].height, _RIM * page.height)
            is_apart = not starts and len(page.rows) > 2 and _stands_alone(page.rows, row)
            if row in marks[number] or ((number, row) in recurring and (depth < body or is_apart)):
                margin[row] = True
            elif is_outside and len(pages) > 1 and _interrupts(page.rows, row, side):
                margin[row] = False
            elif depth > _RIM * page.height:
                break
    return margins


def _is_mark(rows: list[Row], row: int) -> bool:
    """A page number or a stamp."""
    text = text_of(rows[row])
    if text.isdigit():
        return len(text) < 4 and _stands_alone(rows, row)
    return bool(PAGE_NUMBER.fullmatch(text) or STAMP.fullmatch(text))


def _interrupts(rows: list[Row], row: int, side: int) -> bool:
    """Whether a row at the edge stands between the two halves of a sentence."""
    inner = row + (1 if side == _HEAD else -1)
    text = text_of(rows[inner]) if 0 <= inner < len(rows) else ""
    is_cut = text[:1].islower() if side == _HEAD else len(text) > 45 and not (ends_sentence(text) or ends_item(text))
    return is_cut and _stands_alone(rows, row)


def _stands_alone(rows: list[Row], row: int) -> bool:
    near = rows[max(0, row - 1) : row] + rows[row + 1 : row + 2]
    return all(abs(other[0].middle - rows[row][0].middle) > 1.4 * rows[row][0].height for other in near)


def _first_footnote(rows: list[Row], height: float) -> int:
    """Where the small print at the foot of the page begins; or the end."""
    usual = median(row[-1].height for row in rows[: len(rows) // 2 + 1]) if rows else 0
    first = len(rows)
    for row in reversed(range(1, len(rows))):
        if rows[row][0].middle < height / 2 or any(piece.height > 0.92 * usual for piece in rows[row]):
            break
        first = row if _FOOTNOTE.match(text_of(rows[row])) else first
    return first
