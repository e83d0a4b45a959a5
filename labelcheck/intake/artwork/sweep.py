"""Go over a page for its lines of ink, and look again wherever some is left unexplained."""

import math
from collections.abc import Iterable, Sequence
from itertools import islice

import numpy as np

from labelcheck.domain.tolerances import TOLERANCES as T
from labelcheck.intake.artwork.consensus import Line, first_look
from labelcheck.intake.artwork.curves import arcs_on_the_ring, cut_arc, find_arcs
from labelcheck.intake.artwork.detection import find_text, look_closer
from labelcheck.intake.artwork.fragment import Fragment, snapped, turn_between
from labelcheck.intake.artwork.ocr_words import outlines_of
from labelcheck.intake.artwork.recognition import Corners
from labelcheck.intake.artwork.rivals import Read, distinct, improved
from labelcheck.intake.artwork.rows import whole_rows
from labelcheck.intake.artwork.shapes import Bounds, Shapes, bounds, groups, sizes, within
from labelcheck.intake.artwork.strips import cut_whole
from labelcheck.intake.artwork.unexplained import (
    could_be_lettering,
    is_junk,
)

# The detector is best at letters of this height, in pixels.
_LETTER_HEIGHT, _GREATEST_ZOOM = 22, 3.0
# A photograph is all unexplained ink, so second looks are rationed.
_CLOSE_LOOK_PIXELS, _MOST_CLOSE_LOOKS, _MOST_SEALS = 1_500_000, 40, 24
_LONGEST_ARC = 30
_AFAR = 420
_FEWEST_LETTERS = 3
_TELLING = 5


def read_lines(shapes: Shapes, live: Sequence[Fragment]) -> list[Line]:
    sweep = _Sweep(shapes, live)
    sweep.lines = distinct(sweep.read_boxes(find_text(shapes.page, shapes)), [])
    sweep.look_from_afar()
    sweep.look_closer()
    sweep.look_round_seals()
    return [each.line for each in sweep.lines]


