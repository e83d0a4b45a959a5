"""Draw a PDF, with its text live or converted to outlines. Lengths are in points."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from io import BytesIO
from typing import NamedTuple

from pypdf import PdfWriter
from pypdf.generic import ArrayObject, DictionaryObject, NameObject, TextStringObject
from reportlab.pdfgen.canvas import Canvas

from labelcheck.evaluation.building.artwork.fonts import outline, registered, width_of

MM = 72 / 25.4
_FILLED, _INVISIBLE = 0, 3


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float


@dataclass(frozen=True)
class Ink:
    font: str
    size: float
    colour: str
    tracking: float = 0
    word_space: float = 0
    invisible: bool = False

    def advance(self, text: str) -> float:
        spacing = len(text) * self.tracking + text.count(" ") * self.word_space
        return width_of(text, self.font, self.size) + spacing


class Pen:
    def __init__(self, outlined: bool) -> None:
        self._file = BytesIO()
        self._outlined = outlined
        self._layers: dict[str, bool] = {}
        self.canvas = Canvas(self._file, invariant=True, pageCompression=True)

    @contextmanager
    def page(self, width: float, height: float, margin: float = 0) -> Iterator[None]:
        """The origin is the corner of the trim box, and the margin lies outside it."""
        self.canvas.setPageSize((width + 2 * margin, height + 2 * margin))
        if margin:
            self.canvas.setTrimBox((margin, margin, margin + width, margin + height))
        self.canvas.translate(margin, margin)
        yield
        self.canvas.showPage()

    @contextmanager
    def within(self, box: Box, turn: int = 0) -> Iterator[tuple[float, float]]:
        """Draw in a box as if it were upright at the origin. Gives its upright width and height."""
        width, height = (box.height, box.width) if turn % 180 == 90 else (box.width, box.height)
        self.canvas.saveState()
        self.canvas.translate(box.x + box.width / 2, box.y + box.height / 2)
        self.canvas.rotate(turn)
        self.canvas.translate(-width / 2, -height / 2)
        yield width, height
        self.canvas.restoreState()

    @contextmanager
    def clipped(self, box: Box) -> Iterator[None]:
        self.canvas.saveState()
        path = self.canvas.beginPath()
        path.rect(*box)
        self.canvas.clipPath(path, stroke=0)
        yield
        self.canvas.restoreState()

    @contextmanager
    def layer(self, name: str, shown: bool = True) -> Iterator[None]:
        self._layers[name] = shown
        self.canvas.addLiteral(f"/OC /Layer{list(self._layers).index(name)} BDC")
        yield
        self.canvas.addLiteral("EMC")

    @contextmanager
    def kept_live(self) -> Iterator[None]:
        """Text that a conversion to outlines passed over."""
        outlined, self._outlined = self._outlined, False
        yield
        self._outlined = outlined

    def fill(self, box: Box, colour: str, radius: float = 0) -> None:
        self.canvas.setFillColor(colour)
        if radius:
            self.canvas.roundRect(*box, radius, stroke=0, fill=1)
        else:
            self.canvas.rect(*box, stroke=0, fill=1)

    def disc(self, x: float, y: float, radius: float, colour: str) -> None:
        self.canvas.setFillColor(colour)
        self.canvas.circle(x, y, radius, stroke=0, fill=1)

    def text(self, x: float, y: float, text: str, ink: Ink) -> None:
        self.canvas.saveState()
        self.canvas.setFillColor(ink.colour)
        (self._outlines if self._outlined else self._live)(x, y, text, ink)
        self.canvas.restoreState()

    def finish(self) -> bytes:
        self.canvas.save()
        return _with_layers(self._file, self._layers) if self._layers else self._file.getvalue()

    def _live(self, x: float, y: float, text: str, ink: Ink) -> None:
        run = self.canvas.beginText(x, y)
        run.setFont(registered(ink.font), ink.size)
        run.setCharSpace(ink.tracking)
        run.setWordSpace(ink.word_space)
        run.setTextRenderMode(_INVISIBLE if ink.invisible else _FILLED)
        run.textOut(text)
        self.canvas.drawText(run)

    def _outlines(self, x: float, y: float, text: str, ink: Ink) -> None:
        for letter in text:
            if not letter.isspace():
                path = " ".join(
                    " ".join([*(f"{value:.3f}" for value in step.points), step.operator])
                    for step in outline(letter, ink.font)
                )
                self.canvas.addLiteral(f"q {ink.size:.2f} 0 0 {ink.size:.2f} {x:.2f} {y:.2f} cm {path} f Q")
            x += ink.advance(letter)


def _with_layers(file: BytesIO, layers: dict[str, bool]) -> bytes:
    """Declare the optional content groups, which ReportLab cannot."""
    writer = PdfWriter(clone_from=file)
    writer.pdf_header = "%PDF-1.5"
    groups = {
        name: writer._add_object(_dictionary(Type=NameObject("/OCG"), Name=TextStringObject(name)))
        for name in layers
    }
    for page in writer.pages:
        resources = page["/Resources"]
        assert isinstance(resources, DictionaryObject)
        names = {f"Layer{number}": group for number, group in enumerate(groups.values())}
        resources[NameObject("/Properties")] = _dictionary(**names)
    hidden = ArrayObject(groups[name] for name, shown in layers.items() if not shown)
    writer.root_object[NameObject("/OCProperties")] = _dictionary(
        OCGs=ArrayObject(groups.values()), D=_dictionary(Order=ArrayObject(groups.values()), OFF=hidden)
    )
    written = BytesIO()
    writer.write(written)
    return written.getvalue()


def _dictionary(**values: object) -> DictionaryObject:
    return DictionaryObject({NameObject(f"/{key}"): value for key, value in values.items()})
