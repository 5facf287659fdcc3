"""What a page draws besides text: thin lines, which may strike words out, pictures, and boxes to tick."""

import ctypes
from collections.abc import Iterator
from typing import Any, NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium

# Left, bottom, right and top, in the page's own space.
Box = tuple[float, float, float, float]
THIN = 2.5
# A longer path is a picture, and not a set of lines.
_MAX_SEGMENTS = 400
_MAX_FORM_DEPTH = 8


class Drawings(NamedTuple):
    lines: list[Box]
    images: list[Box]
    # The size of a box to tick.
    squares: list[Box]


def find_drawings(page: pypdfium2.PdfPage) -> Drawings:
    drawings = Drawings([], [], [])
    objects = (pdfium.FPDFPage_GetObject(page.raw, index) for index in range(pdfium.FPDFPage_CountObjects(page.raw)))
    _collect(objects, pypdfium2.PdfMatrix(), drawings, 0)
    return drawings


def is_thin(box: Box) -> bool:
    sides = box[2] - box[0], box[3] - box[1]
    return min(sides) < THIN < max(sides)


def _collect(objects: Iterator[Any], outer: pypdfium2.PdfMatrix, drawings: Drawings, depth: int) -> None:
    for item in objects:
        if (kind := pdfium.FPDFPageObj_GetType(item)) == pdfium.FPDF_PAGEOBJ_TEXT:
            continue
        pdfium.FPDFPageObj_GetMatrix(item, own := pdfium.FS_MATRIX())
        matrix = pypdfium2.PdfMatrix.from_raw(own).multiply(outer)
        if kind == pdfium.FPDF_PAGEOBJ_IMAGE:
            box = matrix.on_rect(0, 0, 1, 1)
            (drawings.lines if is_thin(box) else drawings.images).append(box)
        elif kind == pdfium.FPDF_PAGEOBJ_PATH and _is_painted(item):
            drawings.lines.extend(filter(is_thin, (matrix.on_rect(*box) for box in _subpaths(item))))
            drawings.squares.extend(filter(_is_small_square, [outer.on_rect(*_bounds(item))]))
        elif kind == pdfium.FPDF_PAGEOBJ_FORM and depth < _MAX_FORM_DEPTH:
            inner = (
                pdfium.FPDFFormObj_GetObject(item, index) for index in range(pdfium.FPDFFormObj_CountObjects(item))
            )
            _collect(inner, matrix, drawings, depth + 1)


def _bounds(item: Any) -> Box:
    pdfium.FPDFPageObj_GetBounds(item, *(sides := [ctypes.c_float() for _ in range(4)]))
    return sides[0].value, sides[1].value, sides[2].value, sides[3].value


def _is_small_square(box: Box) -> bool:
    width, height = box[2] - box[0], box[3] - box[1]
    return 7 < width < 17 and abs(width - height) < 0.08 * width


def _is_painted(path: Any) -> bool:
    fill, stroke, colour = ctypes.c_int(), ctypes.c_int(), [ctypes.c_uint() for _ in range(4)]
    pdfium.FPDFPath_GetDrawMode(path, fill, stroke)
    (pdfium.FPDFPageObj_GetStrokeColor if stroke.value else pdfium.FPDFPageObj_GetFillColor)(path, *colour)
    *light, opacity = (part.value for part in colour)
    return bool(fill.value or stroke.value) and opacity > 0 and min(light) < 240


def _subpaths(path: Any) -> Iterator[Box]:
    subpaths: list[list[tuple[float, float]]] = []
    x, y, count = ctypes.c_float(), ctypes.c_float(), pdfium.FPDFPath_CountSegments(path)
    for index in range(count if count <= _MAX_SEGMENTS else 0):
        segment = pdfium.FPDFPath_GetPathSegment(path, index)
        kind = pdfium.FPDFPathSegment_GetType(segment)
        if kind == pdfium.FPDF_SEGMENT_BEZIERTO:
            return
        if kind == pdfium.FPDF_SEGMENT_MOVETO or not subpaths:
            subpaths.append([])
        pdfium.FPDFPathSegment_GetPoint(segment, x, y)
        subpaths[-1].append((x.value, y.value))
    for points in subpaths:
        xs, ys = zip(*points, strict=True)
        yield min(xs), min(ys), max(xs), max(ys)
