"""What an index holds of one file. Worker processes run these functions."""

import hashlib
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from clauserank.core.errors import ClauseRankError
from clauserank.core.stored import packed, unpacked_fields
from clauserank.documents.folder import read_bytes
from clauserank.documents.formats import read_document
from clauserank.ranking.contract import analyse


class Entry(NamedTuple):
    # Empty if the file's bytes could not be had.
    digest: str
    # Packed; empty if the file could not be read.
    contract: bytes
    problem: str
    pages: Sequence[int] = ()
    ocr_pages: Sequence[int] = ()


def current_digest(file: Path) -> str:
    try:
        return hashlib.sha256(read_bytes(file)).hexdigest()
    except ClauseRankError:
        return ""


def read_entry(name: str, file: Path) -> Entry:
    digest = ""
    try:
        data = read_bytes(file)
        digest, document = hashlib.sha256(data).hexdigest(), read_document(name, data)
        if not len(contract := analyse(name, document.text)):
            raise ClauseRankError("it holds no text")
    except ClauseRankError as error:
        return Entry(digest, b"", str(error))
    except Exception as error:
        # No one file stops a folder.
        return Entry(digest, b"", f"reading it failed ({type(error).__name__}: {error})")
    return Entry(digest, packed(contract), document.problem, document.pages, document.ocr_pages)


def analyse_again(name: str, contract: bytes) -> tuple[bytes, int]:
    """The packed contract under today's analyser, and its number of clauses. Every version packs a field `text`."""
    analysed = analyse(name, unpacked_fields(contract)["text"])
    return packed(analysed), len(analysed)
