import io
import random
import zipfile

import pytest
from docx.shared import Inches
from PIL import Image

from clauserank.core.errors import ClauseRankError
from clauserank.documents.formats import read_document
from clauserank.documents.quotes import QuoteFinder
from tests.documents import as_docx, as_html, invented_contract

NAMESPACES = (
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
    'xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships"'
)


def word(body, merged=(), **parts):
    def links(targets):
        return (
            "<Relationships>"
            + "".join(f'<Relationship Id="{name}" Type="x/{kind}" Target="{name}"/>' for name, kind in targets)
            + "</Relationships>"
        )

    files = {
        f"word/{name}.xml": f"<w:{name} {NAMESPACES}>{xml}</w:{name}>"
        for name, xml in {"document": body, **parts}.items()
    }
    files["_rels/.rels"] = links([("word/document.xml", "officeDocument")])
    files["word/_rels/document.xml.rels"] = links(
        [*((f"{name}.xml", name) for name in parts), *((name, "aFChunk") for name, _ in merged)]
    )
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, data in [*files.items(), *((f"word/{name}", data) for name, data in merged)]:
            archive.writestr(name, data)
    return read_document("a.docx", file.getvalue())


def run(text, properties=""):
    return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>"


def paragraph(runs, properties=""):
    return f"<w:p><w:pPr>{properties}</w:pPr>{runs if '<' in runs else run(runs)}</w:p>"


def field(kind, inside=""):
    return f'<w:r><w:fldChar w:fldCharType="{kind}">{inside}</w:fldChar></w:r>'


STYLES = (
    '<w:style w:styleId="Cut"><w:rPr><w:strike/></w:rPr></w:style>'
    '<w:style w:styleId="Deleted"><w:basedOn w:val="Cut"/></w:style>'
    '<w:style w:styleId="Note"><w:rPr><w:vanish/></w:rPr></w:style>'
)


@pytest.mark.parametrize(
    ("middle", "shown"),
    [
        (run("not ", "<w:dstrike/>"), ""),
        (run("not ", '<w:rStyle w:val="Deleted"/>'), ""),
        (run("not ", '<w:color w:val="FFFFFF"/>'), ""),
        (run("³ ", '<w:rFonts w:ascii="Symbol"/>'), "≥ "),
        (run("not ", '<w:rStyle w:val="Deleted"/><w:strike w:val="0"/>'), "not "),
        (run("not ", '<w:color w:val="FFFFFF"/><w:highlight w:val="black"/>'), "not "),
        (f"<w:sdt><w:sdtPr/><w:sdtContent>{run('not ')}</w:sdtContent></w:sdt>", "not "),
        (
            field("begin")
            + field("begin")
            + field("separate")
            + run("1")
            + field("end")
            + field("separate")
            + run("not ")
            + field("end"),
            "not ",
        ),
        (field("begin", "<w:ffData><w:checkBox><w:checked/></w:checkBox></w:ffData>") + field("end"), "☒"),
    ],
)
def test_word_shows_only_the_live_words(middle, shown):
    body = paragraph(run("It is ") + middle + run("liable.")) + paragraph("Ask the client.", '<w:pStyle w:val="Note"/>')
    assert word(body, styles=STYLES).text == f"It is {shown}liable."


def level(number, form, shown, more=""):
    settings = f'<w:start w:val="1"/><w:numFmt w:val="{form}"/>{more}<w:lvlText w:val="{shown}"/>'
    return f'<w:lvl w:ilvl="{number}">{settings}</w:lvl>'


def test_automatic_numbers_are_those_that_word_shows():
    levels = level(0, "upperRoman", "ARTICLE %1") + level(1, "decimalZero", "%1.%2", '<w:pStyle w:val="H2"/><w:isLgl/>')
    numbering = f'<w:abstractNum w:abstractNumId="0">{levels}{level(2, "lowerLetter", "(%3)")}</w:abstractNum>'
    restart = '<w:lvlOverride w:ilvl="2"><w:startOverride w:val="26"/></w:lvlOverride>'
    numbering += "".join(
        f'<w:num w:numId="{key}"><w:abstractNumId w:val="0"/>{more}</w:num>' for key, more in ((1, ""), (2, restart))
    )
    styles = '<w:style w:styleId="H2"><w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr></w:style>'

    def numbered(depth, key=1):
        return f'<w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="{key}"/></w:numPr>'

    styled = '<w:pStyle w:val="H2"/>'
    body = [paragraph("x", own) for own in (numbered(0), styled, numbered(2), numbered(2, 2), numbered(2, 2))]
    body += [
        paragraph(f"<w:del>{run('x')}</w:del>", f"{styled}<w:rPr><w:del/></w:rPr>"),
        paragraph(run("x", "<w:strike/>"), styled),
    ]
    body += [paragraph("x", own) for own in (styled, numbered(2), styled + numbered(0, 0), numbered(0), styled)]
    text = word("".join(body), numbering=numbering, styles=styles).text
    assert text.replace("x", "").split() == [
        "ARTICLE",
        "I",
        "1.01",
        "(a)",
        "(z)",
        "(aa)",
        "1.03",
        "(a)",
        "ARTICLE",
        "II",
        "2.01",
    ]


