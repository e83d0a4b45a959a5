"""Which runs stand beside, above and below each other, and which are parts of one line."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import pairwise

import numpy as np

from labelcheck.domain.page import Rectangle, Run
from labelcheck.domain.tolerances import TOLERANCES as T
from labelcheck.intake.artwork.fragment import Fragment, turn_between, upright
from labelcheck.wording.scripts import is_right_to_left

_LONGEST_ROW = 16


def split_at_rules(fragment: Fragment, rules: Sequence[Rectangle]) -> list[Fragment]:
    """Words on either side of a ruled line are in different cells, however close they stand."""
    axis, box = int(fragment.angle % 180 == 90), fragment.box
    crossing = [
        (rule[axis] + rule[axis + 2]) / 2
        for rule in (rules if len(fragment.tokens) > 1 and fragment.angle % 90 == 0 else ())
        if box[axis] < rule[axis] < rule[axis + 2] < box[axis + 2]
        and rule[1 - axis] < box[1 - axis]
        and rule[3 - axis] > box[3 - axis]
    ]
    cuts = [
        at
        for at, (a, b) in enumerate(pairwise(token.box for token in fragment.tokens), 1)
        if any(min(a[axis + 2], b[axis + 2]) < rule < max(a[axis], b[axis]) for rule in crossing)
    ]
    return [
        replace(fragment, tokens=fragment.tokens[a:b]) for a, b in pairwise([0, *cuts, len(fragment.tokens)])
    ]


class Neighbours:
    """Runs are named by their places in `runs`. Left and right are as the reader of each run sees them."""

    def __init__(self, runs: Sequence[Run], ruled_lines: Sequence[Rectangle]) -> None:
        self.runs = runs
        self.right: list[list[int]] = [[] for _ in runs]
        """The first run to the right on each line that it is level with. A tall run is level with several."""
        self.left: list[int | None] = [None] * len(runs)
        self.below: list[list[int]] = [[] for _ in runs]
        """The runs under it, on the nearest line, from the left."""
        self.above: list[list[int]] = [[] for _ in runs]
        self._rules = np.array(ruled_lines, float).reshape(-1, 4)
        for angle in {run.angle for run in runs}:
            self._survey(angle)

    def _survey(self, angle: int) -> None:
        places = np.array(
            [
                at
                for at, run in enumerate(self.runs)
                if turn_between(run.angle, angle) <= T.same_direction_degrees
            ]
        )
        framed = np.array([_in_frame(self.runs[at], angle) for at in places])
        order = np.argsort(framed[:, 2], kind="stable")
        places, (start, end, baseline, size) = places[order], framed[order].T
        top, largest = baseline - T.capital_height * size, size.max()
        for own in (own for own, at in enumerate(places) if self.runs[at].angle == angle):
            reach = (T.furthest_below + 1) * min(largest, 4 * size[own])
            near = np.arange(*np.searchsorted(baseline, [baseline[own] - reach, baseline[own] + reach]))
            near = near[near != own]
            shared = np.minimum(baseline[near], baseline[own]) - np.maximum(top[near], top[own])
            smaller = np.minimum(size[near], size[own])
            is_level = shared > T.level * smaller

            def level(a: int, b: int) -> bool:
                return bool(
                    min(baseline[a], baseline[b]) - max(top[a], top[b]) > T.level * min(size[a], size[b])
                )

            # Words that are centred beside two lines are level with neither, and overlap each a little.
            on_right = (start[near] > end[own] - smaller / 2) & (start[near] > start[own])
            on_left = (end[near] < start[own] + smaller / 2) & (start[near] < start[own])
            rightward, leftward = (
                near[side & (is_level if (side & is_level).any() else shared > 0)]
                for side in (on_right, on_left)
            )
            first: list[int] = []
            for other in rightward[np.argsort(start[rightward])][:_LONGEST_ROW]:
                # Display type may tower over a row of small words, and does not stand in their way.
                in_the_way = (
                    each for each in first if size[each] < T.letters_alike * max(size[other], size[own])
                )
                is_small = size[other] * T.letters_alike < size[own]
                in_the_way = (
                    each for each in in_the_way if is_small or size[each] * T.letters_alike >= size[own]
                )
                first += [] if any(level(other, each) for each in in_the_way) else [other]
            self.right[places[own]] = places[first].tolist()
            if leftward.size:
                # Large figures may be level with two lines, and belong to the one whose baseline they share.
                nearest = leftward[end[leftward].argmax()]
                rivals = [
                    each
                    for each in leftward
                    if each == nearest or (not level(each, nearest) and end[each] > start[nearest])
                ]
                self.left[places[own]] = int(
                    places[min(rivals, key=lambda each: abs(baseline[each] - baseline[own]))]
                )
            overlap = np.minimum(end[near], end[own]) - np.maximum(start[near], start[own])
            for found, sign in ((self.below, 1), (self.above, -1)):
                gap = top[near] - baseline[own] if sign > 0 else top[own] - baseline[near]
                within = ~is_level & (sign * (baseline[near] - baseline[own]) > 0)
                within &= gap < T.furthest_below * np.maximum(size[near], size[own])
                chosen = set()
                # A line that only nearly overlaps may be the next, or may be the edge of another column.
                for slack in (0, T.overhang):
                    if (ones := within & (overlap > -slack * np.maximum(size[near], size[own]))).any():
                        nearest = near[ones][gap[ones].argmin()]
                        chosen |= {each for each in near[ones] if each == nearest or level(each, nearest)}
                found[places[own]] = [int(places[each]) for each in sorted(chosen, key=start.__getitem__)]

    def gap(self, left: int, right: int) -> float:
        return _in_frame(self.runs[right], self.runs[left].angle)[0] - self.runs[left].end

    def drop(self, upper: int, lower: int) -> float:
        """From one baseline to the other."""
        return _in_frame(self.runs[lower], self.runs[upper].angle)[2] - self.runs[upper].baseline

    def overlap(self, a: int, b: int) -> float:
        start, end, _, _ = _in_frame(self.runs[b], self.runs[a].angle)
        return min(end, self.runs[a].end) - max(start, self.runs[a].start)

    def leftward(self, at: int) -> Iterator[int]:
        """The run, and then each to the left of it."""
        place: int | None = at
        for _ in range(_LONGEST_ROW):
            if place is not None:
                yield place
                place = self.left[place]

    def is_ruled_between(self, a: int, b: int) -> bool:
        """Whether a ruled line parts two runs, side by side or one above the other."""
        first, second, rules = self._boxes[a], self._boxes[b], self._rules
        for axis in (0, 1):
            low, high = min(first[axis + 2], second[axis + 2]), max(first[axis], second[axis])
            shared = (max(first[1 - axis], second[1 - axis]) + min(first[3 - axis], second[3 - axis])) / 2
            middle = (rules[:, axis] + rules[:, axis + 2]) / 2
            crosses = (rules[:, 1 - axis] < shared) & (shared < rules[:, 3 - axis])
            is_thin = rules[:, axis + 2] - rules[:, axis] < rules[:, 3 - axis] - rules[:, 1 - axis]
            if low < high and (crosses & is_thin & (low <= middle) & (middle <= high)).any():
                return True
        return False

    @cached_property
    def _boxes(self) -> list[Rectangle]:
        return [run.box for run in self.runs]

    @cached_property
    def spaced(self) -> dict[int, int]:
        """For a run that is followed by a mere word space, the run after it."""
        return {
            left: right
            for right, left in enumerate(self.left)
            if left is not None and self.right[left] == [right] and self._is_word_space(left, right)
        }

    def _is_word_space(self, left: int, right: int) -> bool:
        a, b, gap = self.runs[left], self.runs[right], self.gap(left, right)
        # A short word's ink says little about its type size.
        size = max(a, b, key=lambda run: len(run.text)).size
        if gap > T.justified_gap * size or self.is_ruled_between(left, right):
            return False
        if max(a.size, b.size) > T.letters_alike * min(a.size, b.size) and all(
            map(str.isalnum, (a.text[0], b.text[0]))
        ):
            return False
        if gap < T.column_gap * min(size, T.sizes_alike * min(a.size, b.size)):
            return True
        if max(a.size, b.size) > T.sizes_alike * min(a.size, b.size) and min(len(a.text), len(b.text)) > 3:
            return False
        # A justified line's wide space has text right above or below it. The gutter between columns has none.
        return any(
            other in side[right]
            and self.overlap(other, left) > 0 < self.overlap(other, right)
            and abs(self.drop(left, other)) < T.leading * size
            and max(self.runs[other].size / size, size / self.runs[other].size) < T.same_size
            for side in (self.above, self.below)
            for other in side[left]
        ) or self._is_as_wide_as_the_next(left, right, size)

    def _is_as_wide_as_the_next(self, left: int, right: int, size: float) -> bool:
        """The spaces of a justified line are all alike, and all part single words."""
        before, after = self.left[left], self.right[right]
        others = [self.gap(before, left)] if before is not None and len(self.runs[left].words) == 1 else []
        others += [self.gap(right, after[0])] if after and len(self.runs[right].words) == 1 else []
        gap = self.gap(left, right)
        return gap < T.justified_gap * size / 2 and any(
            abs(other - gap) < T.spaces_alike * size for other in others
        )

    def reads_leftward(self, at: int) -> bool:
        return is_right_to_left(self.runs[at].text)


def _in_frame(run: Run, angle: int) -> tuple[float, float, float, float]:
    """A run's start, end, baseline and size, along and across a line at another angle."""
    if run.angle == angle:
        return run.start, run.end, run.baseline, run.size
    (start, first), (end, last) = (
        upright(along, run.baseline, angle - run.angle) for along in (run.start, run.end)
    )
    return start, end, (first + last) / 2, run.size
