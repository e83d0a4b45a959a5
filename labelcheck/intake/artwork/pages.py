"""Open an artwork file of any kind, or say what to do with one that cannot be read."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from PIL import Image

from labelcheck.errors import LabelcheckError
from labelcheck.intake.artwork.fragment import Fragment, PageText, Rectangle, around
from labelcheck.intake.artwork.glyphs import inspect
from labelcheck.intake.artwork.images import image_pages
from labelcheck.intake.artwork.live_text import live_text
from labelcheck.intake.artwork.ocr import read_ink
from labelcheck.intake.artwork.pdf import draw, open_pdf, trimmed_pages
from labelcheck.intake.files import Upload
from labelcheck.intake.kinds import ARTWORK_KINDS

_SIGNATURES = {
    b"\x89PNG": "PNG",
    b"\xff\xd8\xff": "JPEG",
    b"II*\0": "TIFF",
    b"MM\0*": "TIFF",
    b"II+\0": "TIFF",
}
_NOT_PDF_COMPATIBLE = "saved without pdf content"


def read_pages(file: Upload) -> Iterator[PageText]:
    with _explained(file) as kind:
        if kind != "PDF":
            for image in image_pages(file, kind):
                yield PageText(image.width, image.height, read_ink(np.asarray(image)))
            return
        with open_pdf(file) as (document, layers):
            ignored = [f"The layer “{layer}”, taken as not printed" for layer in layers]
            for page, scale in trimmed_pages(document, file.name):
                live = live_text(inspect(page, scale, file.name))
                if _NOT_PDF_COMPATIBLE in " ".join(fragment.text for fragment in live.fragments).lower():
                    raise _resave(file)
                inked = read_ink(live.remainder)
                ignored += [
                    f"Text that is hidden, too faint or small, or outside the trim: “{text}”"
                    for text in _not_read(live.unseen, inked)
                ]
                height, width = live.remainder.shape[:2]
                yield PageText(width, height, live.fragments + inked + _missed(live.unsure, inked), ignored)
                ignored = []


def page_images(file: Upload) -> Iterator[Image.Image]:
    """Each page just as it was read, for showing."""
    with _explained(file) as kind:
        if kind != "PDF":
            yield from image_pages(file, kind)
            return
        with open_pdf(file) as (document, _):
            for page, scale in trimmed_pages(document, file.name):
                yield Image.fromarray(draw(page, scale))


def _missed(unsure: list[Fragment], inked: list[Fragment]) -> list[Fragment]:
    """Ink that OCR passed over stays on the proof, in doubt, and does not vanish."""
    read = [around([token.box for token in fragment.tokens]) for fragment in inked]

    def is_read(box: Rectangle) -> bool:
        return any(x0 < box[2] and box[0] < x1 and y0 < (box[1] + box[3]) / 2 < y1 for x0, y0, x1, y1 in read)

    return [fragment for fragment in unsure if not is_read(fragment.tokens[0].box)]


def _not_read(unseen: list[str], inked: list[Fragment]) -> list[str]:
    """Tinted or blended live text fails the test of its own colour, and is then read by OCR like any other ink."""
    read = "".join(fragment.text for fragment in inked).replace(" ", "")
    return [text for text in unseen if text.replace(" ", "") not in read]


def _resave(file: Upload) -> LabelcheckError:
    return LabelcheckError(
        f"{file.name} has no PDF in it. Save it with “Create PDF Compatible File”, or export a PDF."
    )


@contextmanager
def _explained(file: Upload) -> Iterator[str]:
    suffix = Path(file.name).suffix.lower()
    if suffix not in ARTWORK_KINDS:
        raise LabelcheckError(
            f"{file.name} is not a kind of artwork that can be read. Export a PDF, PNG, JPEG or TIFF."
        )
    kind = next((kind for signature, kind in _SIGNATURES.items() if file.data.startswith(signature)), None)
    kind = kind or ("PDF" if b"%PDF-" in file.data[:1024] else None)
    if kind is None and suffix == ".ai":
        raise _resave(file)
    if kind and kind != ARTWORK_KINDS[suffix]:
        raise LabelcheckError(f"{file.name} is really a {kind} file. Rename it to end in .{kind.lower()}.")
    try:
        yield ARTWORK_KINDS[suffix]
    except LabelcheckError:
        raise
    except Exception as error:  # The PDF and image libraries raise whatever their parsers do.
        raise LabelcheckError(
            f"{file.name} is damaged, or is not really a {ARTWORK_KINDS[suffix]} file. Export it again."
        ) from error
