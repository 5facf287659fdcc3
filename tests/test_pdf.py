import io
import random
import re

import pytest
from PIL import Image, ImageDraw
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase.pdfdoc import PDFArray, PDFDictionary, PDFName, PDFString
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import BaseDocTemplate, Frame, PageTemplate, Paragraph, SimpleDocTemplate, Table

from clauserank.documents.formats import read_document
from clauserank.documents.pdf import ocr
from clauserank.documents.quotes import QuoteFinder
from clauserank.ranking.contract import analyse
from tests.documents import invented_contract

BEFORE, AFTER = "The Supplier is ", " liable for lost profits."


def drawn(*pages):
    canvas = Canvas(file := io.BytesIO())
    for draw in pages:
        draw(canvas)
        canvas.showPage()
    canvas.save()
    return read_document("a.pdf", file.getvalue())


def sentence(canvas, middle="not", before=lambda canvas: None):
    """Returns where the middle starts and ends."""
    left = 72 + canvas.stringWidth(BEFORE)
    right = left + canvas.stringWidth(middle)
    canvas.drawString(72, 700, BEFORE)
    canvas.saveState()
    before(canvas)
    canvas.drawString(left, 700, middle)
    canvas.restoreState()
    canvas.drawString(right, 700, AFTER)
    return left, right


def annotate(canvas, kind, box, **more):
    canvas._addAnnotation(PDFDictionary({"Subtype": PDFName(kind), "Rect": PDFArray(box), **more}))


def in_a_form(canvas, left, right):
    canvas.beginForm("line")
    canvas.line(0, 0, right - left, 0)
    canvas.endForm()
    canvas.translate(left, 703.5)
    canvas.doForm("line")


def covered(canvas, left, right):
    canvas.setFillGray(1)
    canvas.rect(left - 1, 696, right - left + 2, 16, stroke=0, fill=1)


@pytest.mark.parametrize(
    ("mark", "is_struck"),
    [
        (lambda canvas, left, right: canvas.line(left, 703.5, right, 703.5), True),
        (lambda canvas, left, right: canvas.rect(left, 703, right - left, 0.6, stroke=0, fill=1), True),
        (lambda canvas, left, right: canvas.lines([(left, 703, right, 703), (72, 100, 500, 100)]), True),
        (lambda canvas, left, right: annotate(canvas, "StrikeOut", [left, 697, right, 711]), True),
        (in_a_form, True),
        (covered, True),
        (lambda canvas, left, right: canvas.line(left, 698.5, right, 698.5), False),
        (lambda canvas, left, right: canvas.line(20, 703.5, 580, 703.5), False),
        (lambda canvas, left, right: annotate(canvas, "Highlight", [left, 697, right, 711]), False),
        (
            lambda canvas, left, right: annotate(canvas, "Text", [left, 697, right, 711], Contents=PDFString("Why?")),
            False,
        ),
    ],
)
@pytest.mark.parametrize("turns", [0, 1])
def test_struck_words_are_left_out_and_underlined_ones_stay(mark, is_struck, turns):
    def draw(canvas):
        mark(canvas, *sentence(canvas))

    canvas = Canvas(file := io.BytesIO(), pagesize=(800, 800))
    canvas.setPageRotation(90 * turns)
    draw(canvas)
    canvas.save()
    assert (
        read_document("a.pdf", file.getvalue()).text.split() == f"{BEFORE}{'' if is_struck else 'not'}{AFTER}".split()
    )


def on_black(canvas):
    canvas.rect(72 + canvas.stringWidth(BEFORE), 696, 17, 16, fill=1)
    canvas.setFillGray(1)


@pytest.mark.parametrize(
    ("paint", "is_seen"),
    [
        (lambda canvas: canvas.setFillGray(1), False),
        (lambda canvas: canvas.setFillAlpha(0), False),
        (lambda canvas: canvas._code.append("3 Tr"), False),
        (lambda canvas: canvas.translate(0, 500), False),
        (lambda canvas: canvas.setFillGray(0.75), True),
        (on_black, True),
    ],
)
def test_words_that_cannot_be_seen_are_left_out(paint, is_seen):
    assert ("not" in drawn(lambda canvas: sentence(canvas, before=paint)).text) == is_seen


