"""Display matter for the front of a label: icons, a flash and stacked words."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from math import cos, radians, sin

from labelcheck.evaluation.building.artwork.pen import Box, Pen
from labelcheck.evaluation.building.artwork.typesetting import Column, Paragraph, Style

_ICON = 22


class Shape(Enum):
    DIAMOND = auto()
    MOON = auto()
    CLOVER = auto()
    STEPS = auto()


@dataclass(frozen=True)
class Icon:
    shape: Shape
    colour: str
    ground: str

    def height(self, width: float) -> float:
        return _ICON

    def draw(self, pen: Pen, x: float, top: float, width: float) -> None:
        x, y = x + width / 2, top - _ICON / 2
        pen.disc(x, y, _ICON / 2, self.colour)
        match self.shape:
            case Shape.DIAMOND:
                with pen.within(Box(x - 5, y - 5, 10, 10), 45) as (side, _):
                    pen.fill(Box(0, 0, side, side), self.ground)
            case Shape.MOON:
                pen.disc(x, y, 7, self.ground)
                pen.disc(x + 3, y + 2, 6, self.colour)
            case Shape.CLOVER:
                for across, up in (0, 3.4), (-3.2, -2), (3.2, -2):
                    pen.disc(x + across, y + up, 3.6, self.ground)
            case Shape.STEPS:
                for step in range(3):
                    pen.fill(Box(x - 6, y - 6, 12 - 4 * step, 4 + 4 * step), self.ground)


@dataclass(frozen=True)
class Flash:
    """One line on a slanted plate."""

    text: str
    style: Style
    plate: str
    slant: int

    def height(self, width: float) -> float:
        length, depth = self._plate
        return length * abs(sin(radians(self.slant))) + depth * cos(radians(self.slant))

    def draw(self, pen: Pen, x: float, top: float, width: float) -> None:
        length, depth = self._plate
        box = Box(x + (width - length) / 2, top - (self.height(width) + depth) / 2, length, depth)
        with pen.within(box, self.slant):
            pen.fill(Box(0, 0, length, depth), self.plate, radius=4)
            pen.text(self.style.size, 0.65 * self.style.size, self.text, self.style.ink())

    @property
    def _plate(self) -> tuple[float, float]:
        return self.style.ink().advance(self.text) + 2 * self.style.size, 2 * self.style.size


def stacked(text: str, style: Style, width: float) -> Column:
    """One word to a line. Long words are made smaller, so the lines may differ in size."""
    return Column([Paragraph(word, replace(style, heavy=True)).fitted(width) for word in text.split()])
