"""Lettering that runs round a seal: find its circle from its letters, and cut it out straight."""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from labelcheck.domain.tolerances import TOLERANCES as T
from labelcheck.intake.artwork.fragment import Pixels
from labelcheck.intake.artwork.recognition import find_lines
from labelcheck.intake.artwork.rows import whole_rows
from labelcheck.intake.artwork.shapes import Bounds, bounds, centres, sizes, within
from labelcheck.intake.artwork.strips import Projection, Strip, zoom_for

_FEWEST_LETTERS = 5
_TRIES = 120
# A ring is unrolled with room above and below, at the size in pixels that suits the detector.
_RING_HEIGHTS, _LINE_HEIGHT = 2.4, 26


class Arc(NamedTuple):
    """Angles are clockwise, in radians."""

    x: float
    y: float
    radius: float
    height: float
    start: float
    end: float


def find_arcs(page: Pixels, extent: Bounds, letter: float) -> Iterator[Arc]:
    """Each stretch of letters, about `letter` pixels tall, on the circle that most of those in a box lie on."""
    best: tuple[Bounds, NDArray[Any]] | None = None
    # The box may hold only a part of the seal's lettering.
    for letters in _letters(
        page, extent + np.array([-1, -1, 1, 1]) * (sizes(extent).max() + 3 * letter), letter
    ):
        seeds = letters[within(letters, extent + np.array([-1, -1, 1, 1]) * letter / 2)]
        if len(seeds) >= _FEWEST_LETTERS and (circle := _circle(seeds)) is not None:
            if _is_on(seeds, circle).mean() < T.on_the_arc:
                continue
            for _ in range(3):
                on_it = letters[_is_on(letters, circle)]
                circle = _through(centres(on_it)) if len(on_it) >= _FEWEST_LETTERS else circle
            best = (on_it, circle) if best is None or len(on_it) > len(best[0]) else best
    if best is None or len(best[0]) < _FEWEST_LETTERS:
        return
    letters, (x, y, radius) = best
    size = float(np.median(sizes(letters).max(axis=1)))
    angles = np.sort(np.arctan2(*(centres(letters) - (x, y)).T[::-1]))
    # The circle is cut at its widest gap, and then at each other that is wider than a space.
    widest = int(np.argmax(np.diff(angles, append=angles[0] + math.tau))) + 1
    angles = np.concatenate([angles[widest:], angles[:widest] + math.tau])
    for part in np.split(angles, np.flatnonzero(np.diff(angles) * radius > T.arc_gap * size) + 1):
        if len(part) > 2 and np.ptp(part) > math.radians(T.least_arc_degrees):
            yield Arc(x, y, radius, T.arc_height * size, part[0] - size / radius, part[-1] + size / radius)


def arcs_on_the_ring(page: Pixels, arc: Arc) -> list[Arc]:
    """Some letters are joined or lost, and leave an arc short. The whole ring is unrolled for the detector."""
    middle, height = (arc.start + arc.end) / 2, min(_RING_HEIGHTS * arc.height, 1.5 * arc.radius)
    ring = arc._replace(height=height, start=middle - math.pi, end=middle + math.pi)
    clockwise, zoom = math.sin(middle) < 0, _LINE_HEIGHT / arc.height
    picture, way = _unrolled(page, ring, _bend(ring, clockwise, zoom), zoom), 1 if clockwise else -1
    found = []
    for x0, y0, x1, y1 in (bounds(line) / zoom for line in whole_rows(find_lines(picture))):
        if y0 < height / 2 < y1 and x1 - x0 > y1 - y0:
            ends = (
                middle + way * (x / arc.radius - math.pi) for x in (x0 - arc.height / 3, x1 + arc.height / 3)
            )
            found.append(Arc(arc.x, arc.y, arc.radius + way * (height - y0 - y1) / 2, y1 - y0, *sorted(ends)))
    return found


