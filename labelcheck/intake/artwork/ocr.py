"""Read a page's ink. Nothing here sees the approved copy, so no reading can lean toward it."""

import math
import re
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple

import cv2
import numpy as np
from rapidfuzz import fuzz

from labelcheck.domain.page import Mark
from labelcheck.domain.tolerances import TOLERANCES as T
from labelcheck.intake.artwork.consensus import Line, first_look, settled
from labelcheck.intake.artwork.curves import cut_arc, find_arcs
from labelcheck.intake.artwork.detection import find_text, look_closer
from labelcheck.intake.artwork.fragment import Fragment, Pixels, snapped, turn_between
from labelcheck.intake.artwork.lone_marks import read_lone_marks, read_ringed_letters
from labelcheck.intake.artwork.ocr_words import STRAY, fragments_of, outlines_of
from labelcheck.intake.artwork.recognition import Corners
from labelcheck.intake.artwork.rows import whole_rows
from labelcheck.intake.artwork.shapes import Bounds, Shapes, bounds, centres, groups, sizes, within
from labelcheck.intake.artwork.strips import cut_whole
from labelcheck.intake.artwork.unexplained import (
    could_be_lettering,
    is_a_cell_wall,
    is_junk,
    is_ornament,
    remaining_marks,
)

# The detector is best at letters of this height, in pixels.
_LETTER_HEIGHT, _GREATEST_ZOOM = 22, 3.0
# A photograph is all unexplained ink, so second looks are rationed.
_CLOSE_LOOK_PIXELS, _MOST_CLOSE_LOOKS, _MOST_SEALS = 1_500_000, 40, 24
_LONGEST_ARC = 30
_AFAR = 420
_FEWEST_LETTERS = 3
_WIDER_LOOKS = (1.35, 0.85)
_TELLING = 5
_SAME_WORDS = 75


class InkReading(NamedTuple):
    fragments: list[Fragment]
    marks: list[Mark]


def read_ink(page: Pixels) -> list[Fragment]:
    return read_shapes(Shapes(page.copy())).fragments


def read_shapes(shapes: Shapes, live: Sequence[Fragment] = ()) -> InkReading:
    """The detector goes over the page, and then each patch of ink that is still unexplained gets a second look.

    `live` is the text that has been rubbed out of the page. It shows which way copy runs, and where its rows are.
    """
    reader = _Reader(shapes, live)
    reader.lines = _distinct(reader.read_boxes(find_text(shapes.page, shapes)), [])
    reader.look_from_afar()
    reader.look_closer()
    reader.look_round_seals()
    fragments = [each for line in reader.lines for each in _words(settled(line.line), shapes)]
    fragments = _without_doubles(fragments)
    _number_the_list(fragments)
    fragments += read_lone_marks(shapes, fragments, live)
    fragments += read_ringed_letters(shapes, fragments)
    return InkReading(fragments, remaining_marks(shapes, fragments, live))


def _words(line: Line, shapes: Shapes) -> list[Fragment]:
    """Where the ink has shapes that the reading lacks, a wider look may find their characters."""
    fragments = fragments_of(line)
    for stretch in _WIDER_LOOKS:
        if _strays(fragments) and line.is_sure:
            again = settled(Line(line.strip, line.strip.read(stretch)))
            if (
                again.is_sure
                and len(again.marks) > len(line.marks)
                and _strays(more := fragments_of(again)) < _strays(fragments)
            ):
                line, fragments = again, more
    for each in fragments:
        each.tokens = [token for token in each.tokens if not is_a_cell_wall(token, each, shapes)]
    return [each for each in fragments if each.tokens and not is_ornament(each, line, shapes)]


def _without_doubles(fragments: list[Fragment]) -> list[Fragment]:
    """A strip may run on into the next, and read the end of a word that is read whole there."""
    ends = [(each, token) for each in fragments for token in {each.tokens[0], each.tokens[-1]}]
    boxes = np.array([token.box for _, token in ends]).reshape(-1, 4)
    for fragment, token in ends:
        for at in np.flatnonzero(
            (
                (boxes[:, :2] <= centres(np.array(token.box)))
                & (centres(np.array(token.box)) <= boxes[:, 2:])
            ).all(axis=1)
        ):
            owner, whole = ends[at]
            if (
                owner is not fragment
                and token.text in whole.text
                and whole in owner.tokens
                and token in fragment.tokens
            ):
                fragment.tokens.remove(token)
    return [each for each in fragments if each.tokens]


def _strays(fragments: list[Fragment]) -> int:
    return sum(token.remark == STRAY for fragment in fragments for token in fragment.tokens)


