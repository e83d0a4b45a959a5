"""Open a PDF as it would print: trimmed, with no annotations and no technical layers."""

import io
import logging
import math
from collections.abc import Iterator
from contextlib import closing, contextmanager
from threading import RLock
from typing import Any

import numpy as np
import pypdfium2 as pdfium
from pypdf import PdfReader, PdfWriter
from pypdf.generic import ArrayObject, DictionaryObject, NameObject

from labelcheck.errors import LabelcheckError
from labelcheck.intake.artwork.fragment import Pixels
from labelcheck.intake.artwork.limits import DPI, WORKING_PIXELS, check_pages, check_pixels
from labelcheck.intake.files import Upload
from labelcheck.wording.phrases import kinds_in

logging.getLogger("pypdf").setLevel(logging.ERROR)
# PDFium is not thread-safe, and the dashboard serves each visitor on a thread.
_in_use = RLock()


@contextmanager
def open_pdf(file: Upload) -> Iterator[tuple[Any, list[str]]]:
    """Yield the document, and the names of the layers that were switched off."""
    with _in_use:
        try:
            with closing(pdfium.PdfDocument(file.data)) as document:
                check_pages(file.name, len(document))
        except pdfium.PdfiumError as error:
            if "password" in str(error).lower():
                raise LabelcheckError(
                    f"{file.name} is password-protected. Ask for a copy with no password."
                ) from None
            raise
        data, layers = _without_technical_layers(file.data)
        with closing(pdfium.PdfDocument(data)) as document:
            yield document, layers


def trimmed_pages(document: Any, name: str) -> Iterator[tuple[Any, float]]:
    """Each page cropped to its trim box, with the scale at which to draw it."""
    for number in range(len(document)):
        with closing(document[number]) as whole:
            if trim := whole.get_trimbox(fallback_ok=False):
                whole.set_cropbox(*trim)
        with closing(document[number]) as page:
            area = page.get_width() * page.get_height()
            check_pixels(name, area * (DPI / 72) ** 2)
            yield page, min(DPI / 72, math.sqrt(WORKING_PIXELS / area))


def draw(page: Any, scale: float, smooth: bool = True) -> Pixels:
    options = {"no_smoothtext": not smooth, "no_smoothpath": not smooth, "may_draw_forms": False}
    with closing(page.render(scale, draw_annots=False, rev_byteorder=True, **options)) as bitmap:
        return np.array(bitmap.to_numpy()[:, :, :3])


def _without_technical_layers(data: bytes) -> tuple[bytes, list[str]]:
    reader = PdfReader(io.BytesIO(data))
    if not any(map(_does_not_print, _layers(reader.root_object))):
        return data, []
    writer = PdfWriter(clone_from=reader)
    off = [layer for layer in _layers(writer.root_object) if _does_not_print(layer)]
    properties: Any = writer.root_object["/OCProperties"]
    view = properties.setdefault(NameObject("/D"), DictionaryObject()).get_object()
    hidden = view["/OFF"] if "/OFF" in view else []  # noqa: SIM401  (get() does not follow references)
    view[NameObject("/OFF")] = ArrayObject([*hidden, *(layer.indirect_reference for layer in off)])
    for layer in off:
        layer.pop("/Usage", None)  # It could switch the layer on again.
    writer.write(stream := io.BytesIO())
    return stream.getvalue(), [str(layer.get("/Name", "")) for layer in off]


def _layers(root: Any) -> list[Any]:
    listed = (
        root["/OCProperties"]["/OCGs"] if "/OCProperties" in root and "/OCGs" in root["/OCProperties"] else []
    )
    return [layer for layer in (each.get_object() for each in listed) if isinstance(layer, DictionaryObject)]


def _does_not_print(layer: Any) -> bool:
    usage = layer["/Usage"] if "/Usage" in layer else {}  # noqa: SIM401
    unprinted = "/Print" in usage and usage["/Print"].get("/PrintState") == "/OFF"
    return unprinted or "technical layer" in kinds_in(
        str(layer.get("/Name", "")).replace("_", " ")[:60], "artwork"
    )
