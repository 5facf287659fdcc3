"""Search, end to end, on files as people have them."""

import csv
import io
import json
import shutil
import zipfile
from pathlib import Path

import pypdfium2
import pytest
from PIL import Image

from clauserank import ClauseRankError, Contracts, build_index
from clauserank.core.files import read_json
from clauserank.documents import archives, formats
from clauserank.documents.pdf import ocr
from clauserank.index import opened, updating
from tests.documents import as_docx, command

pytestmark = pytest.mark.usefixtures("online")
CASES = Path(__file__).parent / "fixtures" / "reading"
SUPPLY = (CASES / "list-item.txt").read_text(encoding="utf-8")
CAP = "Is there a cap on liability?"


@pytest.fixture
def no_ocr(monkeypatch):
    monkeypatch.setattr(ocr, "is_installed", lambda: False)


@pytest.mark.parametrize("case", read_json(CASES / "cases.json"), ids=lambda case: case["file"])
def test_the_first_hit_has_the_right_words(case):
    contracts = Contracts(CASES / case["file"])
    hit = contracts.search(case["question"])[0]
    context = " ".join(hit.context.split())
    assert [text for text in case["top_hit_contains"] if text not in context] == []
    assert [text for text in case["top_hit_lacks"] if text in context] == []
    assert hit.section == (case["section"] or hit.section)
    assert hit.text == contracts.text(case["file"])[hit.start : hit.end]
    assert contracts.problems == []


@pytest.mark.parametrize("case", read_json(CASES / "exit_cases.json"), ids=lambda case: case["file"])
def test_what_cannot_be_read_is_reported(case, no_ocr):
    result = command("search", CASES / case["file"], case["question"])
    assert result.exit_code == case["exit_status"]
    assert all(text in result.stderr for text in case["stderr_contains"])
    assert "robably absent" not in result.stdout


def test_an_index_reads_its_scans_once_ocr_is_there_and_keeps_them_when_it_is_gone(tmp_path, monkeypatch):
    (folder := tmp_path / "in").mkdir()
    shutil.copy(CASES / "stamped-scan.pdf", folder)
    with monkeypatch.context() as patch:
        patch.setattr(ocr, "is_installed", lambda: False)
        assert "`ocr` extra" in build_index(folder).problems[0].reason
    update = build_index(folder)
    assert update.problems == []
    assert "section 8.1, Limitation of Liability, page 2 (read by OCR)" in command("search", update.path, CAP).stdout
    assert not Contracts(update.path).search("Which law governs?")[0].ocr

    monkeypatch.setattr(ocr, "is_installed", lambda: False)
    for module in (opened, updating):
        monkeypatch.setattr(module, "versions", lambda: ("later", "later", "later"))
    for _ in range(2):
        hit = Contracts(update.path).search(CAP)[0]
        assert (hit.section, hit.ocr) == ("8.1", True)
        assert build_index(folder).problems == []


def test_a_picture_is_read_even_on_its_side(tmp_path):
    picture = pypdfium2.PdfDocument(CASES / "two-columns.pdf")[0].render(2, crop=(50, 660, 50, 40)).to_pil()
    (page := Image.new("RGB", (1200, 1500), "white")).paste(picture, (80, 300))
    page.rotate(90, expand=True).save(tmp_path / "scan.tif")
    hit = Contracts(tmp_path / "scan.tif").search(CAP)[0]
    assert (hit.section, hit.ocr) == ("2", True)
    assert hit.text.endswith("exceed the fees paid in the twelve months before the claim.")


def zipped(files):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return file.getvalue()


def test_an_archive_is_read_like_a_folder(tmp_path):
    files = {"../deal\\Café.txt": SUPPLY, "b.docx": as_docx(SUPPLY), "__MACOSX/._b.docx": "x", "fees.xlsx": "x"}
    (folder := tmp_path / "in").mkdir()
    (archive := folder / "All.ZIP").write_bytes(zipped(files | {"mail.msg": "x", "inner.zip": zipped(files)}))
    (folder / "broken.zip").write_bytes(b"PK")
    alone, inside = Contracts(archive), Contracts(folder)
    assert (alone.documents, alone.other_files) == (["b.docx", "deal/Café.txt"], ["fees.xlsx"])
    assert inside.documents == [f"All.ZIP/{name}" for name in alone.documents]
    assert [name for name, _ in inside.problems] == ["All.ZIP/inner.zip", "All.ZIP/mail.msg", "broken.zip/"]
    assert "not a readable ZIP" in inside.problems[2].reason
    assert Contracts(build_index(archive, tmp_path / "index").path).search(CAP) == alone.search(CAP)


def test_an_index_keeps_the_contracts_of_an_archive_that_has_been_damaged(tmp_path):
    (folder := tmp_path / "in").mkdir()
    (folder / "all.zip").write_bytes(zipped({"a.txt": SUPPLY}))
    build_index(folder)
    (folder / "all.zip").write_bytes(b"PK")
    assert Contracts(build_index(folder).path).documents == ["all.zip/a.txt"]


