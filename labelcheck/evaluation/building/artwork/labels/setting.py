"""Set one printing of a label's copy as blocks."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random

from labelcheck.evaluation.building.artwork.design import Design, choose_design
from labelcheck.evaluation.building.artwork.labels.barcode import Barcode
from labelcheck.evaluation.building.artwork.labels.display import Flash, Icon, Shape, stacked
from labelcheck.evaluation.building.artwork.labels.label import BACK, FRONT, Element, Feature, Label
from labelcheck.evaluation.building.artwork.labels.table import NutritionTable, Ruling
from labelcheck.evaluation.building.artwork.pen import MM
from labelcheck.evaluation.building.artwork.typesetting import Abreast, Align, Block, Column, Paragraph, Style

MEASURE = 60 * MM
_SMALL = 7
_DISPLAY_SIZES = {"brand": 16, "identity": 12, "flavour": 10, "net-quantity": 10}
_BACK_ELEMENTS = ("ingredients", "allergens", "storage", "date-code", "distributor")


@dataclass(frozen=True)
class Look:
    design: Design
    ruling: Ruling
    two_line_headings: bool
    varieties_abreast: bool
    shapes: list[Shape]
    slant: int
    stacked_size: int


def choose_look(label: Label, random: Random) -> Look:
    design = choose_design(random)
    if Feature.STEPPED in label.features:
        design = replace(design, back=design.front, size=min(design.size, _SMALL), align=Align.CENTRE)
    return Look(
        design=design,
        ruling=random.choice(list(Ruling)),
        two_line_headings=random.random() < 0.5,
        varieties_abreast=random.random() < 0.6,
        shapes=random.sample(list(Shape), 3),
        slant=random.choice((-1, 1)) * random.randint(6, 20),
        stacked_size=random.choice((16, 20, 26)),
    )


@dataclass(frozen=True)
class Setting:
    label: Label
    look: Look
    printing: int

    def front(self) -> Iterator[Block]:
        colours = self.look.design.front
        for text in self._texts(Element.FLASH):
            yield Flash(
                text,
                replace(self._display(10, heavy=True), colour=colours.ground),
                colours.ink,
                self.look.slant,
            )
        for element, text in self._from_product("brand", "identity", "flavour"):
            if element == "identity" and Feature.STACKED in self.label.features:
                yield stacked(text, self._display(self.look.stacked_size), MEASURE * 0.6)
            else:
                yield Paragraph(text, self._display(_DISPLAY_SIZES[element], heavy=element == "brand"))
        yield from (Paragraph(text, self._display(11)) for text in self._texts(Element.CLAIM))
        if captions := self._texts(Element.CAPTION):
            icons = [Icon(shape, colours.accent, colours.ground) for shape in self.look.shapes]
            pairs = zip(icons, captions, strict=True)
            yield Abreast(
                [Column([icon, Paragraph(text, self._display(_SMALL))], 3) for icon, text in pairs], 12
            )
        for element, text in self._from_product("net-quantity"):
            yield Paragraph(text, self._display(_DISPLAY_SIZES[element], heavy=True))
        yield from (Paragraph(text, self._display(_SMALL)) for text in self._texts(Element.FOOTNOTE, FRONT))

    def back(self) -> Iterator[Block]:
        style = self._body
        if flavours := self._texts(Element.VARIETY):
            # Justified, a narrow column would open gaps as wide as its gutter.
            narrow = replace(style, align=Align.LEFT) if style.align is Align.JUSTIFY else style
            varieties = [
                Column([Paragraph(flavour, replace(narrow, heavy=True)), Paragraph(allergens, narrow)], 1)
                for flavour, allergens in zip(flavours, self._texts(Element.VARIETY_ALLERGENS), strict=True)
            ]
            yield Abreast(varieties, 14) if self.look.varieties_abreast else Column(varieties, style.size)
        for element, text in self._from_product(*_BACK_ELEMENTS):
            yield Paragraph(text, replace(style, heavy=element == "allergens"))
        for text in self._texts(Element.FOOTNOTE, BACK):
            yield Paragraph(text, replace(style, size=_SMALL))
        yield from (Barcode(self.label.encoded, digits) for digits in self._texts(Element.BARCODE))

    def side(self) -> tuple[list[Block], float]:
        """The nutrition table under its title, and the measure that it needs."""
        style = replace(self._body, size=min(self._body.size, 8), align=Align.LEFT)
        table = NutritionTable(self.label.nutrition, style, self.look.ruling, self.look.two_line_headings)
        title = Paragraph(self.label.nutrition.title, replace(style, size=style.size + 2, heavy=True))
        return [title, table], max(MEASURE, table.narrowest)

    @property
    def _body(self) -> Style:
        design = self.look.design
        return Style(design.body, design.size, design.back.ink, design.align)

    def _display(self, size: float, heavy: bool = False) -> Style:
        return Style(self.look.design.display, size, self.look.design.front.ink, Align.CENTRE, heavy)

    def _texts(self, element: Element, panel: str | None = None) -> list[str]:
        pieces = [piece for piece in self.label.pieces(element) if panel in (None, piece.panel)]
        return [self.label.wording(piece, self.printing) for piece in pieces]

    def _from_product(self, *elements: str) -> list[tuple[str, str]]:
        return [
            (piece.element, self.label.wording(piece, self.printing))
            for piece in self.label.draft.specified
            if piece.element in elements and piece.entry and piece.entry.element not in tuple(Element)
        ]
