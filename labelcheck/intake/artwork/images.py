"""PNG, JPEG and TIFF pages."""

import io
import math
from collections.abc import Callable, Iterator

import numpy as np
from PIL import Image, ImageOps, JpegImagePlugin, PngImagePlugin, TiffImagePlugin

from labelcheck.intake.artwork.limits import MAX_PIXELS, WORKING_PIXELS, check_pages, check_pixels
from labelcheck.intake.files import Upload

# Pillow's own guard against huge images is lower than the limit that labelcheck states.
Image.MAX_IMAGE_PIXELS = MAX_PIXELS
_OPENERS: dict[str, Callable[[io.BytesIO], Image.Image]] = {
    "PNG": PngImagePlugin.PngImageFile,
    "JPEG": JpegImagePlugin.JpegImageFile,
    "TIFF": TiffImagePlugin.TiffImageFile,
}


def image_pages(file: Upload, kind: str) -> Iterator[Image.Image]:
    with _OPENERS[kind](io.BytesIO(file.data)) as image:
        count = getattr(image, "n_frames", 1) if kind == "TIFF" else 1
        check_pages(file.name, count)
        for frame in range(count):
            image.seek(frame)
            check_pixels(file.name, image.width * image.height)
            yield _as_seen(image)


def _as_seen(image: Image.Image) -> Image.Image:
    shrink = math.sqrt(WORKING_PIXELS / (image.width * image.height))
    if image.mode.startswith("I"):  # Pillow clips 16-bit grey instead of scaling it.
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    elif image.mode in {"1", "P"}:
        image = image.convert("RGBA" if image.mode == "P" else "L")
    if shrink < 1:
        image = image.resize((int(image.width * shrink), int(image.height * shrink)), Image.Resampling.BOX)
    image = ImageOps.exif_transpose(image)
    if not image.has_transparency_data:
        return image.convert("RGB")
    return Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA")).convert("RGB")
