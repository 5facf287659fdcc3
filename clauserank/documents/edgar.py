"""EDGAR's submissions: several documents in one file, each in plain text, in HTML or encoded."""

import re

_PART = re.compile(rb"<TYPE>([^\s<]*)|<FILENAME>([^\s<]*)|<TEXT>|</TEXT>", re.IGNORECASE)
_SUBMISSION = re.compile(rb"<(?:SEC-DOCUMENT|SUBMISSION|DOCUMENT)>", re.IGNORECASE)
_OPENS_AS_HTML = re.compile(
    rb"(?:\xef\xbb\xbf)?\s*(?:<[^<>]{1,300}>\s*){0,6}?<(?:!doctype html|html|body|div|p|font)[\s>]", re.IGNORECASE
)
# Pictures, and data for machines.
_NOT_TEXT = re.compile(rb"GRAPHIC|ZIP|EXCEL|XML|JSON|EX-10[01]\..*", re.IGNORECASE)
_ENCODED = re.compile(rb"\s*(?:<PDF>\s*)?begin \d{3} ")
_OPENING = 2000


def is_html(part: bytes) -> bool:
    return bool(_OPENS_AS_HTML.match(part))


def holds_html(data: bytes) -> bool:
    return any(map(is_html, split_submission(data)[0]))


def split_submission(data: bytes) -> tuple[list[bytes], str]:
    """The documents that are text, and a problem if another may be a contract. Any other file is one document."""
    parts, encoded, kind, name, start = [], [], b"", b"", -1
    for tag in _PART.finditer(data) if _SUBMISSION.search(data, 0, _OPENING) else ():
        if start < 0:
            kind, name = tag[1] or kind, tag[2] or name
            start = tag.end() if tag[0].upper() == b"<TEXT>" else -1
        elif tag[0].upper() == b"</TEXT>":
            is_text = not _NOT_TEXT.fullmatch(kind)
            if is_text and _ENCODED.match(data, start):
                encoded.append(name.decode(errors="replace"))
            elif is_text:
                parts.append(data[start : tag.start()])
            kind, name, start = b"", b"", -1
    parts += [data[start:]] if start >= 0 else []
    return parts or [data], f"its encoded attachment {', '.join(encoded)} cannot be read" if encoded else ""