class _Sweep:
    def __init__(self, shapes: Shapes, live: Sequence[Fragment]) -> None:
        self.shapes, self.page = shapes, shapes.page
        self.lines: list[Read] = []
        self._seals: list[tuple[Bounds, float]] = []
        self.known = [(np.array(each.box, np.float32), float(each.angle)) for each in live]
        """The bounds and direction of each line whose direction is beyond doubt."""

    def read_boxes(self, boxes: list[Corners]) -> list[Read]:
        # "9 g" upside down is "66". So long lines go first, and a line is presumed to run as its neighbour does.
        lines = []
        for corners in sorted(boxes, key=lambda line: -np.ptp(line, axis=0).max()):
            lines.append(line := self._best_way_up(corners))
            if len(line.marks) > _TELLING and line.is_sure:
                self.known.append((bounds(corners), line.strip.angle))
        return self._with_outlines(lines)

    def _with_outlines(self, lines: Iterable[Line]) -> list[Read]:
        outlined = ((line, outlines_of(line)) for line in lines if not is_junk(line))
        return [Read(line, outlines, bounds(np.vstack(outlines))) for line, outlines in outlined if outlines]

    def _best_way_up(self, corners: Corners) -> Line:
        presumed = self._nearest_direction(bounds(corners))
        ways = [np.roll(corners, -turn, axis=0) for turn in range(4)]
        ways.sort(key=lambda way: turn_between(math.degrees(math.atan2(*(way[1] - way[0])[::-1])), presumed))
        tried = []
        # Where copy close by runs both ways, neither is presumed strongly.
        is_open = self._runs_both_ways(bounds(corners))
        for rank, way in enumerate(ways):
            # A lone figure is taller than it is wide, so the presumed way is tried unless the box is far too long.
            if math.dist(way[0], way[3]) > (T.tallest_figure if rank == 0 else T.oblong) * math.dist(
                way[0], way[1]
            ):
                continue
            line = first_look(cut_whole(self.page, way))
            benefit = T.benefit_of_the_doubt * len(line.marks) * (rank == 0 and len(line.marks) <= _TELLING)
            benefit = min(benefit, T.benefit_of_the_doubt) if is_open else benefit
            tried.append((line.merit + benefit * (line.merit > 0), line))
            is_telling = len(line.marks) > _TELLING if is_open else len(line.marks) > 1 or rank == 0
            if line.confidence >= T.plainly_upright and is_telling:
                break
        return max(tried, key=lambda each: each[0])[1]

    def _nearest_direction(self, box: Bounds) -> float:
        if not self.known:
            return 0.0
        others = np.array([each[0] for each in self.known])
        gaps = np.maximum(np.maximum(others[:, :2] - box[2:], box[:2] - others[:, 2:]), 0)
        return self.known[int(np.linalg.norm(gaps, axis=1).argmin())][1]

    def _runs_both_ways(self, box: Bounds) -> bool:
        """Whether there are lines in its row that run to the right, and lines that run to the left."""
        reach = T.row_pitch * (box[3] - box[1])
        return {0, 180} <= {snapped(angle) for other, angle in self.known if abs(other[1] - box[1]) < reach}

    def _unexplained(self) -> Bounds:
        sure = (each for each in self.lines if each.line.confidence >= T.plainly_upright)
        stray = self.shapes.outside(outline for each in sure for outline in each.outlines)
        return self.shapes.without_dots(stray[sizes(stray).max(axis=1) >= T.smallest_letter])

    def look_from_afar(self) -> None:
        """Display type is too large for the detector at the size that suits the small print."""
        stray, side = self._unexplained(), max(self.page.shape)
        large = stray[sizes(stray).max(axis=1) > side * _LETTER_HEIGHT / _AFAR / T.letter_height]
        if len(large) > 1:
            area = bounds(large) + np.array([-1, -1, 1, 1]) * side / 20
            found = look_closer(self.page, area, 1 / math.ceil(side / _AFAR))
            self.offer(self.read_boxes([box for box in found if within(large, bounds(box)).any()]))

    def look_closer(self) -> None:
        """Look at each group of unexplained shapes at the size that suits it."""
        budget = float(max(_CLOSE_LOOK_PIXELS, self.page.size / 30))
        likely = (each for each in groups(self._unexplained()) if len(each) >= _FEWEST_LETTERS)
        for group in islice(
            (each for each in likely if could_be_lettering(each, self.shapes)), _MOST_CLOSE_LOOKS
        ):
            letter = float(
                np.median(np.minimum(sizes(group).max(axis=1), T.letter_height * sizes(group).min(axis=1)))
            )
            zoom, extent = min(_GREATEST_ZOOM, _LETTER_HEIGHT / letter), bounds(group)
            # Lines that were found in part are found again, whole.
            parts = [
                each.extent
                for each in self.lines
                if within(group, each.extent).any() and sizes(each.extent).min() < 3 * letter
            ]
            area = bounds(np.vstack([extent, *parts])) + np.array([-1, -1, 1, 1]) * T.letter_height * letter
            if (cost := sizes(area).prod() * zoom**2) <= budget:
                budget -= cost
                found = whole_rows(look_closer(self.page, area, zoom, self._is_sideways(area)))
                self.offer(self.read_boxes([box for box in found if within(group, bounds(box)).any()]))
            self._seals += [(extent, letter)] if min(sizes(extent)) > T.letter_height * letter else []

    def look_round_seals(self) -> None:
        """A short line that leans, bends or reads badly may be a part of one."""
        for line, _, extent in self.lines:
            is_odd = (
                snapped(line.strip.angle) % 90 or line.confidence < T.plainly_upright or line.strip.is_bowed
            )
            if _FEWEST_LETTERS <= len(line.marks) <= _LONGEST_ARC and is_odd:
                length = (line.marks[-1].x - line.marks[0].x) * line.strip.width * line.strip.scale
                self._seals.insert(0, (extent, T.arc_letter * length / (len(line.marks) - 1)))
        for extent, letter in self._seals[:_MOST_SEALS]:
            if T.smallest_letter <= letter <= T.display_letter and not any(
                each.line.strip.bend and _within_arc(extent, each) for each in self.lines
            ):
                self.offer(self._round_a_seal(extent, letter))

    def _is_sideways(self, area: Bounds) -> bool:
        width, height = sizes(area)
        is_among_sideways = turn_between(self._nearest_direction(area) % 180, 90) < 45
        return bool(height > T.oblong * width or (is_among_sideways and width < T.oblong * height))

    def _round_a_seal(self, extent: Bounds, letter: float) -> list[Read]:
        arcs = list(find_arcs(self.page, extent, letter))
        arcs += arcs_on_the_ring(self.page, max(arcs, key=lambda arc: arc.end - arc.start)) if arcs else ()
        readings = (
            max(
                (first_look(cut_arc(self.page, arc, way)) for way in (True, False)),
                key=lambda line: line.merit,
            )
            for arc in arcs
        )
        return self._with_outlines(
            line for line in readings if line.is_sure and len(line.marks) >= _FEWEST_LETTERS
        )

    def offer(self, found: list[Read]) -> None:
        self.lines = improved(self.lines, found)


def _within_arc(extent: Bounds, arc: Read) -> bool:
    return bool((arc.extent[:2] <= extent[:2] + 3).all() and (extent[2:] - 3 <= arc.extent[2:]).all())
