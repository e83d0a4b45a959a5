"""Name a small sign that stands by itself: an asterisk, a dagger, ®, ™ or a dash."""

from bisect import bisect
from functools import cache

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from labelcheck.domain.tolerances import TOLERANCES as T
from labelcheck.intake.artwork.fragment import Fragment, upright
from labelcheck.intake.artwork.lettering import dagger
from labelcheck.intake.artwork.recognition import HEIGHT, read_strip
from labelcheck.intake.artwork.shapes import Bounds, centres, sizes
from labelcheck.intake.artwork.strips import Strip
from labelcheck.wording.figures import ends_in_a_figure

_WORD = "Brand"
# In the pixels of a strip: the word's type size and baseline, and the top and the heights that a sign is given.
_SIZE, _BASELINE, _TOP, _HEIGHTS = 36, 37, 9, (14, 20)
_SIGNS = {"TM": "™", **{sign: sign for sign in ("*", "**", "***", "®", "©", "™")}}


def sign_in(strip: Strip) -> str | None:
    """Alone and enlarged, an asterisk reads as X or as Chinese. So it is shown raised, after a word of our own."""
    rows, columns = (np.flatnonzero(strip.ink.any(axis=axis)) for axis in (1, 0))
    if not rows.size:
        return None
    if found := dagger(strip.ink):
        return found
    own = strip.coverage * cv2.dilate(strip.ink.astype(np.uint8), np.ones((7, 7), np.uint8))
    mark = own[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
    for height in _HEIGHTS:
        width = max(1, round(mark.shape[1] * height / mark.shape[0]))
        after = np.zeros((HEIGHT, width + HEIGHT // 2), np.float32)
        after[_TOP : _TOP + height, :width] = cv2.resize(mark, (width, height), interpolation=cv2.INTER_AREA)
        line = np.hstack([_word(), (255 - 255 * after).astype(np.uint8)])
        read = [each for each in read_strip(np.repeat(line[:, :, None], 3, axis=2)) if each.text != " "]
        said = "".join(each.text for each in read).removeprefix(_WORD)
        if said in _SIGNS and min(each.confidence for each in read) >= T.sure:
            return _SIGNS[said]
    return None


def dash_in(box: Bounds, host: Fragment) -> str | None:
    """Close to words a short stroke is often an ornament. Well after a figure, it is the dash of an empty cell."""
    length, thickness = (sizes(box)[:: 1 if host.angle % 180 == 0 else -1] - 1) / host.size
    along, across = upright(centres(box)[0], centres(box)[1], host.angle)
    is_flat = thickness < T.low_mark and T.oblong * thickness < length < T.longest_dash
    is_a_cell = along - host.end > T.overhang * host.size and ends_in_a_figure(host.text)
    is_midway = T.low_mark / 2 < (host.baseline - across) / host.size < T.x_height
    return "-–—"[bisect(T.dash_lengths, length)] if is_flat and is_a_cell and is_midway else None


@cache
def _word() -> NDArray[np.uint8]:
    font, margin = ImageFont.load_default(_SIZE), HEIGHT // 8
    picture = Image.new("L", (round(font.getlength(_WORD)) + 2 * margin, HEIGHT), 255)
    ImageDraw.Draw(picture).text((margin, _BASELINE), _WORD, font=font, anchor="ls", fill=0)
    return np.array(picture)
