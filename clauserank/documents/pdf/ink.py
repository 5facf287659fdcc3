"""A page as it looks. Text that leaves no ink is hidden, and ink that no text explains may be a scan."""

import numpy as np
import pypdfium2

_MAX_PIXELS_A_SIDE = 1200
# Of 255 greys.
_EDGE, _DARK = 8, 70
# The share of a page's height, at its head and at its foot, in which letterheads and stamps stand.
MARGIN = 0.11


class Ink:
    """`turns` is how the page must be turned to stand upright; boxes are given on the upright page."""

    def __init__(self, page: pypdfium2.PdfPage, turns: int) -> None:
        self._scale = min(1.0, _MAX_PIXELS_A_SIDE / max(page.get_size()))
        picture = page.render(self._scale, grayscale=True, draw_annots=False, may_draw_forms=False).to_numpy()
        self._grey = np.rot90(picture.reshape(picture.shape[:2]), turns).copy()

    def shows(self, boxes: np.ndarray) -> np.ndarray:
        """Whether a line through each box meets any shape. Its rim does not count: neighbours reach into it."""
        rim = np.minimum((boxes[:, 2:] - boxes[:, :2]) * [0.1, 0.4], [1.5, 50])
        left, top, right, bottom = self._pixels(boxes + np.hstack([rim, -rim])).T
        rows, lines = np.unique(np.minimum([top, bottom], len(self._grey) - 1), return_inverse=True)
        edges = np.abs(np.diff(self._grey[rows].astype(np.int16), axis=1)) > _EDGE
        sums = np.pad(edges, ((0, 0), (1, 1))).cumsum(axis=1, dtype=np.int16)
        return np.logical_or(*(sums[lines, right] > sums[lines, left]))

    def is_marked(self, box: list[float]) -> bool:
        """Whether there is any ink in the middle of a box."""
        rim = 0.3 * (box[2] - box[0])
        [(left, top, right, bottom)] = self._pixels(np.array([box]) + np.array([rim, rim, -rim, -rim]))
        return bool(self._grey[top:bottom, left:right].min(initial=255) < 255 - _DARK)

    def count_glyphs(self, explained: np.ndarray) -> int:
        """How many shapes the size of a letter or a word lie between the margins, outside these boxes."""
        dark = self._grey < max(0, int(np.median(self._grey[::16, ::16])) - _DARK)
        for left, top, right, bottom in self._pixels(explained + np.array([-2, -1, 2, 1])).tolist():
            dark[top:bottom, left:right] = False
        margin = int(MARGIN * len(dark))
        if (dark := dark[margin : len(dark) - margin]).sum() < 500:
            return 0
        from scipy import ndimage

        shapes = ndimage.find_objects(ndimage.label(dark, np.ones((3, 3)))[0])
        sizes = np.array([[side.stop - side.start for side in shape] for shape in shapes]) / self._scale
        return int(((sizes.min(axis=1) >= 3) & (sizes.min(axis=1) <= 16) & (sizes.max(axis=1) <= 80)).sum())

    def _pixels(self, boxes: np.ndarray) -> np.ndarray:
        height, width = self._grey.shape
        scaled = np.hstack([np.floor(boxes[:, :2] * self._scale), np.ceil(boxes[:, 2:] * self._scale)])
        return np.clip(scaled, 0, [width, height] * 2).astype(int)
