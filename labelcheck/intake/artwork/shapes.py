"""A page's ink as separate shapes, whatever its colours: what the words must account for."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from labelcheck.domain.tolerances import TOLERANCES as T
from labelcheck.intake.artwork.fragment import Pixels, Rectangle
from labelcheck.intake.artwork.leaders import leader_dots
from labelcheck.intake.artwork.recognition import Corners

Bounds = NDArray[np.float32]
# Groups of shapes are found on a grid of this many pixels.
_CELL = 4
_RINGING, _THICKET = 23, 32
# A photograph is all shapes. Past this many, the smallest are left to the detector.
_MOST_SHAPES, _MOST_PALE = 30_000, 3000


class Shapes:
    """Leaders are rubbed out of the page that it is given."""

    def __init__(self, page: Pixels) -> None:
        self.page = page
        self.height, self.width = page.shape[:2]
        red, green, blue = cv2.split(cv2.morphologyEx(page, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8)))
        self._contrast = contrast = cv2.max(cv2.max(red, green), blue)
        edges = (contrast > T.least_edge).view(np.uint8)
        across, down = (
            cv2.morphologyEx(edges, cv2.MORPH_OPEN, np.ones(size, np.uint8), borderValue=0)
            for size in ((1, T.shortest_rule), (T.shortest_rule, 1))
        )
        self._straight = across, down
        self.edges = _without(edges, np.maximum(across, down), 3)
        """Every sharp edge that is not long and straight."""
        for x0, y0, x1, y1 in list(leader_dots(_bounds_of(self.edges)[:_MOST_SHAPES], self.edges)):
            dot = np.s_[max(0, y0 - 1) : y1, max(0, x0 - 1) : x1]
            page[dot], self.edges[dot] = page[max(0, y0 - 2), max(0, x0 - 1)], 0
        # Pale edges count only away from strong ones, round which JPEG leaves ripples.
        faint = (contrast > T.faintest // 2).view(np.uint8)
        self.faint = _without(faint, edges, _RINGING)

    @cached_property
    def ruled_lines(self) -> list[Rectangle]:
        found = [_bounds_of(cv2.dilate(straight, np.ones((3, 3), np.uint8))) for straight in self._straight]
        return [(x0, y0, x1, y1) for x0, y0, x1, y1 in np.vstack(found)[:_MOST_SHAPES].tolist()]

    @cached_property
    def bounds(self) -> Bounds:
        """The bounds of each shape that is in proportion for a letter, a word or a small mark."""
        pale = _bounds_of(self.faint)
        pale = pale[sizes(pale).min(axis=1) >= T.smallest_letter][:_MOST_PALE]
        # A texture is pale edges all over. Pale lettering has none but its own round it.
        pale = pale[[self._is_alone_in(self.faint, shape, 3, T.plain_ground * 2) for shape in pale]]
        strong = _bounds_of(self.edges)[:_MOST_SHAPES]
        found = np.vstack(
            [strong[[not self._is_a_stub(shape) for shape in strong.astype(int).tolist()]], pale]
        )
        short, long = np.sort(sizes(found), axis=1).T
        found = found[(short >= 3) & (long <= 12 * short)]
        return np.asarray(found[np.argsort(-sizes(found).prod(axis=1))[:_MOST_SHAPES]], np.float32)

    def _is_a_stub(self, shape: list[int]) -> bool:
        """The short rule between two cells runs from one long rule to another."""
        x0, y0, x1, y1 = shape
        short, long = sorted((x1 - x0, y1 - y0))
        return short <= T.largest_dot < long and self.is_between_rules((x0, y0, x1, y1), y1 - y0 == long)

    def rules_touched(self, box: Bounds) -> int:
        """How many of the two directions have a ruled line at the box. The corner of a frame has both."""
        x0, y0, x1, y1 = np.maximum(box + np.array([-3, -3, 3, 3]), 0).astype(int)
        return sum(bool(straight[y0:y1, x0:x1].any()) for straight in self._straight)

    def is_between_rules(self, box: Rectangle, across: bool, reach: int = 4) -> bool:
        """Whether a box reaches a ruled line at both its top and its foot."""
        x0, y0, x1, y1 = (max(0, int(edge)) for edge in (box if across else (box[1], box[0], box[3], box[2])))
        rules = self._straight[0] if across else self._straight[1].T
        return all(rules[max(0, y - reach) : y + reach, x0 : x1 + 1].any() for y in (y0, y1))

    def outside(self, outlines: Iterable[Corners]) -> Bounds:
        """The shapes that are in none of these lines."""
        covered = np.zeros((self.height // 2 + 1, self.width // 2 + 1), np.uint8)
        for outline in outlines:
            cv2.fillPoly(covered, [(outline / 2).round().astype(np.int32)], 1)
        x, y = (centres(self.bounds) // 2).astype(int).T
        return self.bounds.compress(covered[y, x] == 0, axis=0)

    def is_isolated(self, box: Bounds | Rectangle, margin: float) -> bool:
        """Whether the ground round a box is plain, as it is round lettering and is not in a picture."""
        return self._is_alone_in(self.edges, box, max(2, int(margin)), T.plain_ground)

    @staticmethod
    def _is_alone_in(edges: NDArray[np.uint8], box: Bounds | Rectangle, reach: int, share: float) -> bool:
        x0, y0, x1, y1 = (int(edge) for edge in box)
        outer = edges[max(0, y0 - reach) : y1 + reach, max(0, x0 - reach) : x1 + reach]
        inner = edges[max(0, y0) : y1, max(0, x0) : x1]
        return bool(int(outer.sum()) - int(inner.sum()) <= share * (outer.size - inner.size))

    def is_strong(self, box: Bounds) -> bool:
        x0, y0, x1, y1 = box.astype(int)
        return bool(self._contrast[y0:y1, x0:x1].max() > T.strong_edge)

    def has_one_ground(self, box: Bounds) -> bool:
        """Whether much of a box is of one colour, as it is under lettering and is not in a photograph."""
        x0, y0, x1, y1 = np.maximum(box + np.array([-3, -3, 3, 3]), 0).astype(int)
        step = max(1, int(np.sqrt((x1 - x0) * (y1 - y0) / 5000)))
        colours = self.page[y0:y1:step, x0:x1:step].reshape(-1, 3).astype(np.int16)
        tried = colours[:: max(1, len(colours) // 12), None]
        return bool(
            (np.abs(colours - tried).max(axis=2) < T.least_edge / 2).mean(axis=1).max() > T.one_ground
        )

    def busy_areas(self, margin: int) -> list[Bounds]:
        """Areas that do not overlap, and between them hold all that could be lettering short of display size."""
        letters = self.without_dots(self.bounds)
        short = sizes(letters).min(axis=1)
        # Letters that touch a picture are one shape with it, and show only as a thicket of edges.
        cells = self.edges[: self.height // _THICKET * _THICKET, : self.width // _THICKET * _THICKET]
        dense = (
            cv2.resize(cells * 255, None, fx=1 / _THICKET, fy=1 / _THICKET, interpolation=cv2.INTER_AREA)
            > 255 * T.thicket
            if cells.size
            else np.zeros((1, 1), bool)
        )
        found = np.vstack(
            [letters[(short >= 4) & (short <= T.display_letter)], _bounds_of(dense.view(np.uint8)) * _THICKET]
        )
        return merged(found + np.array([-1, -1, 1, 1]) * margin, self.width, self.height)

    def without_dots(self, shapes: Bounds) -> Bounds:
        """A dot is round or square, and filled with one colour."""
        short, long = np.sort(sizes(shapes), axis=1).T
        keep = np.ones(len(shapes), bool)
        for at in np.flatnonzero(
            (long <= short / T.round + 1) & (short > T.smallest_letter) & (long < 3 * T.display_letter)
        )[:_MOST_PALE]:
            x0, y0, x1, y1 = shapes[at].astype(int)
            patch = self.page[y0:y1, x0:x1].astype(np.int16)
            middle, corner = (
                patch[len(patch) // 2, patch.shape[1] // 2],
                self.page[max(0, y0 - 1), max(0, x0 - 1)],
            )
            contrast = np.abs(middle - corner).max()
            filled = (np.abs(patch - middle).max(axis=2) < contrast / 2).sum() / (x1 - x0 - 1) / (y1 - y0 - 1)
            keep[at] = contrast < T.faintest or filled < T.dot_fill
        return np.asarray(shapes[keep], np.float32)

    def clear_of_others(self, shapes: Bounds) -> Bounds:
        """Those of a letter's size, other than dots, that stand on plain ground."""
        shapes = self.without_dots(shapes[sizes(shapes).max(axis=1) >= T.smallest_letter - 1][:_MOST_PALE])
        return np.asarray(shapes[[self.is_isolated(shape, 2) for shape in shapes]], np.float32)