def _number_the_list(fragments: list[Fragment]) -> None:
    """In some typefaces 1 is a plain stroke. "(I)" is "(1)" on a page that goes on with "(2)" and not "(II)"."""
    said = " ".join(fragment.text for fragment in fragments)
    for fragment in fragments if "(2)" in said and "(II)" not in said else ():
        fragment.tokens = [
            token._replace(text=re.sub(r"\([Il]\)", "(1)", token.text)) for token in fragment.tokens
        ]


class _Read(NamedTuple):
    line: Line
    outlines: list[Corners]
    """Round the ink that its words explain, which may be less than the strip holds."""
    extent: Bounds


class _Reader:
    def __init__(self, shapes: Shapes, live: Sequence[Fragment]) -> None:
        self.shapes, self.page = shapes, shapes.page
        self.lines: list[_Read] = []
        self._seals: list[tuple[Bounds, float]] = []
        self.known = [(np.array(each.box, np.float32), float(each.angle)) for each in live]
        """The bounds and direction of each line whose direction is beyond doubt."""

    def read_boxes(self, boxes: list[Corners]) -> list[_Read]:
        # "9 g" upside down is "66". So long lines go first, and a line is presumed to run as its neighbour does.
        lines = []
        for corners in sorted(boxes, key=lambda line: -np.ptp(line, axis=0).max()):
            lines.append(line := self._best_way_up(corners))
            if len(line.marks) > _TELLING and line.is_sure:
                self.known.append((bounds(corners), line.strip.angle))
        return self._with_outlines(lines)

    def _with_outlines(self, lines: Iterable[Line]) -> list[_Read]:
        outlined = ((line, outlines_of(line)) for line in lines if not is_junk(line))
        return [_Read(line, outlines, bounds(np.vstack(outlines))) for line, outlines in outlined if outlines]

    def _best_way_up(self, corners: Corners) -> Line:
        presumed = self._nearest_direction(bounds(corners))
        ways = [np.roll(corners, -turn, axis=0) for turn in range(4)]
        ways.sort(key=lambda way: turn_between(math.degrees(math.atan2(*(way[1] - way[0])[::-1])), presumed))
        tried = []
        for rank, way in enumerate(ways):
            # A lone figure is taller than it is wide, so the presumed way is tried unless the box is far too long.
            if math.dist(way[0], way[3]) > T.oblong * (1.5 if rank == 0 else 1) * math.dist(way[0], way[1]):
                continue
            line = first_look(cut_whole(self.page, way))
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

    def _unexplained(self) -> Bounds:
        sure = (each for each in self.lines if each.line.confidence >= T.plainly_upright)
        stray = self.shapes.outside(outline for each in sure for outline in each.outlines)
        return self.shapes.without_dots(stray[sizes(stray).max(axis=1) >= T.smallest_letter])

    def look_from_afar(self) -> None:
        """Display type is too large for the detector at the size that suits the small print."""
        stray, side = self._unexplained(), max(self.page.shape)
        large = stray[sizes(stray).max(axis=1) > side * _LETTER_HEIGHT / _AFAR / 1.5]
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
            letter = float(np.median(np.minimum(sizes(group).max(axis=1), 1.5 * sizes(group).min(axis=1))))
            zoom, extent = min(_GREATEST_ZOOM, _LETTER_HEIGHT / letter), bounds(group)
            # Lines that were found in part are found again, whole.
            parts = [
                each.extent
                for each in self.lines
                if within(group, each.extent).any() and sizes(each.extent).min() < 3 * letter
            ]
            area = bounds(np.vstack([extent, *parts])) + np.array([-1, -1, 1, 1]) * 1.5 * letter
            if (cost := sizes(area).prod() * zoom**2) <= budget:
                budget -= cost
                found = whole_rows(look_closer(self.page, area, zoom, self._is_sideways(area)))
                self.offer(self.read_boxes([box for box in found if within(group, bounds(box)).any()]))
            self._seals += [(extent, letter)] if min(sizes(extent)) > 1.5 * letter else []

    def look_round_seals(self) -> None:
        """A short line that leans, bends or reads badly may be a part of one."""
        for line, _, extent in self.lines:
            is_odd = snapped(line.strip.angle) % 90 or line.confidence < T.plainly_upright or _bends(line)
            if _FEWEST_LETTERS <= len(line.marks) <= _LONGEST_ARC and is_odd:
                length = (line.marks[-1].x - line.marks[0].x) * line.strip.width * line.strip.scale
                self._seals.insert(0, (extent, 1.3 * length / (len(line.marks) - 1)))
        for extent, letter in self._seals[:_MOST_SEALS]:
            if T.smallest_letter <= letter <= T.display_letter and not any(
                each.line.strip.bend and _within_arc(extent, each) for each in self.lines
            ):
                self.offer(self._round_a_seal(extent, letter))

    def _is_sideways(self, area: Bounds) -> bool:
        width, height = sizes(area)
        is_among_sideways = turn_between(self._nearest_direction(area) % 180, 90) < 45
        return bool(height > T.oblong * width or (is_among_sideways and width < T.oblong * height))

    def _round_a_seal(self, extent: Bounds, letter: float) -> list[_Read]:
        readings = (
            max(
                (first_look(cut_arc(self.page, arc, way)) for way in (True, False)),
                key=lambda line: line.merit,
            )
            for arc in find_arcs(self.page, extent, letter)
        )
        return self._with_outlines(
            line for line in readings if line.is_sure and len(line.marks) > _FEWEST_LETTERS
        )

    def offer(self, found: list[_Read]) -> None:
        """New readings take the place of those that they overlap, if they are the better account of that ink."""
        new = _distinct(found, [])
        for one in new:
            rivals = [old for old in self.lines if _overlaps(old, one)]
            together = [each for each in new if each is one or any(_overlaps(each, old) for old in rivals)]
            rivals = [
                old
                for old in self.lines
                if any(_overlaps(old, x) for x in together) and _is_kept_in(old, together)
            ]
            ours, theirs = (sum(max(0, each.line.merit) for each in side) for side in (together, rivals))
            # Straight boxes along a curve overlap, and so read some letters twice.
            ours *= 1 + T.benefit_of_the_doubt * (one.line.strip.bend is not None and len(rivals) > 1)
            if ours > theirs + T.better_reading * (3 if one.line.strip.bend else 1):
                self.lines = _distinct(
                    together, [old for old in self.lines if not any(old is x for x in rivals)]
                )