@pytest.mark.parametrize(
    ("fill", "shown"),
    [
        (lambda canvas, x: canvas.acroForm.textfield("fully", x=x, y=696, width=50, height=16), "fully"),
        (
            lambda canvas, x: canvas.acroForm.choice(
                "2", options=[("never", "1"), ("fully", "2")], x=x, y=696, width=50, height=16
            ),
            "fully",
        ),
        (lambda canvas, x: canvas.acroForm.checkbox(checked=True, x=x, y=696, size=14), "☒"),
        (lambda canvas, x: annotate(canvas, "FreeText", [x, 690, x + 50, 712], Contents=PDFString("fully")), "fully"),
    ],
)
def test_what_was_filled_in_takes_the_place_of_its_blank(fill, shown):
    assert drawn(lambda canvas: fill(canvas, sentence(canvas, "________")[0])).text == BEFORE + shown + AFTER


def test_stamps_watermarks_footnotes_and_boxes_stay_out_of_a_sentence():
    lines = [
        "The total liability of either party arising out of this agreement, whether in contract or in",
        "tort or otherwise, and whatever the cause of the loss or the form of the action may be, shall",
    ]

    def page(texts, extra):
        def draw(canvas):
            canvas.setFont("Helvetica", 10)
            for row, text in enumerate(texts):
                canvas.drawString(72, 400 - 14 * row, text)
            extra(canvas)
            canvas.drawString(20, 825, "DocuSign Envelope ID: 058972C8-7131-455E-A10E-A71A63AB872E")
            for angle, size, text in ((90, 8, "Certified copy"), (-45, 60, "DRAFT")):
                canvas.rotate(angle)
                canvas.setFont("Helvetica", size)
                canvas.drawString(400, -20, text)

        return draw

    def notes(canvas):
        canvas.setFont("Helvetica", 8)
        canvas.drawString(550, 386, "Initial")
        canvas.drawString(72, 90, "1 Note to draft: to be agreed.")

    document = drawn(page(lines, notes), page(["not exceed the fees."], id))
    assert document.text == f"{' '.join(lines)} not exceed the fees.\n\n1 Note to draft: to be agreed.\n\nInitial"
    assert document.pages == [0, document.text.index("not exceed")]


def typeset(text, rng):
    """With a running head and foot, in one or two columns, and perhaps with numbered lines."""
    columns, is_justified = rng.choice([1, 2]), rng.random() < 0.5
    style = ParagraphStyle("body", fontName=rng.choice(["Times-Roman", "Helvetica"]), fontSize=10, leading=13)
    style.alignment, style.spaceAfter = 4 * is_justified, rng.choice([6, 13])

    def margins(canvas, document):
        canvas.drawString(72, 370, "Acme supply terms, execution version")
        canvas.drawString(72, 25, f"LEGAL 40213v6, page {document.page}")
        for number in range(1, 24) if style.spaceAfter == 13 else ():
            canvas.drawRightString(55, 347 - 13 * number, str(number))

    frames = [Frame(66 + 240 * column, 50, 470 / columns - 10, 300) for column in range(columns)]
    template = BaseDocTemplate(
        file := io.BytesIO(), pagesize=(595, 400), pageTemplates=[PageTemplate(frames=frames, onPage=margins)]
    )
    template.build([Paragraph(part, style) for part in text.split("\n\n")])
    return read_document("a.pdf", file.getvalue())


@pytest.mark.parametrize("seed", range(16))
def test_no_body_text_is_lost_and_nothing_else_is_kept(seed):
    text, expected = invented_contract(rng := random.Random(seed))
    document = typeset(text, rng)
    assert len(document.pages) > 1
    assert document.text.split() == text.split()
    contract = analyse("a", document.text)
    assert [(contract.citation(index), contract.readable(index)) for index in range(len(contract))] == expected


def test_a_quote_is_found_with_the_margins_that_a_viewer_copies():
    document = typeset(invented_contract(random.Random(0))[0], random.Random(1))
    start, page, end = (document.text.index(" ", document.pages[1] + step) for step in (-90, -1, 90))
    margins = "\nLEGAL 40213v6, page 1\nAcme supply terms, execution version\n"
    [span] = QuoteFinder(document).locate(document.text[start:page] + margins + document.text[page:end])
    assert span == (start + 1, end)


def test_a_table_keeps_its_rows_columns_and_heads():
    note = Paragraph("Subject to a review of the market rent by both sides", ParagraphStyle("cell"))
    rows = [
        ["Year", "Rent", "Parking", "Notes"],
        ["1", "$1,000", "", note],
        *([str(n), f"${n}00", "$5", ""] for n in range(2, 30)),
    ]
    SimpleDocTemplate(file := io.BytesIO(), pagesize=(595, 400)).build(
        [Paragraph("The rent is:"), Table(rows, 110, repeatRows=1)]
    )
    paragraphs = read_document("a.pdf", file.getvalue()).text.split("\n\n")
    assert paragraphs[1:3] == [
        "Year | Rent | Parking | Notes",
        "1 | $1,000 |  | Subject to a review of the market rent by both sides",
    ]
    assert [row for row in paragraphs[3:] if row[0].isdigit()] == [f"{n} | ${n}00 | $5" for n in range(2, 30)]


