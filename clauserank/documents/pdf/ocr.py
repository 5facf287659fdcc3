"""Reading the picture of a page, with the `ocr` extra. Its models lie in its package, so nothing is downloaded."""

import io
from functools import cache
from importlib.resources import files
from importlib.util import find_spec
from typing import Any, NamedTuple

import numpy as np

from clauserank.core.errors import ClauseRankError
from clauserank.core.workers import cores
from clauserank.documents.document import MAX_PAGES, check_limit
from clauserank.documents.pdf.pieces import Piece

NEEDS_OCR = "install clauserank with its `ocr` extra to read it"
_PIXELS_A_SIDE = 1800
_MODELS = {"Det": "PP-OCRv6_det_small", "Rec": "PP-OCRv6_rec_small", "Cls": "ch_ppocr_mobile_v2.0_cls_mobile"}
# The engine's own confidence in a page that stands upright is about 0.98, and upside down about 0.7.
_UPRIGHT, _LEGIBLE = 0.9, 0.8


class _Recognised(NamedTuple):
    pieces: list[Piece]
    turns: int
    confidence: float


def is_installed() -> bool:
    return find_spec("rapidocr") is not None


@cache
def _engine() -> Any:
    from rapidocr import RapidOCR

    options: dict[str, Any] = {"Global.log_level": "critical", "Global.use_cls": False, "Global.text_score": 0.0}
    options["EngineConfig.onnxruntime.intra_op_num_threads"] = cores()
    for part, name in _MODELS.items():
        options[f"{part}.model_path"] = str(files("rapidocr") / "models" / f"{name}.onnx")
    return RapidOCR(params=options)


def recognise_page(page: Any, turns: int) -> tuple[list[Piece], int]:
    """The lines of a PDFium page, and the quarter turns to the left that make it upright; these are tried first."""
    scale = _PIXELS_A_SIDE / max(page.get_size())
    picture = page.render(scale, draw_annots=False, may_draw_forms=False).to_numpy()
    best = _Recognised([], turns, 0)
    for more in (0, 2, 1, 3):
        attempt = _recognise(picture, (turns + more) % 4, scale)
        best = attempt if attempt.confidence > best.confidence else best
        if best.confidence > _UPRIGHT or not attempt.pieces:
            break
    return best.pieces if best.confidence > _LEGIBLE else [], best.turns


def _recognise(picture: np.ndarray, turns: int, scale: float) -> _Recognised:
    found = _engine()(np.ascontiguousarray(np.rot90(picture, turns)))
    if not getattr(found, "txts", None):
        return _Recognised([], turns, 0)
    corners, lengths = np.asarray(found.boxes, float) / scale, np.array([len(text) + 1 for text in found.txts])
    along, down = corners[:, 1] - corners[:, 0], corners[:, 3] - corners[:, 0]
    # The engine reads a line that runs down the page too, but then the lines come in the wrong order.
    is_level = (np.abs(along[:, 0]) > np.abs(down[:, 1])) | (lengths < 5)
    confidence = float(np.average(np.array(found.scores) * is_level, weights=lengths))
    slope = np.median(np.repeat(along[:, 1] / np.maximum(along[:, 0], 1), lengths))
    x, y = (corners - corners.mean(axis=(0, 1))).transpose(2, 0, 1)
    x, y = corners[..., 0] + slope * y, corners[..., 1] - slope * x
    # Its boxes are padded.
    middle, half = y.mean(axis=1), 0.42 * np.hypot(*down.T)
    boxes = np.column_stack([x.min(axis=1), middle - half, x.max(axis=1), middle + half]).tolist()
    lines = zip(found.txts, found.scores, boxes, strict=True)
    pieces = [Piece(" ".join(text.split()), *box) for text, score, box in lines if score > 0.5]
    return _Recognised(pieces, turns, confidence)


def image_as_pdf(data: bytes) -> bytes:
    if not is_installed():
        raise ClauseRankError(f"it is a picture; {NEEDS_OCR}")
    from PIL import Image

    try:
        with Image.open(io.BytesIO(data), formats=["TIFF", "PNG", "JPEG"]) as image:
            check_limit(getattr(image, "n_frames", 1), MAX_PAGES, "pages")
            image.save(pdf := io.BytesIO(), "PDF", save_all=True, resolution=max(72, max(image.size) / 11))
    except (OSError, ValueError, Image.DecompressionBombError) as error:
        raise ClauseRankError(f"it is not a readable picture ({error})") from error
    return pdf.getvalue()
