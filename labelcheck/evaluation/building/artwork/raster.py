"""Turn a drawn page into the image that a designer would export."""

from enum import Enum
from io import BytesIO

import pypdfium2

DPI = 300
_OPTIONS: dict[str, dict[str, object]] = {"JPEG": {"quality": 88}, "TIFF": {"compression": "tiff_lzw"}}


class Export(Enum):
    PNG = (".png", "PNG", "RGB")
    JPEG = (".jpg", "JPEG", "RGB")
    CMYK_JPEG = (".jpg", "JPEG", "CMYK")
    TIFF = (".tif", "TIFF", "RGB")

    def __init__(self, suffix: str, encoding: str, mode: str) -> None:
        self.suffix, self.encoding, self.mode = suffix, encoding, mode


def as_image(pdf: bytes, export: Export) -> bytes:
    with pypdfium2.PdfDocument(pdf) as document:
        image = document[0].render(scale=DPI / 72).to_pil().convert(export.mode)
    options = _OPTIONS.get(export.encoding, {})
    file = BytesIO()
    image.save(file, export.encoding, dpi=(DPI, DPI), **options)
    return file.getvalue()
