"""Copy that is in the file as live text, and not in the ink."""

from dataclasses import dataclass, replace
from enum import Enum, auto

from labelcheck.evaluation.building.artwork.pen import Box, Pen
from labelcheck.evaluation.building.artwork.typesetting import Paragraph


class Hiding(Enum):
    BACKGROUND_COLOUR = auto()
    COVERED = auto()
    INVISIBLE = auto()
    CLIPPED = auto()
    HIDDEN_LAYER = auto()


@dataclass(frozen=True)
class Hidden:
    paragraph: Paragraph
    way: Hiding
    background: str
    cover: str

    def height(self, width: float) -> float:
        return self.paragraph.height(width)

    def draw(self, pen: Pen, x: float, top: float, width: float) -> None:
        paragraph, style, height = self.paragraph, self.paragraph.style, self.height(width)
        with pen.kept_live():
            match self.way:
                case Hiding.BACKGROUND_COLOUR:
                    replace(paragraph, style=replace(style, colour=self.background)).draw(pen, x, top, width)
                case Hiding.INVISIBLE:
                    replace(paragraph, style=replace(style, invisible=True)).draw(pen, x, top, width)
                case Hiding.COVERED:
                    paragraph.draw(pen, x, top, width)
                    pen.fill(Box(x - 1, top - height - 1, width + 2, height + 2), self.cover)
                case Hiding.CLIPPED:
                    with pen.clipped(Box(x, top + 2, width, 1)):
                        paragraph.draw(pen, x, top, width)
                case Hiding.HIDDEN_LAYER:
                    with pen.layer("Layer 2", shown=False):
                        paragraph.draw(pen, x, top, width)