def _letters(page: Pixels, area: Bounds, letter: float) -> Iterator[Bounds]:
    """The letter-sized shapes of the area's dark ink, and then of its light ink."""
    x0, y0, x1, y1 = np.maximum(area, 0).astype(int)
    grey = cv2.cvtColor(page[y0:y1, x0:x1], cv2.COLOR_RGB2GRAY)
    light = cv2.threshold(grey, 0, 1, cv2.THRESH_OTSU)[1]
    for ink in (1 - light, light):
        found = cv2.connectedComponentsWithStats(ink, connectivity=4)[2][1:, :4].astype(np.float32)
        found = found[
            (found[:, 2:].max(axis=1) > letter / T.arc_letter_spread)
            & (found[:, 2:].max(axis=1) < T.arc_letter_spread * letter)
        ]
        if len(found) >= _FEWEST_LETTERS:
            corner = found[:, :2] + np.array([x0, y0], np.float32)
            yield np.hstack([corner, corner + found[:, 2:]])


def _circle(letters: Bounds) -> NDArray[Any] | None:
    """Circles through three letters are tried, and the one that most letters lie on is fitted to those."""
    points, size = centres(letters), float(np.median(sizes(letters).max(axis=1)))
    random, best, most = np.random.default_rng(0), None, _FEWEST_LETTERS - 1
    for _ in range(_TRIES):
        circle = _through(points[random.choice(len(points), 3, replace=False)])
        if 2 * size < circle[2] < 25 * size and (count := _is_on(letters, circle).sum()) > most:
            best, most = circle, count
    return None if best is None else _through(points[_is_on(letters, best)])


def _through(points: NDArray[Any]) -> NDArray[Any]:
    middle = points.mean(axis=0)
    offsets = (points - middle).astype(float)
    terms = np.column_stack([2 * offsets, np.ones(len(points))])
    x, y, rest = np.linalg.lstsq(terms, np.square(offsets).sum(axis=1))[0]
    return np.array([x + middle[0], y + middle[1], math.sqrt(max(0, rest + x * x + y * y))])


def _is_on(letters: Bounds, circle: NDArray[Any]) -> NDArray[np.bool_]:
    off = np.abs(np.linalg.norm(centres(letters) - circle[:2], axis=1) - circle[2])
    return np.asarray(off < T.off_the_arc * np.median(sizes(letters).max(axis=1)))


def cut_arc(page: Pixels, arc: Arc, clockwise: bool) -> Strip:
    """Letters read clockwise with their feet to the middle, and the other way with their heads to it."""
    bend = _bend(arc, clockwise, zoom := zoom_for(arc.height))
    pixels = _unrolled(page, arc, bend, zoom)
    middle, height = pixels.shape[1] / 2, len(pixels)
    corners = [bend(middle - 1, 0), bend(middle + 1, 0), bend(middle + 1, height), bend(middle - 1, height)]
    return Strip(pixels, np.array(corners, np.float32), bend)


def _bend(arc: Arc, clockwise: bool, zoom: float) -> Projection:
    way = 1 if clockwise else -1

    def bend(x: Any, y: Any) -> tuple[Any, Any]:
        angle = (arc.start if clockwise else arc.end) + way * x / zoom / arc.radius
        radius = arc.radius + way * (arc.height / 2 - y / zoom)
        return arc.x + radius * np.cos(angle), arc.y + radius * np.sin(angle)

    return bend


def _unrolled(page: Pixels, arc: Arc, bend: Projection, zoom: float) -> Pixels:
    width, height = max(2, round((arc.end - arc.start) * arc.radius * zoom)), round(arc.height * zoom)
    xs, ys = (each.astype(np.float32) for each in bend(*np.meshgrid(np.arange(width), np.arange(height))))
    return np.asarray(cv2.remap(page, xs, ys, cv2.INTER_CUBIC, None, cv2.BORDER_REPLICATE), np.uint8)
