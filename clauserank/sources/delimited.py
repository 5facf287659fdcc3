"""Tables of text as spreadsheets save them."""

import csv
import io
import re
from collections.abc import Iterator, Sequence

from clauserank.core.errors import ClauseRankError

SEPARATORS = "\t,;|"
HEADER_WITHIN_ROWS = 20


def column_key(name: str) -> str:
    return re.sub(r"[\W_]", "", name).casefold()


def read_columns(text: str, columns: Sequence[str], file: str) -> Iterator[tuple[int, list[str]]]:
    """The line number and the named cells of each row that is not empty.

    The header row settles the separator and the order of the columns; a title may stand above it.
    """
    csv.field_size_limit(2**31 - 1)
    wanted = [column_key(column) for column in columns]
    for separator in SEPARATORS:
        reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
        for _, row in zip(range(HEADER_WITHIN_ROWS), reader, strict=False):
            header = [column_key(cell) for cell in row]
            if set(wanted) <= set(header):
                if any(header.count(key) > 1 for key in wanted):
                    raise ClauseRankError(f"{file}, line {reader.line_num}: the header names a column twice")
                places = [header.index(key) for key in wanted]
                for cells in reader:
                    if any(cell.strip() for cell in cells[len(header) :]):
                        raise ClauseRankError(f"{file}, line {reader.line_num}: more cells than the header has")
                    if any(cell.strip() for cell in cells):
                        yield reader.line_num, [cells[place].strip() if place < len(cells) else "" for place in places]
                return
    raise ClauseRankError(f"{file}: no header row with the columns {', '.join(columns)}")
