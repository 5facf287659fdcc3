"""Contracts as PDF, DOCX and HTML."""

import html
import io

import docx
from PIL import Image
from reportlab.lib.styles import getSampleStyleSheet
from reportlab.platypus import Image as Picture
from reportlab.platypus import PageBreak, Paragraph, SimpleDocTemplate


def as_pdf(text, scanned_pages=0, **options):
    """Small pages with a running foot, so that sentences cross from one to the next."""
    story = [Paragraph(html.escape(part), getSampleStyleSheet()["BodyText"]) for part in text.split("\n\n") if part]
    for _ in range(scanned_pages):
        Image.new("L", (50, 50)).save(image := io.BytesIO(), "PNG")
        story += [PageBreak()] * bool(story) + [Picture(image)]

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
