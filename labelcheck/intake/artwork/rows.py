"""Tidy the detector's boxes, which lean, break a line at wide spaces, and drop a lone letter at its end."""

import math

import numpy as np
from numpy.typing import NDArray

from labelcheck.intake.artwork.recognition import Corners

Bounds = NDArray[np.float32]
# Copy in separate columns may be joined here. It is parted again at the gap in its ink.
_REACH = 0.8
# A stray mark's box is tight, where a detected one is padded.
_STRAY_REACH = 1.3
# A photograph is full of stray marks, and reading them all would take too long.
_MOST_STRAYS, _MOST_OVERLOOKED = 400, 12


def bounds(line: Corners) -> Bounds:
    return np.concatenate([line.min(axis=0), line.max(axis=0)])


def whole_rows(lines: list[Corners], marks: Bounds) -> list[Corners]:
    """`marks` bound each letter-sized spot of ink that is in no line."""
    slanted = [line for line in lines if not _is_square(line)]
    boxes = [_squared(line) for line in lines if _is_square(line)]
    for axis in (0, 1):
        boxes = _joined(boxes, axis)
    boxes = [_extended(box, marks) for box in boxes]
    boxes += _overlooked(boxes, marks)
    for axis in (0, 1):
        boxes = _joined(boxes, axis)
    return slanted + [box[[0, 1, 2, 1, 2, 3, 0, 3]].reshape(4, 2) for box in boxes]


def _overlooked(boxes: list[Bounds], marks: Bounds) -> list[Bounds]:
    """A figure such as "6 g" may be missed altogether. Marks in a row, or level with a line, get a box."""
    sizes = marks[:, 2:] - marks[:, :2]
    centres = (marks[:, :2] + marks[:, 2:]) / 2
    free = np.ones(len(marks), bool)
    for box in boxes:
        # What stands this close to a line was already weighed when the line was extended.
        reach = _REACH * (box[2:] - box[:2]).min()
        along = np.array([reach, 0] if _runs_along(box, 0) else [0, reach])
        free &= ~((box[:2] - 2 * along <= centres) & (centres <= box[2:] + 2 * along)).all(axis=1)
    marks, sizes = marks[free], sizes[free]
    if len(marks) > _MOST_STRAYS:
        return []
    # A shape that recurs is a pattern, not a word.
    rare = (np.abs(sizes[:, None] - sizes[None]).max(axis=2) <= 1).sum(axis=1) <= 4
    strays = [mark + np.array([-6, -6, 6, 6], np.float32) for mark in marks[rare & (sizes.max(axis=1) >= 10)]]
    found = []
    for row in _joined(_joined(strays, 0, _STRAY_REACH), 1, _STRAY_REACH):
        height, middle = row[3] - row[1], (row[1] + row[3]) / 2
        level = any(box[1] < middle < box[3] and 0.6 < height / (box[3] - box[1]) < 1.4 for box in boxes)
        if level or not any(np.array_equal(row, stray) for stray in strays):
            found.append(row)
    return found[:_MOST_OVERLOOKED]


def _sides(line: Corners) -> tuple[float, float]:
    return math.dist(line[0], line[1]), math.dist(line[0], line[3])


def _is_square(line: Corners) -> bool:
    """Whether squaring it would move its ends by only a small part of its height."""
    short, long = sorted(_sides(line))
    drift = float(np.ptp(line, axis=0).min()) - short
    return drift < 0.35 * short or long < 2.5 * short


def _squared(line: Corners) -> Bounds:
    half = np.minimum(np.ptp(line, axis=0), np.array(_sides(line)) * 1.08) / 2
    return np.concatenate([line.mean(axis=0) - half, line.mean(axis=0) + half]).astype(np.float32)


def _runs_along(box: Bounds, axis: int) -> bool:
    """A box for one or two characters could run either way."""
    size = box[2:] - box[:2]
    return bool(size[axis] * 1.9 > size[1 - axis])


def _joined(boxes: list[Bounds], axis: int, reach: float = _REACH) -> list[Bounds]:
    across, rows = 1 - axis, list[Bounds]()
    for box in sorted(boxes, key=lambda each: each[axis]):
        for row in rows if _runs_along(box, axis) else ():
            heights = sorted((row[across + 2] - row[across], box[across + 2] - box[across]))
            shared = min(row[across + 2], box[across + 2]) - max(row[across], box[across])
            near = box[axis] - row[axis + 2] < reach * heights[0]
            short = min(row[axis + 2] - row[axis], box[axis + 2] - box[axis]) < 1.5 * heights[1]
            alike = heights[1] < (1.9 if short else 1.5) * heights[0]
            # Figures in a table stand one above another, and are no upright line.
            stacked = axis == 1 and _runs_along(row, 0) and _runs_along(box, 0)
            if not stacked and shared > 0.65 * heights[0] and alike and near and _runs_along(row, axis):
                row[:2], row[2:] = np.minimum(row[:2], box[:2]), np.maximum(row[2:], box[2:])
                break
        else:
            rows.append(box.copy())
    return rows


def _extended(box: Bounds, marks: Bounds) -> Bounds:
    axis = 0 if _runs_along(box, 0) else 1
    across, box = 1 - axis, box.copy()
    height = box[across + 2] - box[across]
    inside = (marks[:, across] > box[across] - 0.2 * height) & (
        marks[:, across + 2] < box[across + 2] + 0.2 * height
    )
    beside = marks[inside & (marks[:, axis + 2] - marks[:, axis] < 1.5 * height)]
    for _ in range(3):
        near = beside[
            (beside[:, axis] < box[axis + 2] + 0.8 * height)
            & (beside[:, axis + 2] > box[axis] - 0.8 * height)
        ]
        if len(near):
            box[:2], box[2:] = (
                np.minimum(box[:2], near[:, :2].min(axis=0) - 2),
                np.maximum(box[2:], near[:, 2:].max(axis=0) + 2),
            )
    return box
