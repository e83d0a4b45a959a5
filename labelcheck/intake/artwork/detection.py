"""Find every line of text on a page: first over the whole of it, then close up where ink is left unexplained."""

import cv2
import numpy as np

from labelcheck.intake.artwork.fragment import Pixels
from labelcheck.intake.artwork.recognition import Corners, find_lines
from labelcheck.intake.artwork.rows import Bounds, bounds, whole_rows

_TILE, _OVERLAP = 1984, 300
# Lines are found at a lower resolution than they are read at.
_FINDING_SIDE, _LEAST_SCALE = 1400, 0.5
_LETTER_HEIGHT = 20
_FEWEST_LETTERS = 6
# A photograph is all unexplained ink, so the close looks have a budget, in pixels.
_CLOSE_LOOKS = 1_500_000
_MOST_MARKS = 20_000


def find_text(page: Pixels) -> list[Corners]:
    scale = min(2.0, max(_LEAST_SCALE, _FINDING_SIDE / max(page.shape)))
    lines = _at_scale(page, scale)
    budget = float(max(_CLOSE_LOOKS, page.shape[0] * page.shape[1] * scale**2 / 2))
    for area, letter in _clusters(page, _stray_marks(page, lines)):
        # Lines that were found in part are found again, whole.
        touched = [
            line for line in lines if _meets(bounds(line), area) and np.ptp(line, axis=0).min() < 3 * letter
        ]
        corners = np.vstack([area.reshape(2, 2), *touched])
        x0, y0 = np.maximum(corners.min(axis=0) - 2 * letter, 0).astype(int)
        x1, y1 = (corners.max(axis=0) + 2 * letter).astype(int)
        crop, zoom = page[y0:y1, x0:x1], min(3.0, _LETTER_HEIGHT / letter)
        if (cost := crop.shape[0] * crop.shape[1] * zoom**2) > budget:
            continue
        budget -= cost
        within = np.concatenate([corners.min(axis=0), corners.max(axis=0)])
        kept = [line for line in lines if not any(line is each for each in touched)]
        closer = [line + np.array([x0, y0], np.float32) for line in _upright(crop, zoom)]
        new = [
            line
            for line in closer
            if _holds(within, line) and not any(_holds(bounds(old), line) for old in kept)
        ]
        if sum(map(_length, new)) >= sum(map(_length, touched)):
            lines = kept + new
    return whole_rows(lines, _stray_marks(page, lines))


def _upright(crop: Pixels, zoom: float) -> list[Corners]:
    """The detector does best on lines that run across."""
    height, width = crop.shape[:2]
    if height <= width:
        return _at_scale(crop, zoom)
    turned = _at_scale(np.ascontiguousarray(np.rot90(crop)), zoom)
    return [np.roll(np.column_stack([width - line[:, 1], line[:, 0]]), 1, axis=0) for line in turned]


def _at_scale(page: Pixels, scale: float) -> list[Corners]:
    size = (max(1, round(page.shape[1] * scale)), max(1, round(page.shape[0] * scale)))
    small = cv2.resize(page, size, interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC)
    found = []
    for top in range(0, max(1, small.shape[0] - _OVERLAP), _TILE - _OVERLAP):
        for left in range(0, max(1, small.shape[1] - _OVERLAP), _TILE - _OVERLAP):
            tile = np.asarray(small[top : top + _TILE, left : left + _TILE], dtype=np.uint8)
            if min(tile.shape[:2]) >= 20 and (tile != tile[0, 0]).any():
                found += [
                    (corners + np.array([left, top], np.float32)) / scale for corners in find_lines(tile)
                ]
    return found


def _stray_marks(page: Pixels, lines: list[Corners]) -> Bounds:
    """The bounds of each letter-sized mark that is in no line."""
    edges = cv2.morphologyEx(
        cv2.cvtColor(page, cv2.COLOR_RGB2GRAY), cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8)
    )
    marks = (edges > 40).astype(np.uint8)
    for line in lines:
        cv2.fillConvexPoly(marks, line.round().astype(np.int32), 0)
    shapes = cv2.connectedComponentsWithStats(marks)[2][1:, :4]
    short, long = np.sort(shapes[:, 2:], axis=1).T
    shapes = shapes[(short >= 5) & (long <= 8 * short) & (short <= 60)][:_MOST_MARKS]
    return np.hstack([shapes[:, :2], shapes[:, :2] + shapes[:, 2:]]).astype(np.float32)


def _clusters(page: Pixels, marks: Bounds) -> list[tuple[Bounds, float]]:
    """Groups of marks that could be text, the fullest first, each with the size of its marks."""
    spots = np.zeros((page.shape[0] // 4 + 1, page.shape[1] // 4 + 1), np.uint8)
    cells = marks.astype(int) // 4
    for x0, y0, x1, y1 in cells:
        spots[max(0, y0 - 2) : y1 + 3, max(0, x0 - 2) : x1 + 3] = 1
    cluster = cv2.connectedComponents(spots)[1][cells[:, 1], cells[:, 0]]
    labels, counts = np.unique(cluster, return_counts=True)
    fullest = labels[np.argsort(-counts)][: int((counts >= _FEWEST_LETTERS).sum())][:40]
    return [
        (bounds(own.reshape(-1, 2)), 1.1 * float(np.median((own[:, 2:] - own[:, :2]).min(axis=1))))
        for own in (marks[cluster == label] for label in fullest)
        # Letters come in several sizes, and the marks of a pattern do not.
        if len(np.unique((own[:, 2:] - own[:, :2]) // 3, axis=0)) > 3
    ]


def _length(line: Corners) -> float:
    return float(np.ptp(line, axis=0).max())


def _meets(a: Bounds, b: Bounds) -> bool:
    return bool((np.minimum(a[2:], b[2:]) - np.maximum(a[:2], b[:2]) > -12).all())


def _holds(area: Bounds, line: Corners) -> bool:
    centre = line.mean(axis=0)
    return bool((area[:2] <= centre).all() and (centre <= area[2:]).all())
