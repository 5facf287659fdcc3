"""Lists of questions: one a line, or a spreadsheet's `question` column."""

import csv
from pathlib import Path

from clauserank.core.errors import ClauseRankError
from clauserank.documents.folder import read_bytes
from clauserank.documents.sheets import NoHeaderError, column_key, read_columns, workbook_rows
from clauserank.documents.text import decode

CHECKLIST = Path(__file__).with_name("checklist.txt")
_TABLES = (".csv", ".tsv", ".xlsx", ".jsonl")


def read_questions(file: Path) -> list[str]:
    try:
        data, suffix = read_bytes(file), file.suffix.lower()
        if suffix not in _TABLES:
            lines = _from_word(data) if suffix == ".docx" else decode(data).split("\n")
    except ClauseRankError as error:
        raise ClauseRankError(f"{file}: {error}") from error
    if suffix in _TABLES:
        lines = _from_table(file, data)
    questions = [" ".join(question.split()) for question in lines if question.strip()]
    if not questions:
        raise ClauseRankError(f"{file} holds no questions")
    return questions


def _from_word(data: bytes) -> list[str]:
    from clauserank.documents.word.reader import read_docx

    return read_docx(data, with_numbers=False).text.split("\n")


def _from_table(file: Path, data: bytes) -> list[str]:
    try:
        return [text for _, [text] in read_columns(str(file), data, ["question"], (), {"questions": "question"})]
    except NoHeaderError:
        # Without a header, a single column can only be the questions.
        if file.suffix.lower() == ".xlsx":
            rows = [cells for sheet in workbook_rows(data) for _, cells in sheet]
        else:
            rows = list(csv.reader(decode(data).split("\n")))
        filled = [[cell for cell in row if column_key(cell)] for row in rows]
        if file.suffix.lower() == ".jsonl" or any(row[1:] or {"\t", ";"} & set("".join(row)) for row in filled):
            raise
        return [cell for row in filled for cell in row]
