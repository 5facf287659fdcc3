"""Bytes to text."""

import codecs
import re

import webencodings
from bs4.dammit import EncodingDetector, UnicodeDammit

from clauserank.core.errors import ClauseRankError

# Calibri's, as many PDF printers map them, and Unicode's own.
LIGATURES = str.maketrans(
    {"Ɵ": "ti", "Ʃ": "tt", "ƫ": "tti", "ƞ": "tf", "ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"}
)
_BINARY = re.compile("[\x00-\x08]")


def decode(data: bytes, legacy: str = "windows-1252") -> str:
    """Text as editors save it: by its byte-order mark, else UTF-8, else `legacy`. Line ends become `\\n`."""
    if not data:
        raise ClauseRankError("it is empty")
    decoded = UnicodeDammit(data, user_encodings=(unmarked := ["utf-8", legacy]))
    text, encoding = decoded.unicode_markup or "", decoded.original_encoding or "utf-8"
    if decoded.contains_replacement_characters or encoding not in [*unmarked, decoded.detector.sniffed_encoding]:
        raise ClauseRankError("its encoding is unknown or mixed; save it as UTF-8")
    if _BINARY.search(text):
        raise ClauseRankError("it is not text, or is UTF-16 without a byte-order mark; save it as UTF-8")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def decode_page(data: bytes) -> str:
    """The encoding that a page declares means what it does to a browser, which reads Latin-1 as Windows-1252."""
    declared = webencodings.lookup(EncodingDetector.find_declared_encoding(data, is_html=True) or "")
    return decode(data, declared.codec_info.name) if declared and "utf" not in declared.name else decode(data)


def decode_keeping_mark(data: bytes) -> str:
    """Offsets into a UTF-8 file count its byte-order mark, as they do when Python reads the file."""
    return "\ufeff" * data.startswith(codecs.BOM_UTF8) + decode(data)
