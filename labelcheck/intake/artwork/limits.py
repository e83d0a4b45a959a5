"""How much artwork is read. Each limit is checked before the memory is spent."""

from labelcheck.errors import LabelcheckError
from labelcheck.intake.files import MEGABYTE

MAX_BYTES = 500 * MEGABYTE
MAX_PAGES = 50
MAX_PIXELS = 200_000_000
MAX_CHARACTERS = 100_000
DPI = 300
# A larger page is scaled down to this for reading: about an A2 sheet at 300 dpi.
WORKING_PIXELS = 35_000_000


def check_pages(name: str, count: int) -> None:
    if count > MAX_PAGES:
        raise LabelcheckError(
            f"{name} goes past the limit of {MAX_PAGES} pages a proof. Give one pack at a time."
        )


def check_pixels(name: str, pixels: float) -> None:
    if pixels > MAX_PIXELS:
        raise LabelcheckError(
            f"{name} has a page past the limit of {MAX_PIXELS // 1_000_000} million pixels (a PDF counts at "
            f"{DPI} dpi). Export one pack, or one side, at a time."
        )


def damaged(name: str, kind: str) -> LabelcheckError:
    return LabelcheckError(f"{name} is damaged, or is not really a {kind} file. Export it again.")
