"""A contract's text as a DOCX file, a PDF file and a scan. None of this uses clauserank's own idea of the text."""

import html
import io
import re
from pathlib import Path

import docx
import numpy as np
import pypdfium2
import reportlab
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from PIL import Image
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase import pdfmetrics, ttfonts
from reportlab.platypus import Paragraph, SimpleDocTemplate

_PAGE_MARK = re.compile(r"^[ \xa0]*(?:</?[A-Z]+>.*|-? ?\d{1,3} ?-?|Page \d+ of \d+|[-=_ ]{3,})[ \xa0]*$", re.MULTILINE)
# Each level's form, how Word is told to show it, and how it stands in the text.
_LEVELS = [
    ("decimal", "%1.", re.compile(r"(\d{1,2})\.\s+")),
    ("decimal", "%1.%2", re.compile(r"(\d{1,2})\.([1-9]\d?)\s+")),
    ("lowerLetter", "(%3)", re.compile(r"\(([a-hj-u])\)\s+")),
    ("lowerRoman", "(%4)", re.compile(r"\((i|ii|iii|iv|v|vi|vii|viii|ix|x)\)\s+")),
]
_ROMAN = ["i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x"]
pdfmetrics.registerFont(ttfonts.TTFont("Vera", Path(reportlab.__file__).with_name("fonts") / "Vera.ttf"))


def paragraphs(text: str) -> list[str]:
    """Without the marks of the filing's own pages. A paragraph that such a page had cut is joined."""
    joined: list[str] = []
    for block in re.split(r"\n\s*\n", _PAGE_MARK.sub("", re.sub(r"[\x00-\x08\x0b-\x1f]", "", text))):
        block = " ".join(block.split())
        if joined and block[:1].islower() and block[1:2] not in ".)" and joined[-1][-1] not in ".:;":
            joined[-1] += f" {block}"
        elif block:
            joined.append(block)
    return joined


def as_docx(text: str) -> bytes:
    """Every number that Word's counting would give is made an automatic one."""
    document, counts = docx.Document(), [0] * len(_LEVELS)
    levels = "".join(
        f'<w:lvl w:ilvl="{level}"><w:start w:val="1"/><w:numFmt w:val="{form}"/><w:lvlText w:val="{shown}"/>'
        f'<w:pPr><w:ind w:left="{720 * max(1, level)}" w:hanging="720"/></w:pPr></w:lvl>'
        for level, (form, shown, _) in enumerate(_LEVELS)
    )
    numbering = document.part.numbering_part.element
    numbering.insert(0, parse_xml(f'<w:abstractNum {nsdecls("w")} w:abstractNumId="90">{levels}</w:abstractNum>'))
    numbering.append(parse_xml(f'<w:num {nsdecls("w")} w:numId="90"><w:abstractNumId w:val="90"/></w:num>'))
    document.sections[0].header.paragraphs[0].text = "Execution Version\t\tConfidential"
    document.sections[0].footer.paragraphs[0].text = "LEGAL 40213v6\tPage "
    document.sections[0].footer.paragraphs[0]._p.append(parse_xml(f'<w:fldSimple {nsdecls("w")} w:instr="PAGE"/>'))
    for words in paragraphs(text):
        paragraph = document.add_paragraph()
        for level, (_, _, pattern) in enumerate(_LEVELS):
            count = counts[level] + 1
            expected = [
                (str(count),),
                (str(counts[0]), str(count)),
                (chr(96 + count),),
                tuple(_ROMAN[count - 1 : count]),
            ]
            if (match := pattern.match(words)) and match.groups() == expected[level] and all(counts[:level]):
                counts[level:], words = [count] + [0] * (len(counts) - level - 1), words[match.end() :]
                numbered = f'<w:numPr {nsdecls("w")}><w:ilvl w:val="{level}"/><w:numId w:val="90"/></w:numPr>'
                paragraph._p.get_or_add_pPr().append(parse_xml(numbered))
                break
        paragraph.add_run(words)
    document.save(file := io.BytesIO())
    return file.getvalue()


def as_pdf(text: str) -> bytes:
    """Justified, with a running head and foot."""
    style = ParagraphStyle("body", fontName="Vera", fontSize=10, leading=13, spaceAfter=8, alignment=4)

    def margins(canvas, document):
        canvas.setFont("Vera", 8)
        canvas.drawString(72, 800, "Execution Version")
        canvas.drawRightString(523, 800, "Confidential")
        canvas.drawString(72, 36, f"LEGAL 40213v6    Page {document.page}")

    story = [Paragraph(html.escape(words), style) for words in paragraphs(text)]
    SimpleDocTemplate(file := io.BytesIO()).build(story, onFirstPage=margins, onLaterPages=margins)
    return file.getvalue()


def as_scan(pdf: bytes) -> bytes:
    """Grey JPEG pictures at 150 dots an inch, speckled, and up to a degree askew."""
    rng, pictures = np.random.default_rng(0), []
    for page in pypdfium2.PdfDocument(pdf):
        picture = page.render(150 / 72, grayscale=True).to_pil().convert("L")
        grey = np.array(picture.rotate(rng.uniform(-1, 1), Image.Resampling.BICUBIC, fillcolor=255))
        pictures.append(Image.fromarray(np.clip(0.85 * grey + rng.normal(20, 8, grey.shape), 0, 255).astype(np.uint8)))
    pictures[0].save(file := io.BytesIO(), "PDF", save_all=True, append_images=pictures[1:], resolution=150, quality=60)
    return file.getvalue()
