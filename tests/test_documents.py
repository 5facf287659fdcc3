import io

import openpyxl
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from hypothesis import given
from hypothesis import strategies as st

from clauserank.core.errors import ClauseRankError
from clauserank.core.files import write_text
from clauserank.documents import document, formats
from clauserank.documents.document import Document
from clauserank.documents.formats import read_document
from clauserank.documents.pdf import ocr, reader
from clauserank.documents.questions_file import read_questions
from clauserank.documents.quotes import QuoteFinder
from tests.data import CONTRACTS, quoted, read_source
from tests.documents import as_docx, as_html, as_pdf

TEXT = "1. Fees\n\nThe café’s fee is “€5” – due in 30 days.\n\n"
TEXT += "2. Term\n\nThe first term is final. Notice is due in writing."
LONG = next(iter(CONTRACTS.values()))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_text_reads_the_same_however_it_was_saved(encoding, line_end):
    assert read_document("a.TXT", TEXT.replace("\n", line_end).encode(encoding)).text == TEXT


@pytest.mark.parametrize(("name", "convert"), [("a.docx", as_docx), ("a.html", as_html), ("a.pdf", as_pdf)])
def test_every_format_gives_the_words_in_order(name, convert):
    assert read_document(name, convert(TEXT)).text.replace("Confidential, page 1", "").split() == TEXT.split()


def test_docx_tables_are_read_and_tracked_changes_are_accepted():
    def edit(document):
        row = document.add_table(1, 2).rows[0]
        row.cells[0].text, row.cells[1].text = "Cap", "$100"
        changed = (
            "<w:r><w:t>Pay in </w:t></w:r><w:del><w:r><w:delText>60</w:delText><w:tab/></w:r></w:del>"
            "<w:ins><w:r><w:t>30</w:t></w:r></w:ins><w:moveFrom><w:r><w:t>moved</w:t></w:r></w:moveFrom>"
        )
        for content in (f"<w:pPr><w:rPr><w:del/></w:rPr></w:pPr>{changed}", "<w:r><w:t> days.</w:t></w:r>"):
            document.element.body.append(parse_xml(f"<w:p {nsdecls('w')}>{content}</w:p>"))

    assert read_document("a.docx", as_docx("Terms", edit)).text == "Terms\n\nCap | $100\n\nPay in 30 days."


