"""Bytes to text."""

import codecs
import re

from bs4.dammit import UnicodeDammit

from clauserank.core.errors import ClauseRankError

_UNMARKED = ["utf-8", "windows-1252"]
_BINARY = re.compile("[\x00-\x08]")


def decode(data: bytes) -> str:
    """Text as editors save it: by its byte-order mark, else UTF-8, else Windows-1252. Line ends become `\\n`."""
    if not data:
        raise ClauseRankError("it is empty")
    decoded = UnicodeDammit(data, user_encodings=_UNMARKED)
    text, encoding = decoded.unicode_markup or "", decoded.original_encoding or "utf-8"
    if decoded.contains_replacement_characters or encoding not in [*_UNMARKED, decoded.detector.sniffed_encoding]:
        raise ClauseRankError("its encoding is unknown or mixed; save it as UTF-8")
    if _BINARY.search(text):
        raise ClauseRankError("it is not text, or is UTF-16 without a byte-order mark; save it as UTF-8")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def decode_keeping_mark(data: bytes) -> str:
    """Offsets into a UTF-8 file count its byte-order mark, as they do when Python reads the file."""
    return "\ufeff" * data.startswith(codecs.BOM_UTF8) + decode(data)
