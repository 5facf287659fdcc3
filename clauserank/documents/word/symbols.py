"""What Word keeps outside its text: symbols from special fonts, and equations."""

import re
from typing import Any

from clauserank.documents.word.package import W

MATH = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"
_SYMBOL = dict(
    zip(b"\xa3\xb3\xb9\xb1\xb4\xb8\xb0\xbb\xb7\xbe\xd2\xe2\xd3\xe3\xd4\xe4", "≤≥≠±×÷°≈•—®®©©™™", strict=True)
)
_SYMBOL |= {code: chr(code) for code in b" !#%&()+,-./0123456789:;<=>?[]_"}
_FONTS = {
    "Symbol": _SYMBOL,
    "Wingdings": dict(zip(b"\xfe\xfd\x78\xa8\x6f\x71\x72\xfc\xa7", "☒☒☒☐☐☐☐✓•", strict=True)),
    "Wingdings 2": dict(zip(b"\x52\x53\x54\xa3\x2a\x50", "☒☒☒☐☐✓", strict=True)),
}
_CODED = re.compile("[!-\x9f\xa1-\xff\uf021-\uf0ff]")
# How each part of an equation is written in one line.
_PARTS = {"num": "({})/", "den": "({})", "sup": "^({})", "sub": "_({})", "d": "({})", "rad": "√({})"}


def symbol(element: Any) -> str:
    """One that is not known still shows that something stands there."""
    code = int(element.get(f"{W}char", "FFFD"), 16)
    return _FONTS.get(element.get(f"{W}font"), {}).get(
        code & 0xFF, "\ufffd" if code >= 0xE000 or code < 0x100 else chr(code)
    )


def in_font(text: str, font: str | None) -> str:
    """In a font of symbols, letters stand for those."""
    symbols = _FONTS.get(font or "")
    return _CODED.sub(lambda code: symbols.get(ord(code[0]) & 0xFF, "\ufffd"), text) if symbols else text


def equation(element: Any) -> str:
    if element.tag == f"{MATH}t":
        return element.text or ""
    inside = "".join(equation(child) for child in element if child.tag != f"{W}del")
    return _PARTS.get(element.tag.removeprefix(MATH), "{}").format(inside) if inside else ""