@pytest.mark.parametrize(
    ("name", "data", "reason"),
    [
        ("a.txt", b"", "it is empty"),
        ("a.md", b" \n 12 \n", "holds no text"),
        ("a.txt", "text".encode("utf-16-le"), "without a byte-order mark"),
        ("a.pdf", as_pdf("", scanned_pages=0)[:200], "not a readable PDF"),
        ("a.pdf", as_pdf(TEXT, encrypt="secret"), "it is encrypted"),
        ("a.docx", as_docx(TEXT)[:900], "not a readable DOCX"),
        ("a.docx", b"\xd0\xcf\x11\xe0 locked", "it is encrypted"),
        ("a.txt", b"\xef\xbb\xbfcaf\xc3\xa9 \x81\x92", "encoding is unknown or mixed"),
        ("a.doc", b"old", ".doc files cannot be read"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_read_gives_the_reason(name, data, reason):
    with pytest.raises(ClauseRankError, match=reason):
        read_document(name, data)


def test_html_is_read_whole_and_without_struck_text():
    unclosed = "".join(f"<font><p>Clause {number}." for number in range(400))
    page = f"<p>It is <del>not</del>\nliable.</p>Fees<table><tr><td>Cap<td>$5</table>{unclosed}"
    paragraphs = [" ".join(part.split()) for part in read_document("a.html", page.encode()).text.split("\n\n")]
    assert paragraphs == ["It is liable.", "Fees", "Cap | $5", *(f"Clause {number}." for number in range(400))]


def test_scanned_pages_are_named(monkeypatch):
    monkeypatch.setattr(ocr, "is_installed", lambda: False)
    assert "page 2 of it is scanned" in read_document("a.pdf", as_pdf(TEXT, scanned_pages=1)).problem
    with pytest.raises(ClauseRankError, match="it is scanned"):
        read_document("a.pdf", as_pdf("", scanned_pages=2))


@pytest.mark.parametrize(("name", "convert"), [("a.html", as_html), ("a.docx", as_docx)])
def test_too_much_markup_is_refused(monkeypatch, name, convert):
    monkeypatch.setattr(document, "MAX_MARKUP_BYTES", 50)
    with pytest.raises(ClauseRankError, match="MiB of markup"):
        formats.read_document(name, convert("Fees are due."))


@pytest.mark.parametrize("limit", ["MAX_BYTES", "MAX_PAGES", "MAX_CHARACTERS"])
def test_limits_are_enforced(monkeypatch, limit):
    monkeypatch.setattr(formats if limit == "MAX_BYTES" else reader, limit, 2)
    with pytest.raises(ClauseRankError, match="than the limit"):
        read_document("a.pdf", as_pdf(LONG))


def located(quote, text=TEXT, **options):
    return [text[start:end] for start, end in QuoteFinder(Document(text, [])).locate(quote, **options)]


@pytest.mark.parametrize(
    ("quote", "found"),
    [
        ('the cafe\u0301\'s  fee is\r\n"€5" - due', ["The café’s fee is “€5” – due"]),
        ("The ﬁrst term is ﬁ-\nnal.", ["The first term is final."]),
        ("The café’s fee … in writing.", ["The café’s fee", "in writing."]),
        ("due [...] writing", ["due", "writing"]),
    ],
)
def test_a_pasted_quote_is_found(quote, found):
    assert located(quote) == found


@pytest.mark.parametrize(
    ("quote", "message"),
    [
        ("due in 60 days", "not in the contract; the nearest text, at .*due in 30 days"),
        ("60 days. 2. Term The first term is final", "not in the contract"),
        ("0 days", "not in the contract"),
        ("due in", r"occurs 2 times.*one of 34, \d+ in a `start` column"),
        ("in writing ... The café", "not in that order"),
        ("The … due in", "occurs 2 times"),
        ("due in 3.0 days", "not in the contract"),
        ("…", "not in the contract"),
    ],
)
def test_a_missing_or_ambiguous_quote_is_explained(quote, message):
    with pytest.raises(ClauseRankError, match=message):
        located(quote)


@given(st.integers(0, len(LONG.split()) - 40), st.integers(12, 40))
def test_any_run_of_words_is_found_in_the_pdf_even_across_pages(first, count):
    quote = LONG.split()[first : first + count]
    [(start, end)] = PDF_FINDER.locate(" ".join(quote))
    found = PDF_FINDER.document.text[start:end]
    assert found.startswith(quote[0]) or not quote[0][0].isalnum()
    assert found.endswith(quote[-1]) or not quote[-1][-1].isalnum()
    assert len(found) < len(" ".join(quote)) + 30


PDF_FINDER = QuoteFinder(read_document("a.pdf", as_pdf(LONG)))
ROWS = [["Café lease.docx", "When, is it due?", "due in 30\ndays."], ["Café lease.docx", "Is there a cap?", ""]]


def workbook(rows):
    book = openpyxl.Workbook()
    sheet = book.create_sheet()
    for row in rows:
        sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def read_labels(folder, name, data):
    (folder / "documents").mkdir()
    (folder / "documents" / "Café lease.docx").write_bytes(as_docx(TEXT))
    write_text(folder / "documents" / "unlabelled.txt", TEXT)
    (folder / name).write_bytes(data)
    return read_source(folder, "labels")


SAVED_LABELS = {
    "labels.csv": (
        'document,question,quote\nCafé lease.docx,"When, is it due?","due in 30\ndays."\n'
        "Café lease.docx,Is there a cap?,\n"
    ).encode(),
    "Labels.CSV": (
        "Review;;\r\n\r\nQuestion;Evidence;File name\r\nWhen, is it due?;due in 30 days.;CAFÉ LEASE\r\n"
        ";;\r\nIs there a cap?;;café lease.docx"
    ).encode("cp1252"),
    "labels.tsv": (
        "document\tquestion\tquote\tstart\nCafé lease\tWhen, is it due?\tdue in 30 days.\t34\n"
        "Café lease\tIs there a cap?"
    ).encode("utf-16"),
    "labels.xlsx": workbook([["Our review"], [], ["Document", "Question", "Quote"], *ROWS]),
    "labels.jsonl": (
        '{"document": "Café lease", "question": "When, is it due?", "start": 34, "end": 49}\n\n'
        '{"document": "Café lease", "question": "Is there a cap?", "quote": null}'
    ).encode(),
}


@pytest.mark.parametrize("name", SAVED_LABELS)
def test_labels_read_the_same_however_they_were_saved(tmp_path, name):
    labelled, counts = read_labels(tmp_path, name, SAVED_LABELS[name])
    assert sorted(labelled.questions["text"]) == ["Is there a cap?", "When, is it due?"]
    assert [text for _, text in quoted(labelled)] == ["due in 30 days."]
    assert (counts["absent"], counts["documents_without_labels"]) == (1, 1)


def test_questions_that_differ_only_in_a_symbol_stay_apart(tmp_path):
    rows = [["Café lease", f"Is notice {sign} 60 days?", quote] for sign, quote in ((">", "Notice is"), ("<", ""))]
    labelled, _ = read_labels(tmp_path, "labels.xlsx", workbook([["document", "question", "quote"], *rows]))
    assert sorted(labelled.questions["text"]) == ["Is notice < 60 days?", "Is notice > 60 days?"]


def test_every_bad_label_is_reported_with_its_row(tmp_path):
    rows = [
        ["other.pdf", "Q?", "x"],
        ["Café lease", "A?", "in 60 days"],
        ["Café lease", "B?", "due in"],
        [*ROWS[0][:2], ""],
    ]
    with pytest.raises(ClauseRankError) as error:
        read_labels(tmp_path, "labels.xlsx", workbook([["document", "question", "quote"], *rows, ROWS[0]]))
    expected = [
        "row 2: there is no file",
        "row 3 (Café lease.docx): 'in 60",
        "row 4 (Café lease.docx): the quote occurs",
        "row 5: an empty quote",
    ]
    faults = str(error.value).splitlines()[1:]
    assert [part in fault for part, fault in zip(expected, faults, strict=True)] == [True] * 4


@pytest.mark.parametrize("name", ["labels.xlsx", "labels.jsonl"])
def test_a_quote_without_a_value_is_not_taken_for_absent(tmp_path, name):
    lines = b'{"document": "a", "question": "b", "quote": "c"}\n{"document": "a", "question": "b", "qoute": "c"}'
    book = workbook([["document", "question", "quote"], ["a", "b", "=Sheet!A1"]])
    with pytest.raises(ClauseRankError, match="row 2 lacks 'quote'"):
        read_labels(tmp_path, name, book if name.endswith("xlsx") else lines)


def test_an_unclosed_quotation_mark_does_not_swallow_rows(tmp_path):
    with pytest.raises(ClauseRankError, match="row 2 opens a quotation mark"):
        read_labels(tmp_path, "labels.csv", b'document,question,quote\na,b,"c\nd,e,f\n')


QUESTIONS = ["If we leave, who’s liable?", "Which law?"]


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("q.txt", "\r\n\r\n ".join(QUESTIONS).encode("utf-16")),
        ("q.docx", as_docx("\n\n".join(QUESTIONS))),
        ("q.csv", f'"{QUESTIONS[0]}"\r\n{QUESTIONS[1]}\r\n'.encode("cp1252")),
        ("q.csv", f"Checklist;\nNo;Question\n1;{QUESTIONS[0]}\n2;{QUESTIONS[1]}".encode("utf-8-sig")),
        ("q.csv", "\n".join(["Question", *QUESTIONS]).encode()),
        ("q.xlsx", workbook([[question] for question in QUESTIONS])),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_question_lists_read_the_same_however_they_were_saved(tmp_path, name, data):
    (tmp_path / name).write_bytes(data)
    assert read_questions(tmp_path / name) == QUESTIONS