@pytest.mark.parametrize("is_ruled", [True, False])
def test_empty_and_shared_cells_keep_figures_under_their_heads(is_ruled):
    rows = [
        ["Service", "Setup fee", "Monthly fee"],
        ["Hosting", "", "$900"],
        ["", "$50", "$10"],
        ["Training", "$400", ""],
    ]
    style = [("GRID", (0, 0), (-1, -1), 0.5, "black"), ("SPAN", (0, 1), (0, 2))] * is_ruled
    style += [("ALIGN", (0, 0), (-1, 0), "CENTER"), ("VALIGN", (0, 0), (-1, -1), "MIDDLE")]
    rows[2][0] = "" if is_ruled else "Hosting"
    SimpleDocTemplate(file := io.BytesIO()).build([Table(rows, 110, 13, style=style)])
    found = [" ".join(row.split()).rstrip(" |") for row in read_document("a.pdf", file.getvalue()).text.split("\n\n")]
    assert found[1:] == ["Hosting | | $900", "Hosting | $50 | $10", "Training | $400"]


def test_drawn_boxes_show_whether_they_are_ticked_and_spaced_letters_stay_words():
    def draw(canvas):
        for y, words in ((700, "It renews each year."), (680, "It is exclusive.")):
            canvas.rect(72, y - 1, 10, 10)
            canvas.drawString(90, y, words, charSpace=1.5)
        canvas.line(73, 700, 81, 708)

    assert drawn(draw).text == "☒ It renews each year.\n\n☐ It is exclusive."


def test_boxes_inside_a_line_stay_beside_their_words():
    def draw(canvas):
        canvas.drawString(72, 700, "Paid by     Landlord     Tenant.")
        for words, is_checked in (("Paid by ", True), ("Paid by     Landlord ", False)):
            canvas.acroForm.checkbox(checked=is_checked, x=72 + canvas.stringWidth(words), y=699, size=10)

    assert drawn(draw).text == "Paid by ☒ Landlord ☐ Tenant."


def test_the_terms_of_a_repeated_form_are_no_running_heads():
    def page(number):
        def draw(canvas):
            canvas.drawString(72, 740, f"Monthly fee: ${number},000")
            canvas.drawString(72, 700, "Liability is capped at the fee.")
            canvas.drawString(72, 500, f"Ordered for site {number}.")

        return draw

    text = drawn(*map(page, (1, 2, 3))).text
    assert (text.count("Monthly fee"), text.count("is capped")) == (3, 3)


def test_a_heading_in_a_narrow_margin_stays_above_its_text():
    def page(number):
        def draw(canvas):
            canvas.drawString(30, 810, f"SCHEDULE {number}")
            canvas.drawString(30, 780, f"The fee is {'high' if number > 1 else 'low'}.")

        return draw

    assert drawn(page(1), page(2)).text == "SCHEDULE 1\n\nThe fee is low.\n\nSCHEDULE 2\n\nThe fee is high."


def test_a_logo_is_no_lost_page_but_a_pasted_clause_is(monkeypatch):
    def picture(lines, width):
        ImageDraw.Draw(image := Image.new("L", (800, 300), "white")).multiline_text((0, 0), lines, font_size=24)
        return lambda canvas: canvas.drawImage(ImageReader(image), 72, 300, width, width * 3 / 8)

    monkeypatch.setattr(ocr, "is_installed", lambda: False)
    clause = picture("\n".join([f"{BEFORE}not{AFTER} It pays nothing."] * 4), 400)
    document = drawn(sentence, lambda canvas: (sentence(canvas), clause(canvas)), picture("ACME", 200))
    assert document.problem.startswith("page 2 of it is scanned")


@pytest.mark.parametrize("seed", range(20))
def test_words_strewn_over_a_page_are_each_read_once(seed):
    rng, words = random.Random(seed), [f"word{number}x" for number in range(40)]

    def draw(canvas):
        for word, place in zip(words, rng.sample(range(200), 40), strict=True):
            canvas.saveState()
            canvas.translate(80 + 90 * (place % 5) + rng.uniform(0, 20), 120 + 15 * (place // 5) + rng.uniform(0, 3))
            canvas.setFont("Helvetica", rng.choice([7, 10, 12]))
            canvas.drawString(0, 0, rng.choice(["", "1. ", "(a) ", "The "]) + word + rng.choice(["", ".", ":"]))
            canvas.restoreState()

    assert sorted(re.findall(r"word\d+x", drawn(draw).text)) == sorted(words)
