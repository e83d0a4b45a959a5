"""Which run may be read after which. Every order that a person might take is offered, and none is chosen."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np

from labelcheck.domain.page import Link, Step, Table
from labelcheck.domain.tolerances import TOLERANCES as T
from labelcheck.intake.artwork.fragment import turn_between
from labelcheck.intake.artwork.neighbours import Neighbours
from labelcheck.wording.figures import ends_in_a_figure

_CELL_LINES = 4
_LONGEST_COLUMN = 60
_NEAREST = 6
_RUNS_ON = re.compile(r"([,&(/-]|\b(?:and|or))$")


def find_links(page: Neighbours, tables: Sequence[Table]) -> list[Link]:
    order, links = _Order(page, tables), dict[tuple[int, int], Link]()
    for at in range(len(page.runs)):
        for link in (
            *order.along(at),
            *order.down(at),
            *order.to_the_next_column(at),
            *order.round_a_corner(at),
        ):
            known = links.get(link[:2])
            if (
                link.target != at
                and order.keeps_to_its_row(link)
                and (known is None or (known.after is not None and link.after is None))
            ):
                links[link[:2]] = link
    return list(links.values())


class _Order:
    def __init__(self, page: Neighbours, tables: Sequence[Table]) -> None:
        self.page, self.runs = page, page.runs
        rows = [row for table in tables for row in table.rows]
        self.row_of = {at: row for row in rows for at in (*row.label, *row.figures)}
        self.before = {right: left for left, right in page.spaced.items()}
        self.boxes = np.array([run.box for run in self.runs]).reshape(-1, 4)
        self.angles = np.array([run.angle for run in self.runs])
        self.curved = np.array([run.curved for run in self.runs])
        self._measures: dict[int, float] = {}

    def keeps_to_its_row(self, link: Link) -> bool:
        """A table's figure is reached only from its own row, or from more of its label."""
        row = self.row_of.get(link.target)
        if row is None or link.target in row.label or self.row_of.get(link.source) is row:
            return True
        is_more_label = link.source not in self.row_of and link.source in self.page.below[row.label[0]]
        return (
            is_more_label
            or link.step in (Step.SPACE, Step.BESIDE)
            or (link.source not in self.row_of and link.step is Step.BELOW and self._is_heading(link.target))
        )

    def _is_heading(self, figure: int) -> bool:
        return not any(each in self.row_of for each in self.page.above[figure])

    def along(self, at: int) -> Iterator[Link]:
        for other in self.page.right[at]:
            row = self.row_of.get(other)
            is_cell = row is not None and other in row.figures and self.row_of.get(at) is row
            yield Link(
                at,
                other,
                Step.SPACE if self.page.spaced.get(at) == other else Step.CELL if is_cell else Step.BESIDE,
            )
        if (left := self.page.left[at]) is not None and self.page.reads_leftward(at):
            yield Link(at, left, Step.BESIDE)

    def down(self, at: int) -> Iterator[Link]:
        """To the start of the next line, under any part of this one."""
        line = self._line(at)
        if at not in self.page.spaced and (under := self._next_line.get(line[0])) is not None:
            yield Link(at, under, Step.WRAP if self._runs_on(line, self._line(under)) else Step.NEXT_LINE)
        for part in self.page.leftward(at):
            for other in self.page.below[part]:
                for start in {other, self._line(other)[0]}:
                    yield Link(at, start, Step.BELOW, None if part in line else part)
        # The second line of a row starts under its first figure.
        if (row := self.row_of.get(at)) and at in row.figures:
            yield from (
                Link(at, x, Step.BELOW) for x in row.figures if self.page.drop(at, x) > self.runs[at].size / 2
            )

    def to_the_next_column(self, at: int) -> Iterator[Link]:
        """From the foot of a cell, or of a column of text, to the head of the one on its right."""
        column = self._upward(
            at, _LONGEST_COLUMN if self._line(at)[0] not in self._next_line else _CELL_LINES
        )
        for part in {*column[:_CELL_LINES], column[-1]}:
            for beside in self.page.right[self._line(part)[-1] if part != at else at]:
                heads = self._upward(beside, _LONGEST_COLUMN)
                for head in {*heads[:_CELL_LINES], heads[-1]}:
                    left = self.page.left[head]
                    yield Link(at, head, Step.COLUMN, left if left in column and left != at else None)

    def round_a_corner(self, at: int) -> Iterator[Link]:
        """In a logo or a seal, to any words close by that run another way."""
        run, boxes = self.runs[at], self.boxes
        if len(run.words) > T.longest_label:
            return
        others = np.flatnonzero((self.angles != run.angle) | self.curved | run.curved)
        gaps = np.maximum(boxes[others, :2] - boxes[at, 2:], boxes[at, :2] - boxes[others, 2:]).max(axis=1)
        for place in np.argsort(gaps)[:_NEAREST]:
            other = self.runs[others[place]]
            is_turned = run.curved or other.curved or turn_between(run.angle, other.angle) > 0
            if is_turned and gaps[place] < T.furthest_below * max(run.size, other.size):
                yield Link(at, int(others[place]), Step.NEAR)

    def _line(self, at: int) -> list[int]:
        return self._lines[at]

    @cached_property
    def _lines(self) -> dict[int, list[int]]:
        """For each run, all the runs of its line."""
        lines = {}
        for first in (at for at in range(len(self.runs)) if at not in self.before):
            line = [first]
            while line[-1] in self.page.spaced:
                line.append(self.page.spaced[line[-1]])
            lines.update(dict.fromkeys(line, line))
        return {at: lines.get(at, [at]) for at in range(len(self.runs))}

    @cached_property
    def _next_line(self) -> dict[int, int]:
        """For the first run of a line, that of the line set tight under it in the same type."""
        pairs = []
        for upper in (at for at in range(len(self.runs)) if at not in self.before):
            for lower in {
                self._line(each)[0] for part in self._line(upper) for each in self.page.below[part]
            }:
                above, below = self._line(upper), self._line(lower)
                small, large = sorted((self._size(above), self._size(below)))
                shared = min(self.runs[above[-1]].end, self.runs[below[-1]].end) - max(
                    self.runs[upper].start, self.runs[lower].start
                )
                is_tight = (
                    0 < self.page.drop(upper, lower) < T.leading * large and large < T.same_size * small
                )
                if (
                    is_tight
                    and shared > 0
                    and self.runs[upper].angle == self.runs[lower].angle
                    and not self.page.is_ruled_between(upper, lower)
                ):
                    pairs.append((abs(self.runs[upper].start - self.runs[lower].start), upper, lower))
        following, taken = dict[int, int](), set[int]()
        for _, upper, lower in sorted(pairs):
            if upper not in following and lower not in taken:
                following[upper] = lower
                taken.add(lower)
        return following

    @cached_property
    def _last_line(self) -> dict[int, int]:
        return {lower: upper for upper, lower in self._next_line.items()}

    def _size(self, line: list[int]) -> float:
        return max((self.runs[at] for at in line), key=lambda run: len(run.text)).size

    def _upward(self, at: int, most: int) -> list[int]:
        """The run, and the lines that are set tight above it."""
        column = [at]
        while len(column) < most:
            above = self._last_line.get(self._line(column[-1])[0])
            loose = [
                x
                for x in self.page.above[column[-1]]
                if self.page.drop(x, column[-1]) < T.leading * self.runs[x].size
            ]
            if not (loose or above is not None):
                break
            column.append(
                max(loose, key=lambda x: self.page.overlap(column[-1], x))
                if loose
                else self._line(above or 0)[-1]
            )
        return column

    def _runs_on(self, above: list[int], below: list[int]) -> bool:
        """Whether a paragraph goes on from one line to the next."""
        last, first = self.runs[above[-1]], self.runs[below[0]]
        if any(at in self.row_of for at in (*above, *below)):
            return False
        is_tight = self.page.drop(above[0], below[0]) < T.paragraph_leading * self._size(above)
        is_a_title = last.text.isupper() and not is_tight
        if (first.text[0].islower() and not is_a_title) or _RUNS_ON.search(last.text):
            return True
        if ends_in_a_figure(last.text) or (len(above) == 1 and len(last.words) == 1):
            return False
        word = (first.end - first.start) * (len(first.words[0].text) + 1) / len(first.text)
        is_full = self._width(above) + word > self._measure(above[0])
        return (
            is_full
            and is_tight
            and not (last.text.endswith((".", "!", "?")) and above[0] not in self._last_line)
        )

    def _width(self, line: list[int]) -> float:
        return self.runs[line[-1]].end - self.runs[line[0]].start

    def _measure(self, first: int) -> float:
        """The width of the widest line in a block."""
        if first not in self._measures:
            while first in self._last_line:
                first = self._last_line[first]
            block = [first]
            while block[-1] in self._next_line:
                block.append(self._next_line[block[-1]])
            self._measures.update(dict.fromkeys(block, max(self._width(self._line(at)) for at in block)))
        return self._measures[first]
