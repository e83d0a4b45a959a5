"""The typefaces that come with ReportLab, and the outlines of their letters."""

import ctypes
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium
import reportlab
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont


class Typeface(NamedTuple):
    regular: str
    bold: str


class Step(NamedTuple):
    """A PDF path operator and its coordinates, in ems."""

    operator: str
    points: tuple[float, ...]


SANS = Typeface("Helvetica", "Helvetica-Bold")
SERIF = Typeface("Times-Roman", "Times-Bold")
ITALIC = Typeface("Times-Italic", "Times-BoldItalic")
MONO = Typeface("Courier", "Courier-Bold")
VERA = Typeface("Vera", "VeraBd")


@cache
def registered(font: str) -> str:
    if font in VERA:
        pdfmetrics.registerFont(TTFont(font, str(_file(font))))
    return font


def width_of(text: str, font: str, size: float) -> float:
    return float(pdfmetrics.stringWidth(text, registered(font), size))


@cache
def outline(letter: str, font: str) -> tuple[Step, ...]:
    path = pdfium.FPDFFont_GetGlyphPath(_loaded(font)[1], ord(letter), 1.0)
    if not path:
        raise ValueError(f"{font} has no outline for {letter!r}.")
    steps, curve = [], list[float]()
    for index in range(pdfium.FPDFGlyphPath_CountGlyphSegments(path)):
        segment = pdfium.FPDFGlyphPath_GetGlyphPathSegment(path, index)
        x, y = ctypes.c_float(), ctypes.c_float()
        pdfium.FPDFPathSegment_GetPoint(segment, x, y)
        kind = pdfium.FPDFPathSegment_GetType(segment)
        if kind != pdfium.FPDF_SEGMENT_BEZIERTO:
            steps.append(Step("m" if kind == pdfium.FPDF_SEGMENT_MOVETO else "l", (x.value, y.value)))
        elif len(curve := [*curve, x.value, y.value]) == 6:
            steps.append(Step("c", tuple(curve)))
            curve = []
    return tuple(steps)


def _file(font: str) -> Path:
    if font in VERA:
        return Path(reportlab.__file__).parent / "fonts" / f"{font}.ttf"
    return Path(pdfmetrics.getFont(font).face.findT1File())


@cache
def _loaded(font: str) -> tuple[Any, Any]:
    # From a file and not by name, or pdfium would prefer whatever the system has installed.
    data = _file(font).read_bytes()
    kind = pdfium.FPDF_FONT_TRUETYPE if font in VERA else pdfium.FPDF_FONT_TYPE1
    buffer = (ctypes.c_uint8 * len(data)).from_buffer_copy(data)
    # The font lives only as long as its document, so the cache keeps both.
    document = pypdfium2.PdfDocument.new()
    return document, pdfium.FPDFText_LoadFont(document, buffer, len(data), kind, True)
