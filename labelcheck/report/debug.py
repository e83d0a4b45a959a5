"""Draw each stage of reading a proof on its pages, for `check --debug`."""

import io
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from importlib.resources import files
from itertools import cycle
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont, ImageOps

from labelcheck.domain.packet import Box, Packet, Source
from labelcheck.domain.page import MarkKind, Page, Rectangle, Step, around
from labelcheck.domain.result import Finding, Result
from labelcheck.domain.tolerances import TOLERANCES as T
from labelcheck.errors import LabelcheckError
from labelcheck.intake.artwork.cache import DiskCache
from labelcheck.intake.artwork.limits import MAX_BYTES
from labelcheck.intake.artwork.pages import page_images
from labelcheck.intake.artwork.proof import read_artwork
from labelcheck.intake.files import read_file
from labelcheck.resources import write_file

_SIDE = 2400
_GREEN, _BLUE, _AMBER, _RED, _PURPLE, _GREY = "#12883a", "#1c5fd4", "#e08a00", "#e8200c", "#a020c0", "#777777"
_STEPS = {Step.SPACE: _GREEN, Step.CELL: _PURPLE, Step.WRAP: _GREEN, Step.NEXT_LINE: _BLUE}


class _Sheet:
    """A pale copy of a page to draw on, in millimetres."""

    def __init__(self, image: Image.Image, page: Page, legend: str) -> None:
        self.image, self.page = Image.blend(image, Image.new("RGB", image.size, "white"), 0.55), page
        self.pen, self.scale = ImageDraw.Draw(self.image), image.width / page.width
        self.pen.text((4, 2), legend, "black", _font(18), stroke_width=3, stroke_fill="white")

    def box(self, box: Rectangle, colour: str, caption: str = "") -> None:
        x0, y0, x1, y1 = (edge * self.scale for edge in box)
        self.pen.rectangle((x0, y0, x1, y1), outline=colour, width=2)
        self.pen.text((x0, y0), caption, colour, _font(14), "ld", stroke_width=2, stroke_fill="white")

    def place(self, box: Box, colour: str, caption: str = "") -> None:
        width, height = self.page.width, self.page.height
        self.box((box.x0 * width, box.y0 * height, box.x1 * width, box.y1 * height), colour, caption)

    def arrow(self, start: Rectangle, end: Rectangle, colour: str, width: int) -> None:
        a, b = (((x0 + x1) / 2 * self.scale, (y0 + y1) / 2 * self.scale) for x0, y0, x1, y1 in (start, end))
        self.pen.line((a, b), colour, width)
        self.pen.circle(b, width + 1, colour)


def save_stages(folder: Path, packet: Packet, result: Result, artwork: Iterable[str]) -> None:
    """Write NAME-PAGE-STAGE.png for each stage, and the page itself as JSON."""
    sides = [read_file(file, MAX_BYTES) for file in artwork]
    images = (image for file in sides for image in page_images(file))
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for number, (page, image) in enumerate(zip(read_artwork(sides, DiskCache()), images, strict=True), 1):
            stem = f"{packet.id}-{number}"
            write_file(folder / f"{stem}-page.json", page.model_dump_json(indent=1).encode())
            shown = ImageOps.contain(image, (_SIDE, _SIDE))
            _save(folder / f"{stem}-1-print.png", shown)
            for name, legend, draw in _stages(packet, result, number):
                draw(sheet := _Sheet(shown, page, legend))
                _save(folder / f"{stem}-{name}.png", sheet.image)
    except OSError as error:
        raise LabelcheckError(f"{folder} cannot be written to: {error.strerror}.") from None


def _save(path: Path, image: Image.Image) -> None:
    image.save(stream := io.BytesIO(), "PNG", compress_level=1)
    write_file(path, stream.getvalue())


def _stages(
    packet: Packet, result: Result, number: int
) -> Iterator[tuple[str, str, Callable[[_Sheet], None]]]:
    yield (
        "2-words",
        "Green: live text. Blue: OCR. Amber: too unsure to fault. Red: too unsure to pass.",
        _words,
    )
    yield "3-marks", "Grey: ruled lines. Purple: barcodes. Blue: graphics. Red: unread or annotated.", _marks
    yield "4-tables", "One colour a row. Black: column headings.", _tables
    yield (
        "5-order",
        "Green: same line or paragraph. Purple: next cell. Blue: next line. Grey: also plausible.",
        _order,
    )
    legend = "Green: conforms. Amber: unverified. Red: faulted. Purple: unapproved."
    yield "6-lines", legend, lambda sheet: _lines(sheet, packet, result, number)


def _words(sheet: _Sheet) -> None:
    for word in (word for run in sheet.page.runs for word in run.words):
        colour = _GREEN if word.source is Source.LIVE_TEXT else _BLUE if word.confidence >= T.sure else _AMBER
        sheet.box(word.box, _RED if word.remark or word.confidence < T.legible else colour, word.text)


def _marks(sheet: _Sheet) -> None:
    for rule in sheet.page.ruled_lines:
        sheet.box(rule, _GREY)
    for mark in sheet.page.marks:
        sheet.box(mark.box, _BLUE if mark.kind is MarkKind.GRAPHIC else _RED, mark.text)
    for barcode in sheet.page.barcodes:
        sheet.box(barcode.box, _PURPLE, f"{barcode.kind} {barcode.value or 'that do not scan'}")
        if barcode.caption:
            sheet.box(barcode.caption.box, _PURPLE, barcode.caption.text)


def _tables(sheet: _Sheet) -> None:
    runs = sheet.page.runs
    for table in sheet.page.tables:
        for row, colour in zip(table.rows, cycle((_GREEN, _BLUE, _AMBER, _PURPLE)), strict=False):
            for at in (*row.label, *row.figures):
                sheet.box(runs[at].box, colour)
        for at in table.headings:
            sheet.box(runs[at].box, "black")
        sheet.box(around([runs[at].box for row in table.rows for at in (*row.label, *row.figures)]), _GREY)


def _order(sheet: _Sheet) -> None:
    runs = sheet.page.runs
    for run in runs:
        sheet.box(run.box, _GREY)
    for source, target, step, _ in sorted(sheet.page.links, key=lambda link: link.step in _STEPS):
        colour, width = (_STEPS[step], 3) if step in _STEPS else ("#bbbbbb", 1)
        sheet.arrow(runs[source].words[-1].box, runs[target].words[0].box, colour, width)


def _lines(sheet: _Sheet, packet: Packet, result: Result, number: int) -> None:
    findings = {line.line: line.finding for line in result.lines}
    paired = {line.box: line.line for line in result.lines}
    for line in (line for line in packet.proof.lines if line.box and line.box.page == number):
        name = line.line or paired.get(line.box, "")
        finding = findings.get(name)
        colour = {Finding.CONFORMS: _GREEN, Finding.UNVERIFIED: _AMBER, None: _PURPLE}.get(finding, _RED)
        for place, box in enumerate([word.box for word in line.words] or filter(None, [line.box])):
            sheet.place(box, colour, "" if place else name)
    for ink in (ink for ink in packet.proof.unread if ink.box.page == number):
        sheet.place(ink.box, _AMBER, "unread")


@cache
def _font(size: int) -> ImageFont.FreeTypeFont:
    """Pillow's own font has no accents."""
    return ImageFont.truetype(str(files("reportlab") / "fonts" / "Vera.ttf"), size)
