"""Find the lines of text on a page, or in a part of it."""

import cv2
import numpy as np

from labelcheck.domain.tolerances import TOLERANCES as T
from labelcheck.intake.artwork.fragment import Pixels
from labelcheck.intake.artwork.recognition import Corners, find_lines
from labelcheck.intake.artwork.rows import whole_rows
from labelcheck.intake.artwork.shapes import Bounds, Shapes, sizes

_TILE, _OVERLAP = 1600, 240
# Lines are found at a lower resolution than they are read at.
_FINDING_SIDE, _LEAST_SCALE, _GREATEST_SCALE = 1400, 0.5, 2.0
_MARGIN = 24


def find_text(page: Pixels, shapes: Shapes | None = None) -> list[Corners]:
    """Blank ground is passed over, which on a live-text proof is most of the page."""
    shapes = shapes or Shapes(page)
    scale = min(_GREATEST_SCALE, max(_LEAST_SCALE, _FINDING_SIDE / max(page.shape)))
    areas = shapes.busy_areas(int(_MARGIN / scale))
    lines = [line for area in areas for line in _in_area(page, area, scale)]
    stray = shapes.outside(lines)
    return whole_rows(lines, stray[sizes(stray).max(axis=1) >= T.smallest_letter])


def look_closer(page: Pixels, area: Bounds, scale: float) -> list[Corners]:
    """The detector does best on strong lines that run across, so the area is made so."""
    x0, y0, x1, y1 = np.maximum(area, 0).astype(int)
    crop = np.asarray(cv2.normalize(page[y0:y1, x0:x1], np.empty(0), 0, 255, cv2.NORM_MINMAX), np.uint8)
    height, width = crop.shape[:2]
    if height <= width:
        found = _at_scale(crop, scale)
    else:
        turned = _at_scale(np.ascontiguousarray(np.rot90(crop)), scale)
        found = [np.roll(np.column_stack([width - line[:, 1], line[:, 0]]), 1, axis=0) for line in turned]
    return [line + np.array([x0, y0], np.float32) for line in found]


def _in_area(page: Pixels, area: Bounds, scale: float) -> list[Corners]:
    x0, y0, x1, y1 = area.astype(int)
    return [line + area[:2] for line in _at_scale(page[y0:y1, x0:x1], scale)]


def _at_scale(page: Pixels, scale: float) -> list[Corners]:
    size = (max(1, round(page.shape[1] * scale)), max(1, round(page.shape[0] * scale)))
    small = cv2.resize(page, size, interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC)
    found = []
    for top in range(0, max(1, small.shape[0] - _OVERLAP), _TILE - _OVERLAP):
        for left in range(0, max(1, small.shape[1] - _OVERLAP), _TILE - _OVERLAP):
            tile = np.asarray(small[top : top + _TILE, left : left + _TILE], dtype=np.uint8)
            if (tile != tile[0, 0]).any():
                found += [(corners + np.array([left, top], np.float32)) / scale for corners in find_lines(tile)]
    return found
