"""Cut one line out of a page, upright, and measure its ink."""

import math
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from labelcheck.domain.tolerances import TOLERANCES as T
from labelcheck.intake.artwork.fragment import Pixels, Rectangle, around
from labelcheck.intake.artwork.grounds import Ground, flat_ground, has_broad_patches, varied_ground
from labelcheck.intake.artwork.recognition import HEIGHT, Character, Corners, read_strip

Ink = NDArray[np.bool_]
Projection = Callable[[Any, Any], tuple[Any, Any]]
# Ink is measured at a height between these, in pixels, whatever its size on the page.
_LOWEST, _TALLEST = HEIGHT, 2 * HEIGHT


class _Ownership(NamedTuple):
    own: Ink
    may_be_own: Ink
    cut: tuple[bool, bool]
    """Whether the strip's start, and its end, pass through a letter."""


class Strip:
    """`bend` gives the page position of a position in a strip that was cut along a curve.

    The picture may have a `margin` all round, which is not read. It shows whose the ink at the strip's edges is.
    """

    def __init__(
        self, pixels: Pixels, corners: Corners, bend: Projection | None = None, margin: int = 0
    ) -> None:
        self._surround, self._margin = pixels, margin
        self._core = np.s_[margin : pixels.shape[0] - margin, margin : pixels.shape[1] - margin]
        self.pixels, self.corners, self.bend = pixels[self._core], corners, bend
        self.height, self.width = int(self.pixels.shape[0]), int(self.pixels.shape[1])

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
        point = (
            self.bend(x, y)
            if self.bend
            else self.corners[0] + along * x / self.width + down * y / self.height
        )
        return float(point[0]), float(point[1])

    def outline(self, x0: float, y0: float, x1: float, y1: float) -> Corners:
        """A part of the strip, as a polygon on the page."""
        along = np.linspace(x0, x1, 17) if self.bend else (x0, x1)
        edge = [*((x, y0) for x in along), *((x, y1) for x in along[::-1])]
        return np.array([self.on_page(x, y) for x, y in edge], np.float32)

    def box(self, x0: float, y0: float, x1: float, y1: float) -> Rectangle:
        return around([(x, y, x, y) for x, y in self.outline(x0, y0, x1, y1).tolist()])

    @cached_property
    def _ground(self) -> Ground:
        return flat_ground(self._surround, self._core)

    def on_varied_ground(self) -> "Strip | None":
        """The same line, where it may cross from one colour to another, or stand on a banner."""
        # In tiny type, letters that run together look like patches.
        is_large = self.height * self.scale > T.least_pixels_for_grounds
        is_possible = is_large and has_broad_patches(self.coverage > T.even_ground)
        if not is_possible or (coverage := varied_ground(self._surround, self._core)) is None:
            return None
        other = Strip(self._surround, self.corners, self.bend, self._margin)
        other._ground = Ground(self._ground.colour, coverage, False)
        return other

    @property
    def coverage(self) -> NDArray[np.float32]:
        """How much ink is on each pixel, from 0 to 1, whatever the colours."""
        return self._ground.coverage[self._core]

    @property
    def ink(self) -> Ink:
        """This line's own ink, without the lines and rules round it."""
        return self._ownership.own

    @cached_property
    def _ownership(self) -> _Ownership:

        solid, margin = (self._ground.coverage > T.inked).astype(np.uint8), self._margin
        edge = margin + round(T.strip_edge * self.height)
        across, down = (
            cv2.morphologyEx(solid, cv2.MORPH_OPEN, np.ones(size, np.uint8), borderValue=0)
            for size in ((1, 2 * self.height + 1), (self.height + margin | 1, 1))
        )
        across[edge:-edge] = 0
        solid[cv2.dilate(np.maximum(across, down * bool(margin)), np.ones((3, 3), np.uint8)) > 0] = 0
        _, labels, shapes, centres = cv2.connectedComponentsWithStats(solid)
        top, bottom = shapes[:, 1] - margin, shapes[:, 1] + shapes[:, 3] - margin
        x, y = (centres - margin).T
        own = (top < (1 / 2 + T.middle_band) * self.height) & (bottom > (1 / 2 - T.middle_band) * self.height)
        # A frame or a ring passes through the line, and is far taller and emptier than a letter.
        is_frame = (shapes[:, 3] > T.frame_height * self.height) & (
            shapes[:, 4] < T.frame_fill * shapes[:, 2] * shapes[:, 3]
        )
        # Within the line it is more likely two letters that touch, one above the other.
        letters = x[1:][(own & ~is_frame)[1:]]
        is_frame &= (x < letters.min(initial=self.width)) | (x > letters.max(initial=0))
        is_frame |= (shapes[:, 3] > T.rule_height * self.height) & (shapes[:, 2] < T.thin * self.height)
        # A mark on the ground beyond a banner's end cuts that ground into pieces, which are no letters.
        beyond = cv2.erode(
            down * bool(margin), np.ones((1, round(T.broadest_stroke * self.height)), np.uint8)
        )
        if beyond.any():
            pieces = np.unique(
                labels[cv2.dilate(beyond, np.ones((1, 2 * self.height), np.uint8)) > 0]
            ).astype(int)
            is_frame[pieces] |= (top[pieces] == -margin) | (bottom[pieces] == self.height + margin)
        own &= ~is_frame
        own[0] = False
        fits = own & (shapes[:, 3] < self.height)
        left, right = shapes[fits, 0] - margin, shapes[fits, 0] + shapes[fits, 2] - margin
        cut = (
            bool(((left <= 0) & (right > 0)).any()),
            bool(((left < self.width) & (right >= self.width)).any()),
        )
        # Points, accents and the like do not cross the middle. They are this line's if they keep close to what does.
        foot = np.percentile(bottom[own], 75) if own.any() else self.height
        head = np.percentile(top[own], 25) if own.any() else 0
        inside = (y > 0) & (y < self.height) & (top > -margin) & (bottom < self.height + margin)
        inside &= ~is_frame
        inside &= (
            (top > 0) | (bottom > head + T.thin * self.height) | (bottom - top < T.accent * (foot - head))
        )
        perhaps = (own | (inside & (top < foot + T.tail * self.height))) & (x > 0) & (x < self.width)
        perhaps[0] = False
        own = perhaps & (own | (top < foot))
        # A comma may touch a letter of the next line, so what is level with this line's letters is never ruled out.
        level = np.s_[max(0, int(head)) : int(foot + T.tail * self.height / 2)]
        may_be = perhaps[labels[self._core]]
        may_be[level] |= ((x > 0) & (x < self.width) & (shapes[:, 2] < self.height) & ~is_frame)[
            labels[self._core][level]
        ] & (labels[self._core][level] > 0)
        return _Ownership(own[labels[self._core]], may_be, cut)

    @property
    def cut(self) -> tuple[bool, bool]:
        return self._ownership.cut

    @cached_property
    def is_clear(self) -> bool:
        """Whether its ground is even enough for a small mark to be told from a speck."""
        near = cv2.dilate((self.coverage > T.inked).astype(np.uint8), np.ones((7, 7), np.uint8))
        ground = self.coverage[near == 0]
        is_even = ground.size > near.size / 10 and np.percentile(ground, 97) < T.even_ground
        # A picture behind the letters shows as ink that runs off the strip.
        return bool(is_even and max(self.ink[0].mean(), self.ink[-1].mean()) < T.even_ground / 2)

    @cached_property
    def is_bowed(self) -> bool:
        """Whether the middle of its ink is higher or lower than both ends."""
        columns = np.flatnonzero(self.ink.any(axis=0))
        parts = [np.nonzero(self.ink[:, part])[0].mean() for part in np.array_split(columns, 5) if part.size]
        # In a few characters, one tail or comma would look like a bow.
        ends = (parts[0], parts[-1]) if len(columns) > T.oblong * self.height else None
        return bool(ends and abs(parts[2] - sum(ends) / 2) > T.thin * self.height)

    def colour(self, start: int, end: int) -> tuple[int, int, int] | None:
        solid = self.pixels[:, start:end][
            self.ink[:, start:end] & (self.coverage[:, start:end] > 1 - T.noise)
        ]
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
        return self.is_clear and is_struck(word, self.ink[:, start:end])

    def read(self, stretch: float = 1.0, cleaned: bool = False) -> list[Character]:
        """The network misreads letter-spaced type, so wide spacing is closed up for it."""
        keep = np.ones(self.width, bool)
        surplus = int(self.usual_gap - T.letter_gap * self.ink.any(axis=1).sum())
        for left, right in self.gaps if surplus > T.letter_gap * self.height and len(self.gaps) > 1 else ():
            cut = max(0, min(surplus, right - left - 4))
            keep[(start := (left + right - cut) // 2) : start + cut] = False
        columns = np.flatnonzero(keep)
        picture = (self._dark_on_white() if cleaned else self._alone)[:, columns]
        stretch *= self._widening(len(columns))
        characters: list[Character] = []
        for start, end in pairwise([0, *self._breaks(columns, stretch), len(columns)]):
            blank = np.full(
                (self.height, self.height // 4, 3), 255 if cleaned else self._ground.colour, np.uint8
            )
            before, after = (
                blank[:, : blank.shape[1] * inside] for inside in (start > 0, end < len(columns))
            )
            piece = np.hstack([before, picture[:, start:end], after])
            characters += [Character(" ", float(columns[start]) / self.width, 1.0)] if start else []
            for each in read_strip(piece, stretch):
                column = min(end - 1, max(start, start + int(each.x * piece.shape[1]) - before.shape[1]))
                characters.append(each._replace(x=float(columns[column]) / self.width))
        return characters

    def _breaks(self, columns: NDArray[Any], stretch: float) -> list[int]:
        """The network drops letters from a very long line, so one is read in pieces, cut at its widest spaces."""
        gaps = [
            gap
            for gap in gaps_in(self.ink[:, columns])
            if gap[1] - gap[0] > max(2 * self.usual_gap, T.thin * self.height)
        ]
        longest, breaks = T.longest_piece * self.height / stretch, [0]
        while len(columns) - breaks[-1] > longest and self.is_clear:
            within = [
                gap
                for gap in gaps
                if longest / 2 < gap[0] - breaks[-1] < longest and len(columns) - gap[1] > 3 * self.height
            ]
            if not within:
                break
            breaks.append(sum(max(within, key=lambda gap: gap[1] - gap[0])) // 2)
        return breaks[1:]

    def _widening(self, width: int) -> float:
        """The network drops letters from condensed type, so that is widened until its stems stand well apart."""
        middle = self.ink[self.height // 2]
        stems = np.flatnonzero(middle[1:] & ~middle[:-1])
        if len(stems) < 8 or width < self.width:
            return 1.0
        pitch = float(np.mean(np.minimum(np.diff(stems), self.height / 2)))
        return min(2.0, max(1.0, T.stem_pitch * self.height / pitch))

    @cached_property
    def _foreign(self) -> Ink:
        foreign = ((self.coverage > T.inked) & ~self._ownership.may_be_own).astype(np.uint8)
        own = cv2.dilate(self._ownership.may_be_own.astype(np.uint8), np.ones((5, 5), np.uint8))
        return np.asarray(cv2.dilate(foreign, np.ones((7, 7), np.uint8)) > own)

    @cached_property
    def _alone(self) -> Pixels:
        """The tail of a g in the line above would be read as an accent, so what is not this line's is painted out."""
        return (
            np.where(self._foreign[:, :, None], self._ground.colour.astype(np.uint8), self.pixels)
            if self.is_clear and self._ground.is_flat
            else self.pixels
        )

    def _dark_on_white(self) -> Pixels:
        own = np.clip((self.coverage - T.noise) / (1 - T.noise), 0, 1) * ~self._foreign
        return np.repeat((255 - 255 * own).astype(np.uint8)[:, :, None], 3, axis=2)


def gaps_in(ink: Ink) -> list[tuple[int, int]]:
    """The runs of columns with no ink, between the first mark and the last."""
    return [(int(a) + 1, int(b)) for a, b in pairwise(np.flatnonzero(ink.any(axis=0))) if b - a > 1]


def stroke_of(coverage: NDArray[Any]) -> float:
    """Twice the area of some strokes over their outline, which is their thickness."""
    ink = np.pad(np.clip((coverage - T.noise) / (1 - 2 * T.noise), 0, 1), 1)
    return float(2 * ink.sum() / max(np.hypot(*np.gradient(ink)).sum(), 1))


def is_struck(word: str, ink: Ink) -> bool:
    rows, columns = np.flatnonzero(ink.any(axis=1)), np.flatnonzero(ink.any(axis=0))
    if (letters := sum(map(str.isalnum, word))) < 2 or len(rows) < 6:
        return False
    height, width = np.ptp(rows), np.ptp(columns)
    middle = ink[
        rows[0] + round(T.strike_margin * height) : rows[0] + round((1 - T.strike_margin) * height),
        columns[0] : columns[-1] + 1,
    ]
    long = [
        max(map(len, row.tobytes().split(b"\0")))
        > (max(T.struck * width, 2 * height) if letters > 2 else max(width - 1, height))
        for row in middle
    ]
    # Heavy or blurred letters run together too, but over much of their height.
    return bool(any(long) and ink[rows[0] : rows[-1], columns[0] : columns[-1]].mean() < T.struck_density)


def cut_whole(page: Pixels, corners: Corners) -> Strip:
    """A detected box may end in the middle of a letter. It is then made longer."""
    strip = cut_strip(page, corners)
    for _ in range(4):
        before, after = map(int, strip.cut)
        if not ((before or after) and strip.is_clear):
            break
        along = corners[1] - corners[0]
        step = along / np.linalg.norm(along) * math.dist(corners[0], corners[3]) * T.row_drift
        corners = corners + np.array([-before, after, after, -before], np.float32)[:, None] * step
        strip = cut_strip(page, corners)
    return strip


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
    extra = round(T.strip_surround * size[1])
    whole, corner = (size[0] + 2 * extra, size[1] + 2 * extra), start - (along + down) * extra / zoom
    # Shrinking has to average, which a warp does not. So a large line's part of the page is shrunk first.
    shrink = int(1 / zoom + 0.5) if zoom < 1 else 1
    if shrink > 1:
        far = (
            corner
            + np.array([[0, 0], [1, 0], [0, 1], [1, 1]])
            @ np.array([along * whole[0], down * whole[1]])
            / zoom
        )
        x0, y0 = np.clip(far.min(axis=0), 0, np.array(page.shape[1::-1]) - 2 * shrink).clip(0).astype(int)
        x1, y1 = np.maximum(far.max(axis=0), (x0, y0)).astype(int) + 2 * shrink
        page = np.asarray(
            cv2.resize(page[y0:y1, x0:x1], None, fx=1 / shrink, fy=1 / shrink, interpolation=cv2.INTER_AREA),
            np.uint8,
        )
        corner = corner - np.array([x0, y0])
    step = 1 / zoom / shrink
    matrix = np.column_stack([along * step, down * step, corner / shrink + (along + down) * step / 2 - 0.5])
    flags = cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP
    pixels = cv2.warpAffine(
        page, matrix.astype(np.float32), whole, flags=flags, borderMode=cv2.BORDER_REPLICATE
    )
    ends = [start, start + along * width, start + along * width + down * height, start + down * height]
    return Strip(np.asarray(pixels, dtype=np.uint8), np.array(ends, dtype=np.float32), margin=extra)
