"""Read a page's ink. Nothing here sees the approved copy, so no reading can lean toward it."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from labelcheck.domain.page import Mark
from labelcheck.domain.tolerances import TOLERANCES as T
from labelcheck.intake.artwork.consensus import Line, first_look, settled
from labelcheck.intake.artwork.curves import cut_arc, find_arcs
from labelcheck.intake.artwork.detection import find_text, look_closer
from labelcheck.intake.artwork.fragment import Fragment, Pixels, turn_between
from labelcheck.intake.artwork.ocr_words import fragments_of
from labelcheck.intake.artwork.recognition import Corners
from labelcheck.intake.artwork.rows import whole_rows
from labelcheck.intake.artwork.shapes import Bounds, Shapes, bounds, corners_of, groups, sizes, within
from labelcheck.intake.artwork.strips import cut_strip
from labelcheck.intake.artwork.unexplained import could_be_lettering, is_ornament, remaining_marks

# The detector is best at letters of this height, in pixels.
_LETTER_HEIGHT, _GREATEST_ZOOM = 22, 3.0
# A photograph is all unexplained ink, so second looks are rationed.
_CLOSE_LOOK_PIXELS, _MOST_CLOSE_LOOKS, _MOST_LONE_MARKS = 1_500_000, 30, 60
_FEWEST_LETTERS = 3
_TELLING = 5


class InkReading(NamedTuple):
    fragments: list[Fragment]
    marks: list[Mark]


def read_ink(page: Pixels) -> list[Fragment]:
    return read_shapes(Shapes(page)).fragments


def read_shapes(shapes: Shapes, live: Sequence[Fragment] = ()) -> InkReading:
    """The detector goes over the page, and then each patch of ink that is still unexplained gets a second look.

    `live` is the text that has been rubbed out of the page. It shows which way copy runs, and where its rows are.
    """
    reader = _Reader(shapes, live)
    reader.lines = reader.read_boxes(find_text(shapes.page, shapes))
    reader.look_again()
    reader.read_lone_marks()
    lines = [settled(line) for line in reader.lines]
    fragments = [each for line in lines for each in fragments_of(line) if not is_ornament(each, line, shapes)]
    return InkReading(fragments, remaining_marks(shapes, fragments, live))


class _Reader:
    def __init__(self, shapes: Shapes, live: Sequence[Fragment]) -> None:
        self.shapes, self.page = shapes, shapes.page
        self.lines: list[Line] = []
        self.known = [(np.array(each.box, np.float32), float(each.angle), each.size) for each in live]
        """The bounds, direction and height of each line whose direction is beyond doubt."""

    def read_boxes(self, boxes: list[Corners]) -> list[Line]:
        # "9 g" upside down is "66". So long lines go first, and a line is presumed to run as its neighbour does.
        lines = []
        for corners in sorted(boxes, key=lambda line: -np.ptp(line, axis=0).max()):
            lines.append(line := self._best_way_up(corners))
            if len(line.marks) > _TELLING and line.is_sure:
                self.known.append((bounds(corners), line.strip.angle, line.strip.scale * line.strip.height))
        return [line for line in lines if line.marks]

    def _best_way_up(self, corners: Corners) -> Line:
        shape = math.dist(corners[0], corners[3]) / max(1.0, math.dist(corners[0], corners[1]))
        presumed = self._nearest_direction(bounds(corners))
        ways = [np.roll(corners, -turn, axis=0) for turn in range(4)]
        ways.sort(key=lambda way: turn_between(math.degrees(math.atan2(*(way[1] - way[0])[::-1])), presumed))
        # A lone figure is taller than it is wide, so the presumed way is tried unless the box is far too long.
        tried = []
        for rank, way in enumerate(ways):
            tallness = math.dist(way[0], way[3]) / max(1.0, math.dist(way[0], way[1]))
            if tallness > T.oblong * (1.5 if rank == 0 else 1) and max(shape, 1 / shape) > T.oblong:
                continue
            line = first_look(cut_strip(self.page, way))
            benefit = T.benefit_of_the_doubt * len(line.marks) * (rank == 0 and len(line.marks) <= _TELLING)
            tried.append((line.merit + benefit * (line.merit > 0), line))
            if line.confidence >= T.plainly_upright and (len(line.marks) > 1 or rank == 0):
                break
        return max(tried, key=lambda each: each[0])[1]

    def _nearest_direction(self, box: Bounds) -> float:
        if not self.known:
            return 0.0
        others = np.array([each[0] for each in self.known])
        gaps = np.maximum(np.maximum(others[:, :2] - box[2:], box[:2] - others[:, 2:]), 0)
        return self.known[int(np.linalg.norm(gaps, axis=1).argmin())][1]

    def _unexplained(self, lines: list[Line]) -> Bounds:
        stray = self.shapes.outside(line.strip.outline for line in lines)
        return stray[sizes(stray).max(axis=1) >= T.smallest_letter]

    def look_again(self) -> None:
        """Look at each group of unexplained shapes at the size that suits it, and then as a seal."""
        budget = float(_CLOSE_LOOK_PIXELS)
        stray = self._unexplained([line for line in self.lines if line.confidence >= T.plainly_upright])
        likely = [each for each in groups(stray) if len(each) >= _FEWEST_LETTERS and could_be_lettering(each, self.shapes)]
        for group in likely[:_MOST_CLOSE_LOOKS]:
            letter = float(np.median(np.minimum(sizes(group).max(axis=1), 1.5 * sizes(group).min(axis=1))))
            zoom, extent = min(_GREATEST_ZOOM, _LETTER_HEIGHT / letter), bounds(group)
            # Lines that were found in part are found again, whole.
            parts = [line.strip.outline for line in self.lines if within(group, bounds(line.strip.outline)).any()]
            area = bounds(np.vstack([extent.reshape(2, 2), *parts])) + np.array([-1, -1, 1, 1]) * 1.5 * letter
            if (cost := sizes(area).prod() * zoom**2) <= budget:
                budget -= cost
                found = whole_rows(look_closer(self.page, area, zoom), group)
                self._offer(self.read_boxes([box for box in found if within(group, bounds(box)).any()]))
            if len(group) >= _TELLING and min(sizes(extent)) > 1.5 * letter:
                self._offer(self._round_a_seal(extent + np.array([-3, -3, 3, 3]) * letter, letter))

    def _round_a_seal(self, area: Bounds, letter: float) -> list[Line]:
        readings = (
            max((first_look(cut_arc(self.page, arc, way)) for way in (True, False)), key=lambda line: line.merit)
            for arc in find_arcs(self.page, area, letter)
        )
        return [line for line in readings if line.is_sure]

    def _offer(self, new: list[Line]) -> None:
        """A new reading takes the place of those that it overlaps, if it is the better account of their ink."""
        for line in sorted(new, key=lambda each: -each.merit):
            rivals = [old for old in self.lines if _overlaps(old, line)]
            together = [each for each in new if each is line or any(_overlaps(each, old) for old in rivals)]
            if sum(each.merit for each in together) > sum(max(0, old.merit) for old in rivals) + T.better_reading:
                kept = [old for old in self.lines if not any(old is each for each in rivals)]
                self.lines = kept + [each for each in together if not any(_overlaps(each, old) for old in kept)]

    def read_lone_marks(self) -> None:
        """The detector misses a figure or a dagger that stands alone in a table. Such marks are level with a line."""
        tried = 0
        for group in groups(self._unexplained(self.lines)):
            box = bounds(group)
            if len(group) > _TELLING or tried == _MOST_LONE_MARKS:
                continue
            if (row := self._row_of(box)) is not None and self.shapes.is_isolated(box, sizes(box).max() / 5):
                tried += 1
                line = self._best_way_up(corners_of(row))
                if line.confidence >= T.legible and not any(_overlaps(line, old) for old in self.lines):
                    self.lines.append(line)

    def _row_of(self, box: Bounds) -> Bounds | None:
        """The box, padded as the detector would, if it is level with a line of about its height."""
        for other, angle, height in self.known:
            across = 1 if turn_between(angle % 180, 90) > 45 else 0
            own = box[across + 2] - box[across]
            if other[across] < (box[across] + box[across + 2]) / 2 < other[across + 2] and 0.4 < own / height < 2.5:
                return box + np.array([-1, -1, 1, 1], np.float32) * 0.2 * own
        return None


def _overlaps(a: Line, b: Line) -> bool:
    first, second = bounds(a.strip.outline), bounds(b.strip.outline)
    if (np.minimum(first[2:], second[2:]) <= np.maximum(first[:2], second[:2])).any():
        return False
    area = bounds(np.vstack([first, second]))
    zoom = 200 / sizes(area).max()
    masks = [
        cv2.fillPoly(np.zeros((201, 201), np.uint8), [((line.strip.outline - area[:2]) * zoom).astype(np.int32)], 1)
        for line in (a, b)
    ]
    return bool((masks[0] & masks[1]).sum() > T.same_ink * min(masks[0].sum(), masks[1].sum()))
