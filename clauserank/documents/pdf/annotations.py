"""What was added to a page: values in form fields, typed text, and strokes through words."""

import ctypes
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium

from clauserank.documents.pdf.drawings import Box

_UNSEEN = pdfium.FPDF_ANNOT_FLAG_HIDDEN | pdfium.FPDF_ANNOT_FLAG_NOVIEW
_BOXES = (pdfium.FPDF_FORMFIELD_CHECKBOX, pdfium.FPDF_FORMFIELD_RADIOBUTTON)
_CHOICES = (pdfium.FPDF_FORMFIELD_COMBOBOX, pdfium.FPDF_FORMFIELD_LISTBOX)
# A line drawn by hand through one line of text is no taller than this.
_WOBBLE = 9


class Annotations(NamedTuple):
    texts: list[tuple[str, Box]]
    lines: list[Box]


def find_annotations(page: pypdfium2.PdfPage, form: Any) -> Annotations:
    """Comments in notes and pop-ups are not the contract's words."""
    found = Annotations([], [])
    for index in range(pdfium.FPDFPage_GetAnnotCount(page.raw)):
        annotation = pdfium.FPDFPage_GetAnnot(page.raw, index)
        if not pdfium.FPDFAnnot_GetFlags(annotation) & _UNSEEN:
            kind, box, text = pdfium.FPDFAnnot_GetSubtype(annotation), _box(annotation), ""
            if kind == pdfium.FPDF_ANNOT_FREETEXT:
                text = _string(partial(pdfium.FPDFAnnot_GetStringValue, annotation, b"Contents"))
            elif kind == pdfium.FPDF_ANNOT_WIDGET:
                text = _field_value(annotation, form)
            elif kind == pdfium.FPDF_ANNOT_STRIKEOUT:
                found.lines.extend(map(_midline, list(_quadrilaterals(annotation)) or [box]))
            elif kind in (pdfium.FPDF_ANNOT_LINE, pdfium.FPDF_ANNOT_INK) and min(_sides(box)) < _WOBBLE:
                found.lines.append(_midline(box))
            found.texts.extend([(" ".join(text.split()), box)] if text.strip() else [])
        pdfium.FPDFPage_CloseAnnot(annotation)
    return found


def _field_value(widget: Any, form: Any) -> str:
    kind = pdfium.FPDFAnnot_GetFormFieldType(form, widget)
    if kind in _BOXES:
        return "☒" if pdfium.FPDFAnnot_IsChecked(form, widget) else "☐"
    if kind in _CHOICES:
        options = range(pdfium.FPDFAnnot_GetOptionCount(form, widget))
        if chosen := [option for option in options if pdfium.FPDFAnnot_IsOptionSelected(form, widget, option)]:
            return ", ".join(_string(partial(pdfium.FPDFAnnot_GetOptionLabel, form, widget, at)) for at in chosen)
    if kind in (*_CHOICES, pdfium.FPDF_FORMFIELD_TEXTFIELD):
        return _string(partial(pdfium.FPDFAnnot_GetFormFieldValue, form, widget))
    # A field that was cut off from its form, as happens when files are merged, still shows its value.
    value = _string(partial(pdfium.FPDFAnnot_GetStringValue, widget, b"V")) if kind < 0 else ""
    is_button = _string(partial(pdfium.FPDFAnnot_GetStringValue, widget, b"FT")) == "Btn"
    return ("☐" if value in ("", "Off") else "☒") if is_button and kind < 0 else value


def _string(read: Callable[[Any, int], int]) -> str:
    buffer = ctypes.create_string_buffer(size := read(None, 0))
    read(ctypes.cast(buffer, ctypes.POINTER(pdfium.FPDF_WCHAR)), size)
    return buffer.raw[:-2].decode("utf-16-le", errors="replace")


def _box(annotation: Any) -> Box:
    pdfium.FPDFAnnot_GetRect(annotation, box := pdfium.FS_RECTF())
    return min(box.left, box.right), min(box.bottom, box.top), max(box.left, box.right), max(box.bottom, box.top)


def _quadrilaterals(annotation: Any) -> Iterator[Box]:
    for index in range(pdfium.FPDFAnnot_CountAttachmentPoints(annotation)):
        pdfium.FPDFAnnot_GetAttachmentPoints(annotation, index, quad := pdfium.FS_QUADPOINTSF())
        xs, ys = (quad.x1, quad.x2, quad.x3, quad.x4), (quad.y1, quad.y2, quad.y3, quad.y4)
        yield min(xs), min(ys), max(xs), max(ys)


def _sides(box: Box) -> tuple[float, float]:
    return box[2] - box[0], box[3] - box[1]


def _midline(box: Box) -> Box:
    (left, bottom, right, top), (width, height) = box, _sides(box)
    if height > 2 * width + 12:
        return left + width / 2, bottom, left + width / 2, top
    return left, bottom + height / 2, right, bottom + height / 2
