"""Draw a nutrition table: ruled, unruled or with dot leaders."""

from dataclasses import dataclass, replace
from enum import Enum, auto

from labelcheck.evaluation.building.artwork.labels.nutrition import Nutrient, Nutrition
from labelcheck.evaluation.building.artwork.pen import Box, Pen
from labelcheck.evaluation.building.artwork.typesetting import Align, Paragraph, Style

# In ems.
_ROW, _HEADING_LINE, _PADDING = 1.6, 1.25, 0.7
_RULE = 0.4


class Ruling(Enum):
    NONE = auto()
    ROWS = auto()
    GRID = auto()
    LEADERS = auto()


@dataclass(frozen=True)
class NutritionTable:
    nutrition: Nutrition
    style: Style
    ruling: Ruling
    two_line_headings: bool

    @property
    def narrowest(self) -> float:
        names = max(self.style.ink().advance(row.name) for row in self.nutrition.rows)
        return names + 2 * self._column + 3 * self.style.size

    def height(self, width: float) -> float:
        return self._head + len(self.nutrition.rows) * _ROW * self.style.size

    def draw(self, pen: Pen, x: float, top: float, width: float) -> None:
        size, bottom = self.style.size, top - self.height(width)
        edges = (x + width - 2 * self._column, x + width - self._column)
        for edge, lines in zip(edges, self._headings, strict=True):
            for number, line in enumerate(lines):
                self._cell(pen, edge, top - number * _HEADING_LINE * size, line, heavy=True)
        rules = [top, bottom]
        for number, row in enumerate(self.nutrition.rows):
            y = top - self._head - number * _ROW * size
            if row.named:
                rules.append(y)
                self._name(pen, x + _PADDING * size, y, row, edges[0])
            for edge, figure in zip(edges, row.figures, strict=True):
                self._cell(pen, edge, y, figure)
        if self.ruling in (Ruling.ROWS, Ruling.GRID):
            for y in rules:
                pen.fill(Box(x, y, width, _RULE), self.style.colour)
        if self.ruling is Ruling.GRID:
            for edge in (x, *edges, x + width):
                pen.fill(Box(edge, bottom, _RULE, top - bottom + _RULE), self.style.colour)

    @property
    def _headings(self) -> list[tuple[str, ...]]:
        return [parts if self.two_line_headings else (" ".join(parts),) for parts in self.nutrition.headings]

    @property
    def _head(self) -> float:
        return (_ROW + (len(self._headings[0]) - 1) * _HEADING_LINE) * self.style.size

    @property
    def _column(self) -> float:
        cells = [*self._headings, *(row.figures for row in self.nutrition.rows)]
        widest = max(self.style.ink(bold=True).advance(text) for texts in cells for text in texts)
        return widest + 2 * _PADDING * self.style.size

    def _cell(self, pen: Pen, edge: float, top: float, text: str, heavy: bool = False) -> None:
        paragraph = Paragraph(text, replace(self.style, align=Align.RIGHT, heavy=heavy))
        paragraph.draw(pen, edge, top - 0.2 * self.style.size, self._column - _PADDING * self.style.size)

    def _name(self, pen: Pen, x: float, top: float, row: Nutrient, edge: float) -> None:
        ink, size, text = self.style.ink(), self.style.size, row.name
        if self.ruling is Ruling.LEADERS:
            figure = edge + self._column - _PADDING * size - ink.advance(row.figures[0])
            text += " " + "." * int((figure - x - ink.advance(f"{text}  ")) / ink.advance("."))
        Paragraph(text, replace(self.style, align=Align.LEFT)).draw(
            pen, x, top - 0.2 * size, edge + self._column - x
        )
