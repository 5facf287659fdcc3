"""Showing hits in a terminal, as JSON and in spreadsheets. A contract's text stays text in each."""

import csv
import json
import re
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict
from pathlib import Path

from clauserank.core.errors import ClauseRankError, printable
from clauserank.searching.api import Hit
from clauserank.searching.folder import Problem

TABLE_FORMATS = (".csv", ".xlsx")
Cell = str | float | None


def as_json(hit: Hit) -> str:
    return json.dumps(asdict(hit) | {"probably_absent": hit.probably_absent})


def as_text(hits: Sequence[Hit]) -> str:
    lines = [f"Q: {hits[0].question}"]
    if all(hit.probably_absent for hit in hits):
        lines.append("Probably absent. The nearest clauses:")
    for rank, hit in enumerate(hits, 1):
        absent = ", probably absent" if hit.probably_absent else ""
        lines += [
            "",
            f"{rank}. {hit.document}, {_place(hit)}",
            f"   score {hit.score:.2f}, confidence {hit.confidence:.2f}{absent}",
        ]
        lines += textwrap.wrap(" ".join(hit.text.split()), 100, initial_indent="   ", subsequent_indent="   ")
    return "\n".join(printable(line.replace("\n", " ")) for line in lines) + "\n"


def _place(hit: Hit) -> str:
    parts = [f"page {hit.page}" if hit.page else "", hit.heading, f"characters {hit.start}-{hit.end}"]
    return ", ".join(filter(None, parts))


def write_table(
    file: Path, questions: Sequence[str], review: Mapping[str, list[Hit]], problems: Sequence[Problem]
) -> None:
    """Written under another name first, so that a failure leaves an earlier table whole."""
    partial = file.with_name(f".{file.name}.partial")
    try:
        (_write_xlsx if file.suffix.lower() == ".xlsx" else _write_csv)(
            partial, list(_rows(questions, review, problems))
        )
        partial.replace(file)
    except OSError as error:
        partial.unlink(missing_ok=True)
        raise ClauseRankError(f"cannot write {file}: {error.strerror}") from error


def _rows(
    questions: Sequence[str], review: Mapping[str, list[Hit]], problems: Sequence[Problem]
) -> Iterator[list[Cell]]:
    reasons = dict(problems)
    yield [
        "document",
        *(f"{question}{part}" for question in questions for part in ("", " (confidence)", " (where)")),
        "problem",
    ]
    for document in sorted({*review, *reasons}):
        cells: list[Cell] = []
        for hit in review.get(document, []):
            where = f"probably absent; nearest: {_place(hit)}" if hit.probably_absent else _place(hit)
            cells += [" ".join(hit.text.split()), round(hit.confidence, 2), where]
        yield [document, *(cells or [None] * 3 * len(questions)), reasons.get(document)]


def _write_csv(file: Path, rows: list[list[Cell]]) -> None:
    def inert(cell: Cell) -> Cell:
        # A spreadsheet would run a cell that starts like a formula.
        return re.sub(r"^(?=\s*[=+\-@])", "'", printable(cell)) if isinstance(cell, str) else cell

    # Excel needs the byte-order mark to read UTF-8. Quoting keeps a semicolon from starting a new cell.
    with file.open("w", encoding="utf-8-sig", newline="") as stream:
        csv.writer(stream, quoting=csv.QUOTE_NONNUMERIC).writerows([inert(cell) for cell in row] for row in rows)


def _write_xlsx(file: Path, rows: list[list[Cell]]) -> None:
    from openpyxl import Workbook
    from openpyxl.styles import Alignment, Font, PatternFill

    book = Workbook()
    sheet = book.active
    for number, row in enumerate(rows, 1):
        for column, value in enumerate(row, 1):
            cell = sheet.cell(number, column, printable(value) if isinstance(value, str) else value)
            cell.alignment = Alignment(wrap_text=True, vertical="top")
            if isinstance(value, str):
                cell.data_type = "s"
            if number == 1:
                cell.font, cell.fill = Font(bold=True), PatternFill("solid", fgColor="EEEEEE")
                sheet.column_dimensions[cell.column_letter].width = (16, 28, 60)[column % 3]
            elif column % 3 == 2 and column + 1 < len(row) and str(row[column + 1]).startswith("probably absent"):
                cell.font = Font(color="888888", italic=True)
    sheet.freeze_panes = "B2"
    book.save(file)
