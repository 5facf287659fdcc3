"""Contracts as PDF, DOCX and HTML, and the command that reads them."""

import html
import io

import docx
from PIL import Image, ImageDraw
from reportlab.lib.styles import getSampleStyleSheet
from reportlab.platypus import Image as Picture
from reportlab.platypus import PageBreak, Paragraph, SimpleDocTemplate
from typer.testing import CliRunner

from clauserank.cli import app

WORDS = "goods notice price order delivery written invoice claim party costs month site records consent".split()  # noqa: SIM905


def command(*arguments):
    return CliRunner().invoke(app, [str(argument) for argument in arguments])


def invented_contract(rng):
    """Its text, and each of its clauses with its section."""

    def words(count):
        return (
            " ".join(f"{rng.choice(WORDS)} {rng.choice(['of', 'the', 'and', 'for', 'Acme'])}" for _ in range(count))
            + " fees"
        )

    paragraphs, clauses = [], []
    for number in range(1, rng.randint(6, 9)):
        paragraphs.append(f"{number}. {rng.choice(WORDS).title()} and {rng.choice(WORDS).title()}")
        for section in (f"{number}.{part}" for part in range(1, rng.randint(2, 5))):
            sentences = [f"The Buyer shall pay {words(rng.randint(4, 25))}." for _ in range(rng.randint(1, 3))]
            items = "abc"[: rng.choice([0, 0, 2, 3])]
            sentences[0] = f"{section} {sentences[0]}"
            sentences[-1] = sentences[-1][:-1] + (":" if items else ".")
            listed = [
                (f"{section}({item})", f"({item}) {words(rng.randint(2, 12))}{'.' if item == items[-1] else ';'}")
                for item in items
            ]
            paragraphs += [" ".join(sentences), *(text for _, text in listed)]
            clauses += [*((section, sentence) for sentence in sentences), *listed]
    return "\n\n".join(paragraphs), clauses


def as_pdf(text, scanned_pages=0, **options):
    """Small pages with a running foot, so that sentences cross from one to the next."""
    story = [Paragraph(html.escape(part), getSampleStyleSheet()["BodyText"]) for part in text.split("\n\n") if part]
    for _ in range(scanned_pages):
        ImageDraw.Draw(scan := Image.new("L", (520, 280), "white")).text((0, 0), "Fees are due.\n" * 9, font_size=24)
        scan.save(image := io.BytesIO(), "PNG")
        story += [PageBreak()] * bool(story) + [Picture(image, 260, 140)]

    def foot(canvas, document):
        canvas.drawString(72, 30, f"Confidential, page {document.page}")

    template = SimpleDocTemplate(file := io.BytesIO(), pagesize=(420, 300), **options)
    template.build(story, onFirstPage=foot, onLaterPages=foot)
    return file.getvalue()


def as_docx(text, edit=lambda document: None):
    document = docx.Document()
    for part in text.split("\n\n"):
        document.add_paragraph(part)
    edit(document)
    document.save(file := io.BytesIO())
    return file.getvalue()


def as_html(text):
    paragraphs = "".join(f"<p>{html.escape(part)}</p>" for part in text.split("\n\n"))
    return f"<html><head><style>p {{margin: 0}}</style></head><body>{paragraphs}<script>x()</script>".encode()
