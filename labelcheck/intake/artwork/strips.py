"""Cut one line out of a page, upright, and measure its ink."""

import math
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import pairwise
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from labelcheck.domain.tolerances import TOLERANCES as T
from labelcheck.intake.artwork.fragment import Pixels, Rectangle, around
from labelcheck.intake.artwork.recognition import HEIGHT, Character, Corners, read_strip

Ink = NDArray[np.bool_]
Projection = Callable[[Any, Any], tuple[Any, Any]]
# Ink is measured at a height between these, in pixels, whatever its size on the page.
_LOWEST, _TALLEST = HEIGHT, 2 * HEIGHT


class Strip:
    """`bend` gives the page position of a position in a strip that was cut along a curve."""

    def __init__(self, pixels: Pixels, corners: Corners, bend: Projection | None = None) -> None:
        self.pixels, self.corners, self.bend = pixels, corners, bend
        self.height, self.width = pixels.shape[:2]

    @property
    def angle(self) -> float:
        x, y = self.corners[1] - self.corners[0]
        return math.degrees(math.atan2(y, x))

    @cached_property
    def scale(self) -> float:
        """Page pixels to one of its own."""
        return math.dist(self.on_page(0, 0), self.on_page(0, self.height)) / self.height

    def on_page(self, x: float, y: float) -> tuple[float, float]:
        along, down = self.corners[1] - self.corners[0], self.corners[3] - self.corners[0]
        point = self.bend(x, y) if self.bend else self.corners[0] + along * x / self.width + down * y / self.height
        return float(point[0]), float(point[1])

    def box(self, x0: float, y0: float, x1: float, y1: float) -> Rectangle:
        along = np.linspace(x0, x1, 9) if self.bend else (x0, x1)
        return around([self.on_page(x, y) * 2 for x in along for y in (y0, y1)])

    @cached_property
    def outline(self) -> Corners:
        along = np.linspace(0, self.width, 17 if self.bend else 2)
        edge = [*((x, 0) for x in along), *((x, self.height) for x in along[::-1])]
        return np.array([self.on_page(x, y) for x, y in edge], np.float32)

    @cached_property
    def coverage(self) -> NDArray[np.float32]:
        """How much ink is on each pixel, from 0 to 1, whatever the colours."""
        edge = np.concatenate([self.pixels[0], self.pixels[-1], self.pixels[:, 0], self.pixels[:, -1]])
        offset = self.pixels.astype(np.float32) - np.median(edge, axis=0).astype(np.float32)
        distance = np.sqrt(np.einsum("ijk,ijk->ij", offset, offset))
        full = float(np.percentile(distance[self.height // 4 : -self.height // 4], 98))
        return np.asarray(np.clip(distance / max(full, T.faintest), 0, 1), np.float32)

    @cached_property
    def ink(self) -> Ink:
        """This line's own ink, without what reaches in from the lines and rules round it."""
        solid = (self.coverage > T.inked).astype(np.uint8)
        ruled = cv2.morphologyEx(solid, cv2.MORPH_OPEN, np.ones((1, 2 * self.height + 1), np.uint8), borderValue=0)
        ruled[round(T.strip_edge * self.height) : -round(T.strip_edge * self.height)] = 0
        solid[cv2.dilate(ruled, np.ones((3, 1), np.uint8)) > 0] = 0
        _, labels, shapes, centres = cv2.connectedComponentsWithStats(solid)
        left, top, width, height, _ = shapes.T
        off_centre = np.abs(centres[:, 1] / self.height - 0.5) > 0.5 - T.strip_edge * 0.7
        intrudes = ((top == 0) | (top + height == self.height)) & off_centre
        is_rule = (top == 0) & (height == self.height) & (width < T.thin * self.height)
        cut_off = ((left == 0) | (left + width == self.width)) & (width < T.thin * self.height)
        own = ~(intrudes | is_rule | cut_off)
        own[0] = False
        return np.asarray(own[labels])

    @cached_property
    def is_clear(self) -> bool:
        """Whether its ground is even enough for a small mark to be told from a speck."""
        near = cv2.dilate((self.coverage > T.inked).astype(np.uint8), np.ones((9, 9), np.uint8))
        ground = self.coverage[near == 0]
        return bool(ground.size > 0.1 * near.size and np.percentile(ground, 97) < T.even_ground)

    def colour(self, start: int, end: int) -> tuple[int, int, int] | None:
        solid = self.pixels[:, start:end][self.ink[:, start:end] & (self.coverage[:, start:end] > 0.9)]
        red, green, blue = np.median(solid, axis=0) if len(solid) else (0, 0, 0)
        return (int(red), int(green), int(blue)) if len(solid) else None

    def stroke(self, start: int, end: int) -> float:
        """The mean thickness of the strokes between two columns."""
        near = cv2.dilate(self.ink[:, start:end].astype(np.uint8), np.ones((5, 5), np.uint8))
        return stroke_of(self.coverage[:, start:end] * near)

    @cached_property
    def gaps(self) -> list[tuple[int, int]]:
        return gaps_in(self.ink)

    @cached_property
    def usual_gap(self) -> float:
        return float(np.median([right - left for left, right in self.gaps] or [0]))

    def is_struck(self, word: str, start: int = 0, end: int | None = None) -> bool:
        """Whether one unbroken line runs through the middle of the word that lies between two columns."""
        return is_struck(word, self.coverage[:, start:end] > T.inked)

    def read(self, stretch: float = 1.0, cleaned: bool = False) -> list[Character]:
        """The network misreads letter-spaced type, so wide spacing is closed up for it."""
        keep = np.ones(self.width, bool)
        surplus = int(self.usual_gap - T.letter_gap * self.ink.any(axis=1).sum())
        for left, right in self.gaps if surplus > T.letter_gap * self.height and len(self.gaps) > 1 else ():
            cut = max(0, min(surplus, right - left - 4))
            keep[(start := (left + right - cut) // 2) : start + cut] = False
        columns = np.flatnonzero(keep)
        characters = read_strip((self._dark_on_white() if cleaned else self.pixels)[:, columns], stretch)
        return [each._replace(x=float(columns[int(each.x * len(columns))]) / self.width) for each in characters]

    def _dark_on_white(self) -> Pixels:
        foreign = ((self.coverage > T.inked) & ~self.ink).astype(np.uint8)
        own = self.coverage * (cv2.dilate(foreign, np.ones((5, 5), np.uint8)) <= self.ink)
        return np.repeat((255 - 255 * own).astype(np.uint8)[:, :, None], 3, axis=2)


def gaps_in(ink: Ink) -> list[tuple[int, int]]:
    """The runs of columns with no ink, between the first mark and the last."""
    return [(int(a) + 1, int(b)) for a, b in pairwise(np.flatnonzero(ink.any(axis=0))) if b - a > 1]


def stroke_of(coverage: NDArray[Any]) -> float:
    """Twice the area of some strokes over their outline, which is their thickness."""
    ink = np.pad(np.clip((coverage - 0.1) / 0.8, 0, 1), 1)
    return float(2 * ink.sum() / max(np.hypot(*np.gradient(ink)).sum(), 1))


def is_struck(word: str, ink: Ink) -> bool:
    rows, columns = np.flatnonzero(ink.any(axis=1)), np.flatnonzero(ink.any(axis=0))
    if sum(map(str.isalnum, word)) < 3 or len(rows) < 6:
        return False
    height, width = np.ptp(rows), np.ptp(columns)
    middle = ink[rows[0] + round(0.3 * height) : rows[0] + round(0.68 * height), columns[0] : columns[-1] + 1]
    unbroken = [max(map(len, row.tobytes().split(b"\0"))) for row in middle]
    return bool(max(unbroken, default=0) > max(T.struck * width, 1.5 * height))


def zoom_for(height: float) -> float:
    return min(_TALLEST, max(_LOWEST, height)) / height


def cut_strip(page: Pixels, corners: Corners | Sequence[tuple[float, float]], pad: float = 0.0) -> Strip:
    """`corners` run clockwise from the start of the line's top. `pad` adds that share of its height all round."""
    a, b, _, d = np.asarray(corners, dtype=np.float32)
    width, height = max(1.0, math.dist(a, b)), max(1.0, math.dist(a, d))
    along, down, margin = (b - a) / width, (d - a) / height, pad * height
    # Detected boxes end close to the last mark, where a full stop or comma is easily lost.
    side = max(margin, T.strip_margin * height)
    start = a - along * side - down * margin
    width, height = width + 2 * side, height + 2 * margin
    zoom = zoom_for(height)
    size = (max(2, round(width * zoom)), round(height * zoom))
    # Shrinking has to average, so a large line is cut at its own size first.
    step = 1 / max(zoom, 1)
    matrix = np.column_stack([along * step, down * step, start + (along + down) * step / 2 - 0.5])
    cut = size if zoom >= 1 else (round(width), round(height))
    flags = cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP
    pixels = cv2.warpAffine(page, matrix.astype(np.float32), cut, flags=flags, borderMode=cv2.BORDER_REPLICATE)
    pixels = cv2.resize(pixels, size, interpolation=cv2.INTER_AREA)
    ends = [start, start + along * width, start + along * width + down * height, start + down * height]
    return Strip(np.asarray(pixels, dtype=np.uint8), np.array(ends, dtype=np.float32))