@pytest.mark.parametrize("limit", ["MAX_MEMBERS", "MAX_EXPANDED_BYTES", "MAX_BYTES"])
def test_an_archive_past_a_limit_is_refused(tmp_path, monkeypatch, limit):
    (archive := tmp_path / "all.zip").write_bytes(zipped({"a.txt": SUPPLY, "b.txt": SUPPLY}))
    monkeypatch.setattr(archives, limit, 1)
    with pytest.raises(ClauseRankError, match="more than the limit"):
        Contracts(archive)


def test_a_review_has_a_row_for_whatever_might_be_a_contract(tmp_path, monkeypatch, no_ocr):
    (folder := tmp_path / "in").mkdir()
    for name in ("german.txt", "list-item.txt", "struck.html"):
        shutil.copy(CASES / name, folder)
    for name in ("a.msg", "b.EML", "c.doc", "d.png"):
        (folder / name).write_bytes(b"x")
    monkeypatch.setitem(formats._READERS, ".html", lambda data: 1 / 0)
    assert command("review", folder, tmp_path / "out.csv").exit_code == 3
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = {row[0]: row[1:] for row in list(csv.reader(file))[1:]}
    assert [name for name, row in rows.items() if not row[-1]] == ["list-item.txt"]
    assert len(rows) == 7
    assert "ZeroDivisionError" in rows["struck.html"][-1]
    assert "probably absent" not in " ".join(rows["german.txt"])


DEFINED = """ARTICLE I
DEFINITIONS

1.01 Terms. The following words have these meanings:

"Affiliate" has the meaning given in Section 2.02.

"Permitted Liens" means each of the following:

(a) liens for taxes that are not yet due; and

(b) liens of carriers.

ARTICLE II
COVENANTS

2.01 Liens. The Borrower shall not grant a lien (i) on its land, other than Permitted Liens, or (ii) on its shares.

2.02 Group. The Borrower shall not lend to a company that controls it (an "Affiliate").

2.03 Survival. Section 2.01 survives the repayment of the loan.

EXHIBIT A

1. The price is $5.
"""


@pytest.mark.parametrize(
    ("question", "section", "words"),
    [
        ("What does section 2.02 say?", "2.02", "shall not lend"),
        ("show me §2.1", "2.01", "shall not grant"),
        ("What does clause 2.01(ii) say?", "2.01", "on its shares"),
        ("What is in Article 2?", "II", "survives the repayment"),
        ("Exhibit A", "Exhibit A", "The price"),
        ("What does paragraph 1 of Exhibit A say?", "Exhibit A, 1", "The price"),
        ("Under section 2.02, are liens allowed?", "2.02", "shall not lend"),
        ("What is a permitted lien?", "1.01", "liens of carriers"),
        ("How is “Affiliate” defined?", "2.02", "controls it"),
    ],
)
def test_a_section_or_a_term_is_looked_up(tmp_path, question, section, words):
    (tmp_path / "loan.txt").write_text(DEFINED)
    (tmp_path / "other.txt").write_text("A letter that thanks the Borrower for its custom, and says nothing more.")
    hit = Contracts(tmp_path).search(question)[0]
    assert (hit.section, words in hit.context) == (section, True)


def test_a_section_is_not_taken_from_the_parties_nor_from_another_contract(tmp_path):
    parties = "SERVICES AGREEMENT\n\n(1) {} Limited is the supplier.\n\n(2) Beta plc is the customer.\n\n1. Definitions"
    parties += "\n\nTerritory: France and Spain.\n\n2. Charges\n\n2.1 Rates. Beta shall pay by the hour."
    (tmp_path / "a.txt").write_text(parties.format("Acme"))
    (tmp_path / "b.txt").write_text(parties.format("Zeta") + "\n\n3. Law. Ohio's law governs.")
    asks = ["what does clause 2 say?", "what does clause 3 say?", "what does Territory mean?"]
    second, third, term = Contracts(tmp_path).search_many([f"In the Acme services agreement, {ask}" for ask in asks], 1)
    assert (second[0].section, second[0].heading) == ("2", "Charges")
    assert (third[0].document, third[0].probably_absent) == ("a.txt", True)
    assert (term[0].text, term[0].confidence) == ("Territory: France and Spain.", 1)


def test_a_section_that_is_not_there_is_absent():
    hits = [Contracts(CASES / "list-item.txt").search(f"What does section {n} say?")[0] for n in ("10.2", "10.4")]
    assert [hit.probably_absent for hit in hits] == [False, True]


def test_the_terminal_marks_the_evidence_and_offsets_are_in_the_json():
    asked = "search", CASES / "list-item.txt", "Can the buyer reverse engineer the software?", "--top-k", 1
    lines = command(*asked).stdout.splitlines()
    assert lines[2] == "1. list-item.txt, section 5.2(b), Software License"
    assert lines[4:6] == [
        "   5.2 Buyer shall not, and shall not allow anyone else to:",
        "   »(b) reverse engineer or decompile the control software; or«",
    ]
    hit = json.loads(command(*asked, "--json").stdout)
    assert hit["context"][hit["context_start"] : hit["context_end"]] == hit["text"] == SUPPLY[hit["start"] : hit["end"]]