def _bends(line: Line) -> bool:
    """Whether the middle of its ink is higher or lower than both ends."""
    columns = np.flatnonzero(line.strip.ink.any(axis=0))
    parts = [
        np.nonzero(line.strip.ink[:, part])[0].mean() for part in np.array_split(columns, 5) if part.size
    ]
    return len(parts) == 5 and abs(parts[2] - (parts[0] + parts[4]) / 2) > T.thin * line.strip.height


def _within_arc(extent: Bounds, arc: _Read) -> bool:
    return bool((arc.extent[:2] <= extent[:2] + 3).all() and (extent[2:] - 3 <= arc.extent[2:]).all())


def _is_kept_in(old: _Read, new: list[_Read]) -> bool:
    """Words that were read surely are never given up for others."""
    if not old.line.is_sure or len(old.line.marks) < _FEWEST_LETTERS:
        return True
    return any(
        fuzz.partial_ratio(old.line.text, each.line.text, processor=str.lower) >= _SAME_WORDS for each in new
    )


def _distinct(new: list[_Read], kept: list[_Read]) -> list[_Read]:
    """Of two readings of the same ink, the better stays."""
    for each in sorted(new, key=lambda each: -each.line.merit):
        rivals = [old for old in kept if _overlaps(each, old)]
        kept += [] if rivals and _is_kept_in(each, rivals) else [each]
    return kept


def _overlaps(a: _Read, b: _Read) -> bool:
    first, second = a.extent, b.extent
    if first[2] <= second[0] or second[2] <= first[0] or first[3] <= second[1] or second[3] <= first[1]:
        return False
    area = bounds(np.vstack([first, second]))
    zoom, masks = 400 / sizes(area).max(), np.zeros((2, 401, 401), np.uint8)
    for mask, each in zip(masks, (a, b), strict=True):
        cv2.fillPoly(mask, [((outline - area[:2]) * zoom).astype(np.int32) for outline in each.outlines], 1)
    # A word inside a picture that was misread as a letter is not a reading of the same ink.
    smaller, larger = sorted(each.line.strip.scale * each.line.strip.height for each in (a, b))
    is_nested = larger > 3 * smaller and min(len(a.line.marks), len(b.line.marks)) > 2
    short, long = sorted((a.line.text, b.line.text), key=len)
    share = T.same_ink / (3 if len(short) > _FEWEST_LETTERS and short in long and short != long else 1)
    return bool(not is_nested and (masks[0] & masks[1]).sum() > share * min(masks[0].sum(), masks[1].sum()))