def test_symbols_fractions_and_equations_keep_their_meaning():
    parts = "".join(
        f"<m:{name}><m:r><m:t>{text}</m:t></m:r></m:{name}>" for name, text in (("num", "A+B"), ("den", "365"))
    )
    equation = (
        f'<m:oMath xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math"><m:f>{parts}</m:f></m:oMath>'
    )
    runs = run("Rate ") + '<w:r><w:sym w:font="Symbol" w:char="F0A3"/></w:r>' + run(" 1")
    runs += run("1/2", '<w:vertAlign w:val="superscript"/>') + run("% of ") + equation
    assert word(paragraph(runs)).text == "Rate ≤ 1 1/2% of (A+B)/(365)"


def test_a_cell_over_several_rows_is_in_each_and_a_side_heading_heads_its_clause():
    def cell(text, properties=""):
        return f"<w:tc><w:tcPr>{properties}</w:tcPr>{paragraph(text)}</w:tc>"

    rows = [cell("Unit A", '<w:vMerge w:val="restart"/>') + cell("$5"), cell("", "<w:vMerge/>") + cell("$6")]
    in_word = word("<w:tbl>" + "".join(f"<w:tr>{row}</w:tr>" for row in rows) + "</w:tbl>").text
    assert in_word == page("<table><tr><td rowspan=2>Unit A<td>$5<tr><td>$6</table>") == "Unit A | $5\n\nUnit A | $6"
    clause = "4.1 Either party may end this agreement on ninety days of notice."
    assert page(f"<table><tr><td>4. Term<td>{clause}</table>") == f"4. Term\n\n{clause}"


def test_a_pasted_page_is_a_problem_and_a_logo_is_not():
    Image.new("L", (85, 110)).save(picture := io.BytesIO(), "PNG")
    for inches in (1, 6):
        data = as_docx("Exhibit A", lambda document, inches=inches: document.add_picture(picture, Inches(inches)))
        markup = f"<p>Exhibit A<img width={96 * inches} height={124 * inches}>".encode()
        problems = read_document("a.docx", data).problem, read_document("a.html", markup).problem
        assert ["size of a page" in problem for problem in problems] == [inches > 1] * 2


def test_a_page_that_nests_too_deep_is_refused():
    with pytest.raises(ClauseRankError, match="limit of 5,000 blocks"):
        page("<div>" * 5001 + "Fees")


def test_notes_and_merged_parts_are_read_in_their_place():
    noted = paragraph(run("Pay $500") + '<w:r><w:footnoteReference w:id="7"/></w:r>' + run(" now."))
    merged = [("a.docx", as_docx("Merged in.")), ("b.rtf", r"{\rtf1 Lost.}")]
    body = noted + '<w:altChunk r:id="a.docx"/><w:altChunk r:id="b.rtf"/>' + paragraph("The end.")
    document = word(body, merged, footnotes=f'<w:footnote w:id="7">{paragraph("Net of tax.")}</w:footnote>')
    assert document.text == "Pay $500¹ now.\n\n¹ Net of tax.\n\nMerged in.\n\nThe end."
    assert "word/b.rtf cannot be read" in document.problem


def test_a_page_pasted_into_a_merged_part_is_reported():
    merged = [("a.html", '<p>See below.</p><img src="page.png" width="800" height="1100">')]
    assert "a picture the size of a page" in word('<w:altChunk r:id="a.html"/>', merged).problem


def page(markup, name="a.html"):
    return read_document(name, markup.encode()).text


SHEET = "<style><!-- .cut, #old {text-decoration: line-through} p > .note {display: none} .note.on {display: inline}"
SHEET += " ::bad {display: none} @media print {.screen {display: none}} --></style>"