def merged(areas: Bounds, width: int, height: int) -> list[Bounds]:
    """The fewest boxes on the page that hold these, and do not overlap."""
    coarse = np.zeros((height // _CELL + 1, width // _CELL + 1), np.uint8)
    cells = np.maximum(areas // _CELL, 0).astype(int)
    while True:
        for x0, y0, x1, y1 in cells:
            coarse[y0:y1, x0:x1] = 1
        fewer = _bounds_of(coarse).astype(int)
        if len(fewer) == len(cells):
            return list((fewer * _CELL).astype(np.float32))
        cells = fewer


def _without(mask: NDArray[Any], other: NDArray[Any], reach: int) -> NDArray[np.uint8]:
    return (mask > cv2.dilate(other, np.ones((reach, reach), np.uint8))).view(np.uint8)


def _bounds_of(mask: NDArray[Any]) -> Bounds:
    # On a mask that is mostly empty, tracing outlines is far quicker than labelling pixels.
    outlines, nesting = cv2.findContours(mask, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    outer = [cv2.boundingRect(each) for at, each in enumerate(outlines) if nesting[0, at, 3] < 0]
    found = np.array(outer, np.float32).reshape(-1, 4)
    return np.hstack([found[:, :2], found[:, :2] + found[:, 2:]])


def sizes(shapes: Bounds) -> Bounds:
    return shapes[..., 2:] - shapes[..., :2]


def centres(shapes: Bounds) -> Bounds:
    return (shapes[..., 2:] + shapes[..., :2]) / 2


def bounds(line: Corners) -> Bounds:
    """Round a line's corners, or round any points or boxes."""
    points = line.reshape(-1, 2)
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
