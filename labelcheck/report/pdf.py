"""The marked-up PDF: the boxed artwork, then each numbered finding with its crop."""

import io
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any
from xml.sax.saxutils import escape

from reportlab.lib.pagesizes import A4, landscape
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.platypus import Image, KeepTogether, PageBreak, Paragraph, SimpleDocTemplate

from labelcheck.domain.result import LineResult, Unapproved
from labelcheck.report.document import Section
from labelcheck.report.summary import asides, claim_in_words, concern_title, in_a_sentence, remarks

_MARGIN = 36


def report_pdf(sections: Sequence[Section], problems: Sequence[str] = ()) -> bytes:
    story = [_text(f"Not checked: {problem}") for problem in problems]
    for each in sections:
        story += [*_section(each), PageBreak()]
    margins = dict.fromkeys(("leftMargin", "rightMargin", "topMargin", "bottomMargin"), _MARGIN)
    SimpleDocTemplate(
        stream := io.BytesIO(), pagesize=landscape(A4), title="Label copy check", **margins
    ).build(story)
    return stream.getvalue()


def _section(section: Section) -> Iterator[Any]:
    result, pictures = section.result, section.pictures
    yield _text(f"{result.packet}: {result.recommendation}", 16, bold=True)
    yield _text(in_a_sentence(result))
    for page in pictures.pages if pictures else ():
        yield _picture(page, 750, 440)
    for number, concern in enumerate(result.concerns, 1):
        parts = [_text(f"{number}. {concern_title(concern)}", 11, bold=True), *map(_text, _details(concern))]
        crop = pictures.crops.get(number) if pictures else None
        yield KeepTogether([*parts, _picture(crop, 380, 110)] if crop else parts)
    yield _text("About this check", 11, bold=True)
    yield from map(_text, remarks(result))
    yield from (_text(f"{name}: {value}", 8) for name, value in section.facts.items())
    yield from (_text(f"{title}: {note}", 8) for title, notes in asides(result).items() for note in notes)


def _details(concern: LineResult | Unapproved) -> list[str]:
    if isinstance(concern, Unapproved):
        return [f"Printed: {concern.text}", f"Why: {claim_in_words(concern)}"]
    absent = "(not on the proof)" if concern.printed_line is None else "(could not be read)"
    quoted = [f"Approved: {concern.approved}", f"Printed: {concern.printed_line or absent}"]
    also = [f"Also: {', '.join(concern.other_faults)}"] if concern.other_faults else []
    return quoted + [f"Why: {change}" for change in concern.changes] + also


def _text(text: str, size: int = 9, bold: bool = False) -> Any:
    font = _font("VeraBd" if bold else "Vera")
    # A character that the font lacks is spelt out, since a blank would hide it.
    shown = "".join(
        c if c.isprintable() and ord(c) in font.face.charToGlyph else f"<U+{ord(c):04X}>" for c in text
    )
    style = ParagraphStyle(
        "", fontName=font.fontName, fontSize=size, leading=size * 1.35, spaceBefore=size * bold, spaceAfter=3
    )
    return Paragraph(escape(shown), style)


def _picture(jpeg: bytes, width: int, height: int) -> Any:
    return Image(io.BytesIO(jpeg), width, height, kind="proportional", hAlign="LEFT")


@cache
def _font(name: str) -> Any:
    pdfmetrics.registerFont(font := TTFont(name, f"{name}.ttf"))
    return font
