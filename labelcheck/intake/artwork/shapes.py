"""A page's ink as separate shapes, whatever its colours: what the words must account for."""

from collections.abc import Iterable
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import NDArray

from labelcheck.domain.tolerances import TOLERANCES as T
from labelcheck.intake.artwork.fragment import Pixels, Rectangle
from labelcheck.intake.artwork.recognition import Corners

Bounds = NDArray[np.float32]
# Groups of shapes are found on a grid of this many pixels.
_CELL = 4
# A photograph is all shapes. Past this many, the smallest are left to the detector.
_MOST_SHAPES = 30_000


class Shapes:
    def __init__(self, page: Pixels) -> None:
        self.page = page
        self.height, self.width = page.shape[:2]
        red, green, blue = cv2.split(cv2.morphologyEx(page, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8)))
        contrast = cv2.max(cv2.max(red, green), blue)
        edges = (contrast > T.least_edge).view(np.uint8)
        across, down = (
            cv2.morphologyEx(edges, cv2.MORPH_OPEN, np.ones(size, np.uint8), borderValue=0)
            for size in ((1, T.shortest_rule), (T.shortest_rule, 1))
        )
        self._straight = across, down
        self.edges = edges & ~cv2.dilate(across | down, np.ones((3, 3), np.uint8))
        """Every sharp edge that is not long and straight."""
        # Pale edges count only away from strong ones, which have a pale fringe.
        faint = (contrast > T.faintest // 2).view(np.uint8)
        self.faint = faint & ~cv2.dilate(edges, np.ones((9, 9), np.uint8))

    @cached_property
    def ruled_lines(self) -> list[Rectangle]:
        found = [_bounds_of(cv2.dilate(straight, np.ones((3, 3), np.uint8))) for straight in self._straight]
        return [(x0, y0, x1, y1) for x0, y0, x1, y1 in np.vstack(found)[:_MOST_SHAPES].tolist()]

    @cached_property
    def bounds(self) -> Bounds:
        """The bounds of each shape that is in proportion for a letter, a word or a small mark."""
        pale = _bounds_of(self.faint)
        found = np.vstack([_bounds_of(self.edges), pale[sizes(pale).min(axis=1) >= T.smallest_letter]])
        short, long = np.sort(sizes(found), axis=1).T
        found = found[(short >= 3) & (long <= 12 * short)]
        return found[np.argsort(-sizes(found).prod(axis=1))[:_MOST_SHAPES]]

    def outside(self, outlines: Iterable[Corners]) -> Bounds:
        """The shapes that are in none of these lines."""
        covered = np.zeros((self.height // 2 + 1, self.width // 2 + 1), np.uint8)
        for outline in outlines:
            cv2.fillPoly(covered, [(outline / 2).round().astype(np.int32)], 1)
        x, y = (centres(self.bounds) // 2).astype(int).T
        return self.bounds[covered[y, x] == 0]

    def is_isolated(self, box: Bounds | Rectangle, margin: float) -> bool:
        """Whether the ground round a box is plain, as it is round lettering and is not in a picture."""
        x0, y0, x1, y1 = (int(edge) for edge in box)
        reach = max(2, int(margin))
        outer = self.edges[max(0, y0 - reach) : y1 + reach, max(0, x0 - reach) : x1 + reach]
        inner = self.edges[max(0, y0) : y1, max(0, x0) : x1]
        return bool(int(outer.sum()) - int(inner.sum()) <= T.plain_ground * (outer.size - inner.size))

    def busy_areas(self, margin: int) -> list[Bounds]:
        """Areas that do not overlap, and between them hold every edge that could be lettering."""
        coarse = np.zeros((self.height // _CELL + 1, self.width // _CELL + 1), np.uint8)
        reach = margin // _CELL
        shapes = np.vstack([_bounds_of(self.edges), self.bounds])
        areas = (shapes[sizes(shapes).min(axis=1) >= T.smallest_letter] // _CELL).astype(int)
        while True:
            for x0, y0, x1, y1 in areas:
                coarse[max(0, y0 - reach) : y1 + reach, max(0, x0 - reach) : x1 + reach] = 1
            merged = _bounds_of(coarse).astype(int)
            if not reach and len(merged) == len(areas):
                return list((merged * _CELL).astype(np.float32))
            areas, reach = merged, 0


def _bounds_of(mask: NDArray[np.generic]) -> Bounds:
    found = cv2.connectedComponentsWithStats(mask)[2][1:, :4]
    return np.hstack([found[:, :2], found[:, :2] + found[:, 2:]]).astype(np.float32)


def sizes(shapes: Bounds) -> Bounds:
    return shapes[..., 2:] - shapes[..., :2]


def centres(shapes: Bounds) -> Bounds:
    return (shapes[..., 2:] + shapes[..., :2]) / 2


def bounds(points: Corners) -> Bounds:
    points = points.reshape(-1, 2)
    return np.concatenate([points.min(axis=0), points.max(axis=0)])


def corners_of(box: Bounds) -> Corners:
    return box[[0, 1, 2, 1, 2, 3, 0, 3]].reshape(4, 2)


def within(shapes: Bounds, area: Bounds) -> NDArray[np.bool_]:
    middle = centres(shapes)
    return np.asarray(((area[:2] <= middle) & (middle <= area[2:])).all(axis=-1))


def groups(shapes: Bounds) -> list[Bounds]:
    """Shapes of like size that stand as close together as letters do, the fullest group first."""
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components
    from scipy.spatial import KDTree

    if not len(shapes):
        return []
    short, long = np.sort(sizes(shapes), axis=1).T
    size = np.minimum(long, 2 * short)
    nearest = KDTree(centres(shapes)).query(centres(shapes), k=list(range(1, min(len(shapes), 10) + 1)))[1]
    a, b = np.repeat(np.arange(len(shapes)), nearest.shape[1]), nearest.ravel()
    gap = np.maximum(shapes[a, :2] - shapes[b, 2:], shapes[b, :2] - shapes[a, 2:]).max(axis=1)
    smaller, larger = np.minimum(size[a], size[b]), np.maximum(size[a], size[b])
    near = (gap < T.letters_apart * smaller) & (larger < T.letters_alike * smaller)
    graph = coo_array((np.ones(near.sum()), (a[near], b[near])), shape=(len(shapes),) * 2)
    labels = connected_components(graph, directed=False)[1]
    ordered = np.split(shapes[np.argsort(labels, kind="stable")], np.cumsum(np.bincount(labels))[:-1])
    return sorted(ordered, key=len, reverse=True)
