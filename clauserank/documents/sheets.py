"""Tables as people save them: CSV with any usual separator, XLSX, or JSON Lines."""

import csv
import io
import json
import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from pathlib import PurePath
from typing import Any

from clauserank.core.errors import ClauseRankError
from clauserank.documents.document import ZIP_ERRORS, check_expansion
from clauserank.documents.text import decode

SEPARATORS = "\t,;|"
HEADER_WITHIN_ROWS = 20
# A last row added to a CSV. An unclosed quotation mark would swallow the rest of the file, and this with it.
_END = "\x00"
# Stands for a missing JSON key or a formula without a result, neither of which is an empty cell.
_NO_VALUE = "\x01"

# A row's number, as its editor shows it, and its cells.
Rows = Iterator[tuple[int, list[str]]]


class NoHeaderError(ClauseRankError):
    pass


def column_key(name: str) -> str:
    return re.sub(r"[\W_]", "", name).casefold()


def read_columns(
    file: str, data: bytes, columns: Sequence[str], optional: Sequence[str] = (), synonyms: Mapping[str, str] = {}
) -> Rows:
    """The named cells of each row that is not empty, the optional ones last.

    The header settles the separator and the order of the columns; a title may stand above it.
    """
    wanted, required = [column_key(column) for column in [*columns, *optional]], list(map(column_key, columns))
    try:
        tables = [(header, rows) for rows in _readings(file, data) if (header := _header(rows, required, synonyms))]
        if not tables:
            raise NoHeaderError(f"no header row with the columns {', '.join(columns)}")
        # Each sheet of a workbook counts. With one column every separator fits, and the widest reading is right.
        for header, rows in tables if _is_workbook(file) else [max(tables, key=lambda table: len(table[0]))]:
            if repeated := [key for key in wanted if header.count(key) > 1]:
                raise ClauseRankError(f"the header has two columns for {repeated[0]!r}")
            for number, cells in rows:
                if cells and cells[-1].endswith(_END):
                    raise ClauseRankError(f"row {number} opens a quotation mark that is never closed")
                if any(cell.strip() for cell in cells[len(header) :]):
                    raise ClauseRankError(f"row {number} has more cells than the header")
                if any(cell.strip() for cell in cells):
                    named = dict(zip(header, cells, strict=False))
                    values = [named.get(key, "").strip().replace(_NO_VALUE, "") for key in wanted]
                    unknown = [key for key in required if named.get(key) == _NO_VALUE]
                    if unknown and not any(values[len(columns) :]):
                        raise ClauseRankError(f"row {number} lacks {unknown[0]!r}, or its formula there has no result")
                    yield number, values
    except ClauseRankError as error:
        raise type(error)(f"{file}: {error}") from error


def _is_workbook(file: str) -> bool:
    return PurePath(file).suffix.lower() == ".xlsx"


def _header(rows: Rows, required: list[str], synonyms: Mapping[str, str]) -> list[str]:
    for _, row in islice(rows, HEADER_WITHIN_ROWS):
        header = [synonyms.get(key, key) for key in map(column_key, row)]
        if set(required) <= set(header):
            return header
    return []


def _readings(file: str, data: bytes) -> list[Rows]:
    if _is_workbook(file):
        return workbook_rows(data)
    if PurePath(file).suffix.lower() == ".jsonl":
        return [_json_rows(decode(data))]
    text = decode(data)
    return [_delimited_rows(text, separator) for separator in SEPARATORS]


def _delimited_rows(text: str, separator: str) -> Rows:
    csv.field_size_limit(2**31 - 1)
    rows = csv.reader(io.StringIO(f"{text}\n{_END}"), delimiter=separator, skipinitialspace=True)
    return ((number, row) for number, row in enumerate(rows, 1) if row != [_END])


def workbook_rows(data: bytes) -> list[Rows]:
    """The rows of each sheet."""
    import openpyxl

    try:
        check_expansion(data)
        values, formulas = (openpyxl.load_workbook(io.BytesIO(data), data_only=only) for only in (True, False))
    except (*ZIP_ERRORS, SyntaxError) as error:
        raise ClauseRankError(f"it is encrypted, or not a readable XLSX ({error})") from error
    return [_sheet_rows(*sheet) for sheet in zip(values.worksheets, formulas.worksheets, strict=True)]


def _sheet_rows(sheet: Any, formulas: Any) -> Rows:
    from openpyxl.utils.escape import unescape

    # A merged cell shows its value in every row that it covers.
    merged = {
        (row, area.min_col): sheet.cell(area.min_row, area.min_col)
        for area in sheet.merged_cells.ranges
        for row in range(area.min_row, area.max_row + 1)
    }

    def text(cell: Any) -> str:
        never_computed = cell.value is None and cell.data_type == "n" and formulas[cell.coordinate].data_type == "f"
        if never_computed or cell.data_type == "e":
            return _NO_VALUE
        return "" if cell.value is None else unescape(str(cell.value))

    for number, row in enumerate(sheet.iter_rows(), 1):
        yield number, [text(merged.get((number, cell.column), cell)) for cell in row]


def json_lines(text: str) -> Iterator[tuple[int, dict[str, Any]]]:
    # Not splitlines(): JSON strings may hold U+2028 and its like unescaped.
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip():
            try:
                record = json.loads(line)
            except ValueError as error:
                raise ClauseRankError(f"line {number} is not valid JSON: {error}") from error
            if not isinstance(record, dict):
                raise ClauseRankError(f"line {number} is not a JSON object")
            yield number, record


def _json_rows(text: str) -> Rows:
    records = [(number, {column_key(key): value for key, value in row.items()}) for number, row in json_lines(text)]
    header = list(dict.fromkeys(key for _, record in records for key in record))
    yield 0, header
    for number, record in records:
        values = (record.get(key, _NO_VALUE) for key in header)
        yield number, ["" if value is None else str(value) for value in values]
