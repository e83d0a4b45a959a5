"""Find the lines of text on a page, or in a part of it."""

import cv2
import numpy as np

from labelcheck.domain.tolerances import TOLERANCES as T
from labelcheck.intake.artwork.fragment import Pixels
from labelcheck.intake.artwork.recognition import Corners, find_lines
from labelcheck.intake.artwork.rows import whole_rows
from labelcheck.intake.artwork.shapes import Bounds, Shapes, bounds, merged, sizes, within

_TILE, _OVERLAP = 1600, 240
# Lines are found at a lower resolution than they are read at.
_FINDING_SIDE, _LEAST_SCALE, _GREATEST_SCALE = 1400, 0.5, 2.0
_MARGIN, _ONWARD = 24, 30


def find_text(page: Pixels, shapes: Shapes | None = None) -> list[Corners]:
    """Blank ground is passed over, which on a live-text proof is most of the page."""
    shapes = shapes or Shapes(page.copy())
    scale = min(_GREATEST_SCALE, max(_LEAST_SCALE, _FINDING_SIDE / max(page.shape)))
    areas = shapes.busy_areas(int(_MARGIN / scale))
    lines = _with_sideways_lines(
        page, [line for area in areas for line in _in_area(page, area, scale)], scale
    )
    return whole_rows(lines)


def _with_sideways_lines(page: Pixels, lines: list[Corners], scale: float) -> list[Corners]:
    """Lines that run up or down are found in pieces, so their part of the page is turned and looked at again."""
    boxes = np.array([bounds(line) for line in lines]).reshape(-1, 4)
    width, height = sizes(boxes).T
    is_sideways = height > T.oblong * width
    # A line may go on far beyond the piece that was found, and its neighbours may not have been found at all.
    reach = np.column_stack([-3 * width, -_ONWARD * width, 3 * width, _ONWARD * width]).clip(
        -_TILE / scale, _TILE / scale
    )
    for area in merged((boxes + reach)[is_sideways], page.shape[1], page.shape[0]):
        found = look_closer(page, area, scale, turned=True)
        found = [line for line in found if np.ptp(line[:, 1]) > T.oblong * np.ptp(line[:, 0])]
        lines = [
            old
            for old in lines
            if not any(within(bounds(old), bounds(new)) for new in found if not _is_a_column(new, lines))
        ] + found
    return [line for line in lines if not _is_a_column(line, lines)]


def _is_a_column(line: Corners, lines: list[Corners]) -> bool:
    """Figures that stand one above another in a table are no line. Each is a part of a line that runs across."""
    box = bounds(line)
    width, height = sizes(box)
    if height < T.oblong * width:
        return False
    others = np.array([bounds(other) for other in lines])
    shared = np.minimum(others[:, 2:], box[2:]) - np.maximum(others[:, :2], box[:2])
    crosses = (
        (sizes(others)[:, 0] > T.oblong * sizes(others)[:, 1])
        & (shared[:, 0] > width / 2)
        & (shared[:, 1] > sizes(others)[:, 1] / 2)
    )
    return bool(crosses.sum() > 1 and shared[crosses, 1].sum() > height / 2)


def look_closer(page: Pixels, area: Bounds, scale: float, turned: bool = False) -> list[Corners]:
    """The detector does best on strong lines that run across, so the area's contrast is raised, and it may be turned."""
    x0, y0, x1, y1 = np.maximum(area, 0).astype(int)
    crop = np.asarray(
        cv2.normalize(_scaled(page[y0:y1, x0:x1], scale), np.empty(0), 0, 255, cv2.NORM_MINMAX), np.uint8
    )
    width = crop.shape[1]
    if not turned:
        found = _in_tiles(crop)
    else:
        sideways = _in_tiles(np.ascontiguousarray(np.rot90(crop)))
        found = [np.roll(np.column_stack([width - line[:, 1], line[:, 0]]), 1, axis=0) for line in sideways]
    return [line / scale + np.array([x0, y0], np.float32) for line in found]


def _in_area(page: Pixels, area: Bounds, scale: float) -> list[Corners]:
    x0, y0, x1, y1 = area.astype(int)
    return [line / scale + area[:2] for line in _in_tiles(_scaled(page[y0:y1, x0:x1], scale))]


def _scaled(page: Pixels, scale: float) -> Pixels:
    size = (max(1, round(page.shape[1] * scale)), max(1, round(page.shape[0] * scale)))
    return np.asarray(
        cv2.resize(page, size, interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC), np.uint8
    )


def _in_tiles(small: Pixels) -> list[Corners]:
    found = []
    for top in range(0, max(1, small.shape[0] - _OVERLAP), _TILE - _OVERLAP):
        for left in range(0, max(1, small.shape[1] - _OVERLAP), _TILE - _OVERLAP):
            tile = np.asarray(small[top : top + _TILE, left : left + _TILE], dtype=np.uint8)
            if (tile != tile[0, 0]).any():
                found += [corners + np.array([left, top], np.float32) for corners in find_lines(tile)]
    return found
