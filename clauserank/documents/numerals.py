"""Numbers as outlines spell them."""

import re

_ROMAN = {"m": 1000, "cm": 900, "d": 500, "cd": 400, "c": 100, "xc": 90, "l": 50, "xl": 40}
_ROMAN |= {"x": 10, "ix": 9, "v": 5, "iv": 4, "i": 1}
CARDINALS = """one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
seventeen eighteen nineteen twenty""".split()  # noqa: SIM905
ORDINALS = """first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth
fifteenth sixteenth seventeenth eighteenth nineteenth twentieth""".split()  # noqa: SIM905


def roman(number: int) -> str:
    if not 0 < number < 4000:
        return str(number)
    spelled = ""
    for letters, value in _ROMAN.items():
        times, number = divmod(number, value)
        spelled += letters * times
    return spelled


def letter(number: int) -> str:
    """After z come aa and bb."""
    return chr(ord("a") + (number - 1) % 26) * ((number + 25) // 26) if 0 < number <= 26 * 30 else str(number)


def superscript(text: str) -> str:
    """So that a footnote's mark does not turn $500 into $5001, nor a raised 1/2 turn 1 into 11/2."""
    if re.fullmatch(r"\d+/\d+", text):
        return f" {text}"
    return text.translate(str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")) if text.strip().isdecimal() else text


ROMAN_VALUES = {roman(number): number for number in range(1, 90)}
LETTER_VALUES = {letter(number): number for number in range(1, 26 * 4 + 1)}
WORD_VALUES = {word: number for words in (CARDINALS, ORDINALS) for number, word in enumerate(words, 1)}
