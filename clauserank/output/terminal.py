"""Hits in a terminal, and as JSON."""

import json
import textwrap
from collections.abc import Sequence
from dataclasses import asdict

from clauserank.api import Hit
from clauserank.core.errors import printable


def as_json(hit: Hit) -> str:
    return json.dumps(asdict(hit) | {"probably_absent": hit.probably_absent})


def as_text(hits: Sequence[Hit]) -> str:
    lines = [f"Q: {hits[0].question}"]
    if all(hit.probably_absent for hit in hits):
        lines.append("Probably absent. The nearest clauses:")
    for rank, hit in enumerate(hits, 1):
        absent = ", probably absent" if hit.probably_absent else ""
        lines += ["", f"{rank}. {hit.document}, {location(hit)}"]
        lines.append(f"   score {hit.score:.2f}, confidence {hit.confidence:.2f}{absent}")
        lines += textwrap.wrap(" ".join(hit.text.split()), 100, initial_indent="   ", subsequent_indent="   ")
    return "\n".join(printable(line.replace("\n", " ")) for line in lines) + "\n"


def location(hit: Hit) -> str:
    parts = [f"page {hit.page}" if hit.page else "", hit.heading, f"characters {hit.start}-{hit.end}"]
    return ", ".join(filter(None, parts))
