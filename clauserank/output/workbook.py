"""Review tables, as CSV and XLSX."""

import csv
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from clauserank.api import Hit
from clauserank.core.errors import ClauseRankError, printable
from clauserank.core.files import private_replacement
from clauserank.documents.folder import Problem
from clauserank.output.terminal import location

TABLE_FORMATS = (".csv", ".xlsx")
Cell = str | float | None
_ABSENT, _UNSURE = "probably absent", "not found, but see the problem"


def write_table(
    file: Path, questions: Sequence[str], review: Mapping[str, list[Hit]], problems: Sequence[Problem]
) -> None:
    write = _write_xlsx if file.suffix.lower() == ".xlsx" else _write_csv
    try:
        with private_replacement(file) as partial:
            write(partial, list(_rows(questions, review, problems)))
    except OSError as error:
        raise ClauseRankError(f"cannot write {file}: {error.strerror}") from error


def _rows(
    questions: Sequence[str], review: Mapping[str, list[Hit]], problems: Sequence[Problem]
) -> Iterator[list[Cell]]:
    reasons = dict(problems)
    columns = (f"{question}{part}" for question in questions for part in ("", " (confidence)", " (where)"))
    yield ["document", *columns, "problem"]
    for document in sorted({*review, *reasons}):
        cells: list[Cell] = []
        for hit in review.get(document, []):
            absent = f"{_UNSURE if document in reasons else _ABSENT}; nearest: " if hit.probably_absent else ""
            where = ", ".join(filter(None, [location(hit), f"characters {hit.start}-{hit.end}"]))
            cells += [hit.context, round(hit.confidence, 2), absent + where]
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
            elif column % 3 == 2 and column + 1 < len(row) and str(row[column + 1]).startswith((_ABSENT, _UNSURE)):
                cell.font = Font(color="888888", italic=True)
    sheet.freeze_panes = "B2"
    book.save(file)
