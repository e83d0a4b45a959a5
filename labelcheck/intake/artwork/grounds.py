"""Tell a line's ink from its ground, which may change colour along the line."""

from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from labelcheck.domain.tolerances import TOLERANCES as T
from labelcheck.intake.artwork.fragment import Pixels

Window = tuple[slice, slice]


class Ground(NamedTuple):
    colour: NDArray[np.float32]
    """The colour at the line's edges."""
    coverage: NDArray[np.float32]
    """How much ink is on each pixel, from 0 to 1, whatever the colours."""
    is_flat: bool


def flat_ground(picture: Pixels, core: Window) -> Ground:
    """`core` is the line's own part of the picture."""
    line = picture[core]
    edges = [line[0], line[-1], line[:, 0], line[:, -1]]
    colour = np.asarray(np.median(np.concatenate(edges), axis=0), np.float32)
    # In a ruled table the top and the foot may both lie on rules, whose colour is on little else.
    if (_length(line[::2, ::4] - colour) < T.least_edge).mean() < T.least_ground:
        inner = np.concatenate([line[len(line) // 8], line[-len(line) // 8], *edges[2:]])
        colour = np.asarray(np.median(inner, axis=0), np.float32)
    distance = _length(picture - colour)
    return Ground(
        colour, np.asarray(np.clip(distance / _full_ink(_body(distance[core])), 0, 1), np.float32), True
    )


def has_broad_patches(ink: NDArray[np.bool_]) -> bool:
    """Strokes are thin. What is broad, and is not of the ground's colour, may be another ground."""
    broad = cv2.morphologyEx(ink.astype(np.uint8), cv2.MORPH_OPEN, _brush(len(ink)))
    return bool(_body(broad).mean() > T.second_ground)


def varied_ground(picture: Pixels, core: Window) -> NDArray[np.float32] | None:
    """Closing rubs out dark strokes and opening light ones. The ground is whichever then goes on above and below.

    Returns the coverage of the ink, if the line has ink of one colour on such a ground.
    """
    brush = _brush(len(picture[core]))
    grounds = (
        cv2.morphologyEx(picture, way, brush).astype(np.float32) for way in (cv2.MORPH_CLOSE, cv2.MORPH_OPEN)
    )
    ground = min(grounds, key=lambda each: _unevenness(each[core]))
    offset = picture - ground
    distance = _body(_length(offset)[core])
    solid = distance >= _full_ink(distance)
    if not solid.any() or _unevenness(ground[core]) > T.inked * distance[solid].mean():
        return None  # It is heavy type, or a picture.
    toward = np.median(_body(picture[core])[solid], axis=0).astype(np.float32) - ground
    share = np.einsum("ijk,ijk->ij", offset, toward) / np.maximum(_length(toward), T.least_contrast) ** 2
    return np.asarray(np.clip(share, 0, 1), np.float32)


def _unevenness(ground: NDArray[np.float32]) -> float:
    middle, edge = len(ground) // 2, len(ground) // 12
    return float(np.minimum(*(_length(ground[[at]] - ground[[middle]]) for at in (edge, -1 - edge))).mean())


def _brush(height: int) -> NDArray[np.uint8]:
    return np.ones((round(T.broadest_stroke * height) | 1,) * 2, np.uint8)


def _body(line: NDArray[Any]) -> NDArray[Any]:
    return line[len(line) // 4 : -len(line) // 4]


def _length(offset: NDArray[Any]) -> NDArray[np.float32]:
    return np.asarray(np.sqrt(np.einsum("ijk,ijk->ij", offset, offset)), np.float32)


def _full_ink(distance: NDArray[np.float32]) -> float:
    """Most of a wide strip may be blank, so the ink's colour is judged among the pixels that have some."""
    inked = distance[distance > distance.max() / 4]
    return max(float(np.percentile(inked, 85)) if inked.size else 0.0, T.faintest)
