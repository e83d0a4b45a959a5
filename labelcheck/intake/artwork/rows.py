"""Tidy the detector's boxes, which lean, overlap, and break a word between its letters."""

import math

import numpy as np

from labelcheck.domain.tolerances import TOLERANCES as T
from labelcheck.intake.artwork.recognition import Corners
from labelcheck.intake.artwork.shapes import Bounds, bounds, corners_of

__all__ = ["Bounds", "bounds", "whole_rows"]


def whole_rows(lines: list[Corners], marks: Bounds | tuple[()] = ()) -> list[Corners]:
    """`marks` bound spots of ink that are in no line. Each joins the line that it stands by, or gets a box."""
    lines = [*lines, *map(corners_of, marks)]
    slanted = [line for line in lines if not _is_square(line)]
    boxes = [_squared(line) for line in lines if _is_square(line)]
    for axis in (0, 1):
        boxes = _joined(boxes, axis)
    return slanted + [corners_of(box) for box in boxes]


def _sides(line: Corners) -> tuple[float, float]:
    return math.dist(line[0], line[1]), math.dist(line[0], line[3])


def _is_square(line: Corners) -> bool:
    """Whether squaring it would move its ends by only a small part of its height."""
    short, long = sorted(_sides(line))
    drift = float(np.ptp(line, axis=0).min()) - short
    return drift < T.row_drift * short or long < T.short_box * short


def _squared(line: Corners) -> Bounds:
    half = np.minimum(np.ptp(line, axis=0), np.array(_sides(line)) * T.straightened) / 2
    return np.concatenate([line.mean(axis=0) - half, line.mean(axis=0) + half]).astype(np.float32)


def _runs_along(box: Bounds, axis: int) -> bool:
    """A box for one or two characters could run either way."""
    size = box[2:] - box[:2]
    return bool(size[axis] * T.oblong > size[1 - axis])


def _joined(boxes: list[Bounds], axis: int) -> list[Bounds]:
    """Copy in separate columns may be joined here. It is parted again at the gap in its ink."""
    across, rows = 1 - axis, list[Bounds]()
    for box in sorted(boxes, key=lambda each: each[axis]):
        for row in rows if _runs_along(box, axis) else ():
            heights = sorted((row[across + 2] - row[across], box[across + 2] - box[across]))
            shared = min(row[across + 2], box[across + 2]) - max(row[across], box[across])
            short = min(row[axis + 2] - row[axis], box[axis + 2] - box[axis]) < T.oblong * heights[1]
            gap = (box[axis] - row[axis + 2]) / heights[0]
            near = gap < (T.row_reach if short else -T.row_drift)
            alike = heights[1] < (T.oblong if gap < -T.row_drift else T.row_heights_alike) * heights[0]
            # Figures in a table stand one above another, and are no upright line.
            stacked = axis == 1 and _runs_along(row, 0) and _runs_along(box, 0)
            if (
                not stacked
                and shared > T.row_overlap * heights[0]
                and alike
                and near
                and _runs_along(row, axis)
            ):
                row[:2], row[2:] = np.minimum(row[:2], box[:2]), np.maximum(row[2:], box[2:])
                break
        else:
            rows.append(box.copy())
    return rows
