"""A run of words on one baseline: what live text and OCR are both read into."""

import math
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from labelcheck.domain.packet import Source

Pixels = NDArray[np.uint8]
Rectangle = tuple[float, float, float, float]
# Word spaces stay under this many ems, except in justified text, which the layout rejoins.
COLUMN_GAP = 0.95


class Token(NamedTuple):
    """A word. `start` and `end` run along its line; `box` is in the page's pixels."""

    text: str
    start: float
    end: float
    box: Rectangle
    source: Source
    weight: float
    """The thickness of its strokes, in ems."""
    confidence: float = 1.0


@dataclass(eq=False)
class Fragment:
    """`angle` is the direction of reading, clockwise in degrees. `baseline` grows from one line to the next."""

    tokens: list[Token]
    angle: int
    baseline: float
    size: float

    @property
    def start(self) -> float:
        return self.tokens[0].start

    @property
    def end(self) -> float:
        return self.tokens[-1].end

    @property
    def text(self) -> str:
        return " ".join(token.text for token in self.tokens)


@dataclass
class PageText:
    width: int
    height: int
    fragments: list[Fragment]
    ignored: list[str] = field(default_factory=list)


def upright(x: float, y: float, angle: float) -> tuple[float, float]:
    """A page position as distance along, and across, a line that reads at this angle."""
    cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    return x * cos + y * sin, y * cos - x * sin


def snapped(angle: float) -> int:
    """Lines that lean alike share a frame, and those within a few degrees of square are square."""
    square = round(angle / 90) * 90
    return (square if abs(angle - square) < 8 else round(angle / 5) * 5) % 360


def around(boxes: list[Rectangle]) -> Rectangle:
    x0, y0, x1, y1 = zip(*boxes, strict=True)
    return min(x0), min(y0), max(x1), max(y1)


def split_at_gaps(tokens: list[Token], angle: int, baseline: float, size: float) -> list[Fragment]:
    fragments: list[Fragment] = []
    for token in tokens:
        if fragments and token.start - fragments[-1].end < COLUMN_GAP * size:
            fragments[-1].tokens.append(token)
        else:
            fragments.append(Fragment([token], angle, baseline, size))
    return fragments
