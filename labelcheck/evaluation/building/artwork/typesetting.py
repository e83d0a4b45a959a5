"""Set copy as paragraphs and rows, and stack them in a column."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Protocol

from labelcheck.evaluation.building.artwork.emphasis import runs
from labelcheck.evaluation.building.artwork.fonts import Typeface
from labelcheck.evaluation.building.artwork.pen import Box, Ink, Pen

_LEADING = 1.25


class Align(Enum):
    LEFT = auto()
    CENTRE = auto()
    RIGHT = auto()
    JUSTIFY = auto()


class Block(Protocol):
    def height(self, width: float) -> float: ...

    def draw(self, pen: Pen, x: float, top: float, width: float) -> None: ...


@dataclass(frozen=True)
class Style:
    face: Typeface
    size: float
    colour: str
    align: Align = Align.LEFT
    heavy: bool = False
    tracking: float = 0
    """In ems."""
    invisible: bool = False

    def ink(self, bold: bool = False) -> Ink:
        font = self.face.bold if bold or self.heavy else self.face.regular
        return Ink(font, self.size, self.colour, self.tracking * self.size, invisible=self.invisible)


@dataclass(frozen=True)
class Paragraph:
    text: str
    style: Style
    bold: frozenset[str] = frozenset()

    def length(self, text: str) -> float:
        inked = sum(self.style.ink(bold).advance(run) for run, bold in runs(text, self.bold))
        return inked - self.style.ink().tracking

    def fitted(self, width: float) -> "Paragraph":
        """Made smaller, if its longest word needs that."""
        scale = min(1, width / max(map(self.length, self.text.split())))
        return replace(self, style=replace(self.style, size=self.style.size * scale))

    def lines(self, width: float) -> list[str]:
        lines: list[str] = []
        for word in self.text.split():
            if lines and self.length(f"{lines[-1]} {word}") <= width:
                lines[-1] += f" {word}"
            else:
                lines.append(word)
        return lines

    def height(self, width: float) -> float:
        return len(self.lines(width)) * self.style.size * _LEADING

    def draw(self, pen: Pen, x: float, top: float, width: float) -> None:
        lines, style = self.lines(width), self.style
        for number, line in enumerate(lines):
            slack = width - self.length(line)
            left = x + {Align.CENTRE: slack / 2, Align.RIGHT: slack}.get(style.align, 0)
            stretched = style.align is Align.JUSTIFY and number < len(lines) - 1 and " " in line
            # As a typesetter would, leave a line short sooner than open rivers in it.
            word_space = min(slack / line.count(" "), style.size * 0.7) if stretched else 0
            for run, bold in runs(line, self.bold):
                ink = replace(style.ink(bold), word_space=word_space)
                pen.text(left, top - style.size * (0.92 + number * _LEADING), run, ink)
                left += ink.advance(run)


@dataclass(frozen=True)
class Row:
    """Two short pieces of copy at the ends of one line."""

    left: Paragraph
    right: Paragraph

    def fits(self, width: float) -> bool:
        gap = 3 * self.left.style.size
        return self.left.length(self.left.text) + gap + self.right.length(self.right.text) <= width

    def height(self, width: float) -> float:
        return self.left.height(width)

    def draw(self, pen: Pen, x: float, top: float, width: float) -> None:
        for paragraph, align in (self.left, Align.LEFT), (self.right, Align.RIGHT):
            replace(paragraph, style=replace(paragraph.style, align=align)).draw(pen, x, top, width)


@dataclass(frozen=True)
class Table:
    rows: Sequence[Row]
    widest: float
    padding: float = 1.4

    def height(self, width: float) -> float:
        return sum(row.height(width) + 2 * self.padding for row in self.rows)

    def draw(self, pen: Pen, x: float, top: float, width: float) -> None:
        width, colour = min(width, self.widest), self.rows[0].left.style.colour
        pen.fill(Box(x, top, width, 1.2), colour)
        for row in self.rows:
            row.draw(pen, x, top - self.padding, width)
            top -= row.height(width) + 2 * self.padding
            pen.fill(Box(x, top, width, 0.35), colour)


@dataclass(frozen=True)
class Column:
    """Blocks that keep closer to each other than to their neighbours."""

    blocks: Sequence[Block]
    gap: float = 0

    def height(self, width: float) -> float:
        return depth(self.blocks, width, self.gap)

    def draw(self, pen: Pen, x: float, top: float, width: float) -> None:
        stack(pen, self.blocks, x, top, width, self.gap)


@dataclass(frozen=True)
class Abreast:
    """Blocks in equal columns, level at the top."""

    blocks: Sequence[Block]
    gutter: float

    def height(self, width: float) -> float:
        return max(block.height(self._measure(width)) for block in self.blocks)

    def draw(self, pen: Pen, x: float, top: float, width: float) -> None:
        measure = self._measure(width)
        for number, block in enumerate(self.blocks):
            block.draw(pen, x + number * (measure + self.gutter), top, measure)

    def _measure(self, width: float) -> float:
        return (width + self.gutter) / len(self.blocks) - self.gutter


def depth(blocks: Sequence[Block], width: float, gap: float) -> float:
    return sum(block.height(width) + gap for block in blocks) - gap


def stack(pen: Pen, blocks: Sequence[Block], x: float, top: float, width: float, gap: float) -> None:
    for block in blocks:
        block.draw(pen, x, top, width)
        top -= block.height(width) + gap
