"""Hits in a terminal, and as JSON."""

import json
from collections.abc import Container, Sequence
from dataclasses import asdict

from clauserank.api import Hit
from clauserank.core.errors import printable

_WIDTH, _INDENT = 110, "   "


def as_json(hit: Hit) -> str:
    return json.dumps(asdict(hit) | {"probably_absent": hit.probably_absent})


def show(hits: Sequence[Hit], with_problems: Container[str]) -> None:
    """`with_problems` holds the documents that were not read whole, of which nothing can be called absent."""
    from rich.console import Console
    from rich.text import Text

    console = Console(highlight=False, soft_wrap=True)
    width = (min(console.width, _WIDTH) if console.is_terminal else _WIDTH) - len(_INDENT)
    console.print(Text(_one_line(f"Q: {hits[0].question}"), "bold"))
    if all(hit.probably_absent for hit in hits):
        is_unsure = any(hit.document in with_problems for hit in hits)
        console.print(f"{'Not found, but see the errors' if is_unsure else 'Probably absent'}. The nearest clauses:")
    for rank, hit in enumerate(hits, 1):
        absent = ", probably absent" if hit.probably_absent and hit.document not in with_problems else ""
        title = ", ".join(filter(None, [f"{rank}. {hit.document}", location(hit)]))
        console.print(Text(f"\n{_one_line(title)}", "bold"))
        console.print(Text(f"{_INDENT}score {hit.score:.2f}, confidence {hit.confidence:.2f}{absent}", "dim"))
        before, evidence, after = (printable(hit.context[a:b]) for a, b in _parts(hit))
        # A pipe or a file gets no colour.
        evidence = f"»{evidence}«" if (before or after) and not console.color_system else evidence
        for line in Text.assemble(before, (evidence, "bold yellow"), after).wrap(console, width):
            line.rstrip()
            console.print(Text.assemble(_INDENT, line))
    console.print()


def location(hit: Hit) -> str:
    section = f"section {hit.section}" if hit.section and " " not in hit.section else hit.section
    page = f"page {hit.page}{' (read by OCR)' * hit.ocr}" if hit.page else ""
    return ", ".join(filter(None, [section, hit.heading * (hit.heading != hit.section), page]))


def _parts(hit: Hit) -> list[tuple[int, int]]:
    return [(0, hit.context_start), (hit.context_start, hit.context_end), (hit.context_end, len(hit.context))]


def _one_line(text: str) -> str:
    return printable(text.replace("\n", " "))
