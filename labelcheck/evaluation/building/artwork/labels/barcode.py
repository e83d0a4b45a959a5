"""EAN-13 and UPC-A numbers, and their symbols."""

import string
from dataclasses import dataclass
from random import Random

from biip.checksums import gs1_standard_check_digit
from reportlab.graphics.barcode.eanbc import UPCA, Ean13BarcodeWidget
from reportlab.graphics.shapes import Rect

from labelcheck.evaluation.building.artwork.fonts import SANS
from labelcheck.evaluation.building.artwork.pen import MM, Box, Ink, Pen

_EAN, _UPC = 13, 12
_MODULE, _BAR_HEIGHT, _MARGIN = 0.33 * MM, 14 * MM, 1.5 * MM
_MODULES = 113
"""With ReportLab's quiet zones."""
_GROUPS = {
    _EAN: ((slice(0, 1), 4), (slice(1, 7), 33), (slice(7, 13), 80)),
    _UPC: ((slice(0, 1), 4), (slice(1, 6), 36.5), (slice(6, 11), 76.5), (slice(11, 12), 109)),
}
"""The digits that stand together, and the module on which they are centred."""
_INK = Ink(SANS.regular, 9, "#000000", tracking=0.8)


def choose_number(random: Random) -> str:
    first, length = random.choice(((random.choice("3458"), _EAN), (random.choice("0678"), _UPC)))
    return _checked(first + "".join(random.choices(string.digits, k=length - 2)))


def another_number(number: str, random: Random) -> str:
    """A valid number from the same company, so that its bars scan."""
    return _checked(number[:-2] + random.choice(string.digits.replace(number[-2], "")))


def _checked(payload: str) -> str:
    return f"{payload}{gs1_standard_check_digit(payload)}"


@dataclass(frozen=True)
class Barcode:
    encoded: str
    digits: str

    def height(self, width: float) -> float:
        return _BAR_HEIGHT + 2 * _MARGIN

    def draw(self, pen: Pen, x: float, top: float, width: float) -> None:
        left, bottom = x + (width - _MODULES * _MODULE) / 2, top - _MARGIN - _BAR_HEIGHT
        plate = Box(left - _MARGIN, bottom - _MARGIN, _MODULES * _MODULE + 2 * _MARGIN, self.height(width))
        pen.fill(plate, "#FFFFFF")
        symbol = Ean13BarcodeWidget if len(self.encoded) == _EAN else UPCA
        drawn = symbol(self.encoded, barWidth=_MODULE, barHeight=_BAR_HEIGHT).draw()
        for shape in drawn.contents:
            if isinstance(shape, Rect) and shape.fillColor is not None:
                pen.fill(Box(left + shape.x, bottom + shape.y, shape.width, shape.height), _INK.colour)
        # ReportLab's own digits would stay live in an outlined proof.
        for group, centre in _GROUPS[len(self.digits)]:
            text = self.digits[group]
            pen.text(
                left + centre * _MODULE - (_INK.advance(text) - _INK.tracking) / 2, bottom + 1, text, _INK
            )
