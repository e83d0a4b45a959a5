"""Cut one line out of a page, upright, and measure its ink."""

import math
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise

import cv2
import numpy as np
from numpy.typing import NDArray

from labelcheck.intake.artwork.fragment import Pixels, Rectangle, around
from labelcheck.intake.artwork.recognition import Character, Corners, read_strip


class Strip:
    def __init__(self, pixels: Pixels, corners: Corners) -> None:
        self.pixels, self.corners = pixels, corners
        self.height, self.width = pixels.shape[:2]

    @property
    def angle(self) -> float:
        x, y = self.corners[1] - self.corners[0]
        return math.degrees(math.atan2(y, x))

    def on_page(self, x: float, y: float) -> tuple[float, float]:
        along, down = self.corners[1] - self.corners[0], self.corners[3] - self.corners[0]
        point = self.corners[0] + along * x / self.width + down * y / self.height
        return float(point[0]), float(point[1])

    def box(self, x0: float, y0: float, x1: float, y1: float) -> Rectangle:
        return around([(*self.on_page(x, y), *self.on_page(x, y)) for x in (x0, x1) for y in (y0, y1)])

    @cached_property
    def coverage(self) -> NDArray[np.float32]:
        """How much ink is on each pixel, from 0 to 1, whatever the colours."""
        edge = np.concatenate([self.pixels[0], self.pixels[-1], self.pixels[:, 0], self.pixels[:, -1]])
        distance = np.linalg.norm(self.pixels.astype(np.float32) - np.median(edge, axis=0), axis=2)
        return np.asarray(np.clip(distance / max(float(np.percentile(distance, 98)), 30), 0, 1), np.float32)

    @cached_property
    def ink(self) -> NDArray[np.bool_]:
        """This line's own ink, without what reaches in from the lines and rules above and below."""
        _, labels, shapes, centres = cv2.connectedComponentsWithStats((self.coverage > 0.45).astype(np.uint8))
        top, height = shapes[:, cv2.CC_STAT_TOP], shapes[:, cv2.CC_STAT_HEIGHT]
        at_edge = (top == 0) | (top + height == self.height)
        off_centre = np.abs(centres[:, 1] - self.height / 2) > 0.3 * self.height
        is_rule = (shapes[:, cv2.CC_STAT_WIDTH] > 3 * self.height) & (height < 0.2 * self.height)
        own = ~((at_edge & off_centre) | is_rule)
        own[0] = False
        return np.asarray(own[labels])

    def stroke(self, start: int, end: int) -> float:
        """The mean thickness of the strokes between two columns, in pixels: twice their area over their outline."""
        near = cv2.dilate(self.ink[:, start:end].astype(np.uint8), np.ones((3, 3), np.uint8))
        ink = np.pad(np.clip((self.coverage[:, start:end] - 0.1) / 0.8, 0, 1) * near, 1)
        return float(2 * ink.sum() / max(np.hypot(*np.gradient(ink)).sum(), 1))

    @cached_property
    def gaps(self) -> list[tuple[int, int]]:
        """The runs of columns with no ink, between the first mark and the last."""
        return [(int(a) + 1, int(b)) for a, b in pairwise(np.flatnonzero(self.ink.any(axis=0))) if b - a > 1]

    @cached_property
    def usual_gap(self) -> float:
        return float(np.median([right - left for left, right in self.gaps] or [0]))

    def is_struck(self, word: str, start: int = 0, end: int | None = None) -> bool:
        """Whether one unbroken line runs through the middle of the word that lies between two columns."""
        ink = self.coverage[:, start:end] > 0.5
        rows, columns = np.flatnonzero(ink.any(axis=1)), np.flatnonzero(ink.any(axis=0))
        if sum(map(str.isalnum, word)) < 3 or len(rows) < 6:
            return False
        height, width = np.ptp(rows), np.ptp(columns)
        middle = ink[
            rows[0] + round(0.3 * height) : rows[0] + round(0.68 * height), columns[0] : columns[-1] + 1
        ]
        unbroken = [max(map(len, row.tobytes().split(b"\0"))) for row in middle]
        return bool(max(unbroken, default=0) > max(0.8 * width, 1.5 * height))

    def read(self, stretch: float = 1.0, cleaned: bool = False) -> list[Character]:
        """The network misreads letter-spaced type, so wide spacing is closed up for it."""
        keep = np.ones(self.width, bool)
        surplus = int(self.usual_gap - 0.1 * self.ink.any(axis=1).sum())
        for left, right in self.gaps if surplus > 0.08 * self.height and len(self.gaps) > 1 else ():
            cut = max(0, min(surplus, right - left - 3))
            keep[(start := (left + right - cut) // 2) : start + cut] = False
        columns = np.flatnonzero(keep)
        characters = read_strip((self._dark_on_white() if cleaned else self.pixels)[:, columns], stretch)
        return [
            each._replace(x=float(columns[int(each.x * len(columns))]) / self.width) for each in characters
        ]

    def _dark_on_white(self) -> Pixels:
        near = cv2.dilate(self.ink.astype(np.uint8), np.ones((5, 5), np.uint8))
        return np.repeat((255 - 255 * self.coverage * near).astype(np.uint8)[:, :, None], 3, axis=2)


def cut_strip(page: Pixels, corners: Corners | Sequence[tuple[float, float]], pad: float = 0.0) -> Strip:
    """`corners` run clockwise from the start of the line's top. `pad` adds that share of its height all round."""
    a, b, _, d = np.asarray(corners, dtype=np.float32)
    width, height = max(1.0, math.dist(a, b)), max(1.0, math.dist(a, d))
    along, down, margin = (b - a) / width, (d - a) / height, pad * height
    # Detected boxes end close to the last mark, where a full stop or comma is easily lost.
    side = max(margin, 0.2 * height)
    start = a - along * side - down * margin
    size = (max(2, round(width + 2 * side)), max(2, round(height + 2 * margin)))
    matrix = np.column_stack([along, down, start]).astype(np.float32)
    pixels = cv2.warpAffine(
        page, matrix, size, flags=cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP, borderMode=cv2.BORDER_REPLICATE
    )
    ends = [start, start + along * size[0], start + along * size[0] + down * size[1], start + down * size[1]]
    return Strip(np.asarray(pixels, dtype=np.uint8), np.array(ends, dtype=np.float32))
