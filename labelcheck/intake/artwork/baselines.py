"""String a page's glyphs along their baselines. The order in the file is a hint, and the geometry decides."""

import math
from collections import defaultdict
from itertools import groupby, pairwise, product

from labelcheck.domain.tolerances import TOLERANCES as T
from labelcheck.intake.artwork.fragment import snapped, turn_between, upright
from labelcheck.intake.artwork.glyphs import Glyph
from labelcheck.wording.scripts import is_right_to_left


def extent(glyph: Glyph, angle: float) -> tuple[float, float]:
    start = upright(*glyph.origin, angle)[0]
    x0, y0, x1, y1 = glyph.advance
    if snapped(glyph.angle) % 90 == 0 and turn_between(glyph.angle, snapped(glyph.angle)) < 1:
        return start, max(upright(x0, y0, angle)[0], upright(x1, y1, angle)[0])
    # A turned glyph's box is square to the page, but its middle is still the middle of its advance.
    return start, 2 * upright((x0 + x1) / 2, (y0 + y1) / 2, angle)[0] - start


def gap(before: Glyph, after: Glyph) -> float:
    """In text heights. Each pair has its own direction, so that text on a curve holds together."""
    distance = upright(*after.origin, before.angle)[0] - extent(before, before.angle)[1]
    return distance / (max(before.size, after.size) or 1)


def baselines(glyphs: list[Glyph]) -> list[list[Glyph]]:
    pieces: list[list[Glyph]] = []
    for before, glyph in pairwise([None, *glyphs]):
        if before and glyph and _follows(before, glyph, T.live_gap):
            pieces[-1].append(glyph)
        elif glyph:
            pieces.append([glyph])
    following = _pair_up(pieces)
    lines, continued = [], set(following.values())
    # A ring of text has no first piece, so any piece that is left over starts one.
    waiting = dict.fromkeys(sorted(range(len(pieces)), key=continued.__contains__))
    for first in list(waiting):
        at: int | None = first
        line = []
        while at is not None and at in waiting:
            del waiting[at]
            line += pieces[at]
            at = following.get(at)
        lines += [line] if line else []
    return lines


def _follows(before: Glyph, after: Glyph, widest: float) -> bool:
    small, size = sorted((before.size, after.size))
    if size > T.letters_alike * small:
        return False
    along, rise = upright(
        after.origin[0] - before.origin[0], after.origin[1] - before.origin[1], before.angle
    )
    # Only a mark or smaller type is raised. Type of the same size on another baseline is another line.
    may_shift = (
        small < T.raised_size * size
        or not (before.text.isalnum() or before.text in ".,:;")
        or not after.text.isalnum()
    )
    is_under_a_swash = after.place == before.place + 1 and along > T.kerning * size and gap(before, after) < 0
    return (
        turn_between(before.angle, after.angle) < T.bend_degrees
        and abs(rise) < (T.baseline_shift if may_shift else T.raised) * size
        and along > -T.same_place * size
        and (along < T.same_place * size or is_under_a_swash or -T.kerning < gap(before, after) < widest)
    )


def _pair_up(pieces: list[list[Glyph]]) -> dict[int, int]:
    """For each piece, the piece that starts where it ends. The closest pairs are settled first."""
    starts: dict[tuple[int, int, int], list[int]] = defaultdict(list)
    for at, (glyph, *_) in enumerate(pieces):
        # Each size of type has a grid of its own, so that a cell never holds more than a few pieces.
        grade = round(math.log2(max(glyph.size, 1)))
        starts[grade, int(glyph.origin[0] / 2**grade / 3), int(glyph.origin[1] / 2**grade / 3)].append(at)
    pairs = []
    for at, (*_, last) in enumerate(pieces):
        own = round(math.log2(max(last.size, 1)))
        for grade, right, down in product((own - 1, own, own + 1), (-1, 0, 1), (-1, 0, 1)):
            cell = (
                grade,
                int(last.origin[0] / 2**grade / 3) + right,
                int(last.origin[1] / 2**grade / 3) + down,
            )
            pairs += [
                (abs(gap(last, pieces[other][0])), at, other)
                for other in starts.get(cell, ())[:50]
                if other != at
                and _follows(last, pieces[other][0], T.possible_gutter)
                and gap(last, pieces[other][0]) > -T.kerning
            ]
    following, taken = dict[int, int](), set[int]()
    for _, at, other in sorted(pairs):
        if at not in following and other not in taken:
            following[at] = other
            taken.add(other)
    return following


def in_reading_order(words: list[list[Glyph]]) -> list[list[Glyph]]:
    """Arabic and Hebrew are drawn left to right and read right to left, except for figures and Latin words."""
    texts = ["".join(glyph.text for glyph in word) for word in words]
    if sum(len(text) for text in texts if is_right_to_left(text)) * 3 < sum(map(len, texts)):
        return [
            _reversed(word) if is_right_to_left(text) else word
            for word, text in zip(words, texts, strict=True)
        ]
    stretches = groupby(words[::-1], lambda word: any(x.text.isascii() and x.text.isalpha() for x in word))
    return [
        word
        for is_latin, stretch in stretches
        for word in (list(stretch)[::-1] if is_latin else map(_reversed, stretch))
    ]


def _reversed(word: list[Glyph]) -> list[Glyph]:
    def kind(at: int) -> object:
        """Glyphs of one kind keep their order: those of one number, and the letters of one ligature."""
        within = 0 < at < len(word) - 1 and word[at - 1].text.isdecimal() and word[at + 1].text.isdecimal()
        return "number" if word[at].text.isdecimal() or within else word[at].origin

    return [
        word[at] for part in [list(part) for _, part in groupby(range(len(word)), kind)][::-1] for at in part
    ]
