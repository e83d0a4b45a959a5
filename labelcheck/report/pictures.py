"""The artwork with its findings boxed and numbered, and a close look at each."""

import io
import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont, ImageOps

from labelcheck.domain.packet import Box
from labelcheck.domain.result import Result, Unread
from labelcheck.intake.artwork.limits import MAX_BYTES
from labelcheck.intake.artwork.pages import page_images
from labelcheck.intake.files import read_file
from labelcheck.intake.pairs import File

_SHOWN_SIDE = 2000
_CROP_WIDTH = 1100
_ACROSS, _ROWS = 4, 3
_RED = "#e8200c"


class Pictures(NamedTuple):
    """JPEG pages, and JPEG crops by each finding's number. Missing copy has no place, and so no crop."""

    pages: list[bytes]
    crops: dict[int, bytes]


def mark_up(result: Result, artwork: Iterable[File]) -> Pictures:
    boxes = {
        number: each.boxes if isinstance(each, Unread) else (each.box,)
        for number, each in enumerate(result.concerns, 1)
        if each.box
    }
    pages, crops = [], dict[int, bytes]()
    images = (image for file in artwork for image in page_images(read_file(file, MAX_BYTES)))
    for page, image in enumerate(images, 1):
        here = {number: own for number, own in boxes.items() if own[0].page == page}
        crops |= {number: _jpeg(_crops(image, own)) for number, own in here.items()}
        scale = _SHOWN_SIDE / max(image.size)
        shown = image.resize((max(1, round(image.width * scale)), max(1, round(image.height * scale))))
        # The most severe is drawn last, and so on top.
        for number, own in reversed(here.items()):
            for box in own:
                _draw(ImageDraw.Draw(shown), _pixels(box, shown, 8), number)
        pages.append(_jpeg(shown))
    return Pictures(pages, crops)


def _pixels(box: Box, image: Image.Image, margin: float) -> tuple[float, float, float, float]:
    width, height = image.size
    return (
        max(0, box.x0 * width - margin),
        max(0, box.y0 * height - margin),
        min(width, box.x1 * width + margin),
        min(height, box.y1 * height + margin),
    )


def _crops(image: Image.Image, boxes: Sequence[Box]) -> Image.Image:
    """Several places are shown side by side. Any that do not fit are still boxed on the page."""
    if len(boxes) == 1:
        return _crop(image, boxes[0])
    shown = boxes[: _ACROSS * _ROWS]
    cell = (_CROP_WIDTH // _ACROSS, _CROP_WIDTH // _ACROSS * 2 // 3)
    sheet = Image.new(
        "RGB", (cell[0] * min(len(shown), _ACROSS), cell[1] * math.ceil(len(shown) / _ACROSS)), "white"
    )
    for at, box in enumerate(shown):
        small = ImageOps.contain(_crop(image, box), (cell[0] - 8, cell[1] - 8))
        sheet.paste(small, (at % _ACROSS * cell[0] + 4, at // _ACROSS * cell[1] + 4))
    return sheet


def _crop(image: Image.Image, box: Box) -> Image.Image:
    crop = image.crop(_pixels(box, image, 30))
    crop = crop.rotate(box.angle, expand=True, fillcolor="white")
    scale = min(4.0, _CROP_WIDTH / max(crop.size))
    return crop.resize(
        (max(1, round(crop.width * scale)), max(1, round(crop.height * scale))), Image.Resampling.LANCZOS
    )


def _draw(pen: ImageDraw.ImageDraw, area: tuple[float, float, float, float], number: int) -> None:
    # The white edge keeps the box visible on red artwork.
    pen.rectangle((area[0] - 3, area[1] - 3, area[2] + 3, area[3] + 3), outline="white", width=11)
    pen.rectangle(area, outline=_RED, width=5)
    centre = (max(32, area[0] - 24), max(32, area[1] - 14))
    pen.circle(centre, 30, fill=_RED, outline="white", width=4)
    pen.text(centre, str(number), fill="white", font=ImageFont.load_default(38), anchor="mm", stroke_width=1)


def _jpeg(image: Image.Image) -> bytes:
    image.save(stream := io.BytesIO(), "JPEG", quality=88)
    return stream.getvalue()