@pytest.mark.parametrize(
    ("middle", "shown"),
    [
        ("<span class=cut><b style='text-decoration: none'>not </b></span>", ""),
        ("<span id=old>not </span>", ""),
        ("<span class=note>not </span>", ""),
        ("<span hidden>not </span>", ""),
        ("<span style='VISIBILITY:hidden'>not </span>", ""),
        ("<span style='font-size:0pt'>not </span>", ""),
        ("<font color=white>not </font>", ""),
        ("<span style='mso-hide:all'>not </span>", ""),
        ("<span class='note on'>not </span>", "not "),
        ("<span class=screen>not </span>", "not "),
        ("<span style='color:#fff; background:navy'>not </span>", "not "),
        ("<select><option>now<option selected>not</select> ", "not "),
        ("<input value=not> ", "not "),
    ],
)
def test_a_page_shows_only_the_live_words(middle, shown):
    assert page(f"{SHEET}<p>It is {middle}liable for it.") == f"It is {shown}liable for it."


def test_lists_are_numbered_and_tables_are_rows_unless_they_only_lay_text_out():
    markup = (
        "<ol start=3><li><p>Do not:<ol type=a><li>copy;<li>(b) sell.</ol></ol><table><tr><td>4.1<td>Pay these:</table>"
    )
    markup += "<table><tr><td>Year<td><td colspan=2>Fee<tr><td>2031<td>&nbsp;<td>$<td>500</table>"
    assert page(markup).split("\n\n") == [
        "3. Do not:",
        "a. copy;",
        "(b) sell.",
        "4.1 Pay these:",
        "Year | Fee",
        "2031 | $500",
    ]


@pytest.mark.parametrize("encoding", ["windows-1252", "utf-8", "utf-16"])
def test_a_page_that_word_saved_reads_like_a_clean_one(encoding):
    saved = """<html xmlns:o="urn:schemas-microsoft-com:office:office"><head>
<meta http-equiv=Content-Type content="text/html; charset=iso-8859-1">
<!--[if gte mso 9]><xml>Lee</xml><![endif]--></head>
<p class=MsoListParagraph><![if !supportLists]><span>1.1<span style='font:7.0pt "Times"'>&nbsp;&nbsp;
</span></span><![endif]>The café’s\r\nfee is <span class=msoDel><del>“€6”</del></span>“€5”.<o:p></o:p></p>
<p><o:p>&nbsp;</o:p></p>
<div style='mso-element:comment-list'><p>Too low?</p></div>"""
    assert read_document("a.htm", saved.encode(encoding)).text.split() == ["1.1", "The", "café’s", "fee", "is", "“€5”."]


def test_filings_are_read_whole():
    plain = "<pre>Fees:\n<TABLE>\n<S>   <C>\nSetup     $5\n</TABLE>\nThey are due at once.</pre>"
    assert page(plain).split() == ["Fees:", "Setup", "$5", "They", "are", "due", "at", "once."]
    assert page("<img src=a.jpg><font style='color:white'>The fee is due.</font>") == "The fee is due."
    parts = {
        "EX-10.1": "<html><p>The lease.</html>",
        "GRAPHIC": "begin 644 a.jpg",
        "EX-10.2": "The\nguaranty.",
        "EX-10.3": "<PDF>\nbegin 644 b.pdf",
    }
    filing = "".join(
        f"<DOCUMENT>\n<TYPE>{kind}\n<FILENAME>b.pdf\n<TEXT>\n{text}\n</TEXT>\n</DOCUMENT>\n"
        for kind, text in parts.items()
    )
    document = read_document("a.txt", filing.encode())
    assert (document.text.split(), "b.pdf cannot" in document.problem) == (["The", "lease.", "The", "guaranty."], True)
    assert page("Tags such as <p> are allowed in posts.", "a.txt") == "Tags such as <p> are allowed in posts."


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(("name", "convert"), [("a.docx", as_docx), ("a.html", as_html)])
def test_no_body_text_is_lost(seed, name, convert):
    text, _ = invented_contract(random.Random(seed))
    assert read_document(name, convert(text)).text == text


@pytest.mark.parametrize(
    "quote",
    [
        "5.2\tBuyer shall not:\n(a)\tcopy the software;\n(b)\tsell it.",
        "11 Buyer shall not:\n12 (a) copy the software;\n13 (b) sell it.",
        "Buyer shall not:\ncopy the software;\nsell it.",
        "1.1\tBuyer shall not:\n1.\tcopy the software;\n2.\tsell it.",
        "Buyer shall not:\n(a) copy the\n7\nsoftware;\n(b) sell it.",
    ],
)
def test_a_quote_is_found_with_its_numbers_or_without(quote):
    document = read_document(
        "a.txt", b"5.2 Buyer shall not:\n\n(a) copy the\n\n- 7 -\n<PAGE>\nsoftware;\n\n(b) sell it."
    )
    assert QuoteFinder(document).locate(quote) == [(0 if quote[0] == "5" else 4, len(document.text))]
