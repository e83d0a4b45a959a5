"""Read what the detector passes over: a figure or dagger alone in a table, or a ® after a name."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from labelcheck.domain.packet import Source
from labelcheck.domain.page import apart, around, holds
from labelcheck.domain.tolerances import TOLERANCES as T
from labelcheck.intake.artwork.consensus import Line, first_look, settled
from labelcheck.intake.artwork.fragment import Fragment, Token, upright
from labelcheck.intake.artwork.ocr_words import STRAY, fragments_of
from labelcheck.intake.artwork.shapes import (
    Bounds,
    Shapes,
    bounds,
    centres,
    corners_of,
    groups,
    sizes,
    within,
)
from labelcheck.intake.artwork.signs import dash_in, sign_in
from labelcheck.intake.artwork.strips import Strip, cut_strip
from labelcheck.intake.artwork.unexplained import unexplained_by
from labelcheck.wording.figures import ends_in_a_figure

_MOST_SHAPES, _MOST_TRIES = 6, 80
_RINGED = frozenset({"V", "U", "K", "D", "P", "M", "H", "GF", "DF", "VG", "VE"})
_FEW_SHAPES = 4
_LONGEST_SIGN = 3


def with_lone_marks(shapes: Shapes, read: Sequence[Fragment], live: Sequence[Fragment]) -> list[Fragment]:
    """Each is level with a line of words, which shows which way up it is and where its baseline lies."""
    # A scrap with no figure in it may be a sign that was misread, and gives way if it is.
    words = [x for x in read if len(x.text) > _LONGEST_SIGN or any(map(str.isdecimal, x.text))]
    scraps = [each for each in read if each not in words]
    marks = _lone_marks(shapes, words, live)
    signs = [each for each in marks if not each.text.isalnum()]
    kept = words + [each for each in scraps if not any(apart(each.box, sign.box) < 0 for sign in signs)]
    return kept + [each for each in marks if not any(holds(other.box, each.box) for other in kept)]


def add_closing_signs(shapes: Shapes, read: Sequence[Fragment]) -> None:
    """The ® after a name is often too small for the line that it ends, and is passed over in reading that."""
    short, long = np.sort(sizes(shapes.bounds), axis=1).T
    rings = shapes.bounds[(short > T.round * long - 1) & (short > T.smallest_letter)]
    for each in (each for each in read if each.angle % 90 == 0 and each.text[-1].isalpha()):
        along, across = upright(centres(rings)[:, 0], centres(rings)[:, 1], each.angle)
        near = rings[
            (np.abs(along - each.end) < T.mark_beside * each.size)
            & (np.abs(each.baseline - across - each.size / 3) < each.size / 2)
            & (sizes(rings).max(axis=1) < T.shortest_letter * each.size)
        ]
        if len(near) and sign_in(_cut(shapes, ring := near[0], each)) == "®":
            last, box = each.tokens[-1], around([each.tokens[-1].box, tuple(ring.tolist())])
            remark = None if last.remark == STRAY and len(near) <= _LONGEST_SIGN else last.remark
            confidence = min(last.confidence, T.legible)
            each.tokens[-1] = last._replace(
                text=f"{last.text}®", box=box, confidence=confidence, remark=remark
            )


def _lone_marks(shapes: Shapes, read: Sequence[Fragment], live: Sequence[Fragment]) -> list[Fragment]:
    hosts = [
        each for each in (*read, *live) if len(each.text) > 1 and each.angle % 90 == 0 and not each.curved
    ]
    unexplained = unexplained_by(read, shapes)
    stray = shapes.clear_of_others(unexplained)
    if not hosts:
        return []
    boxes, heights = np.array([each.box for each in hosts]), np.array([each.size for each in hosts])
    across, places = np.array([each.angle % 180 == 0 for each in hosts], int), np.arange(len(hosts))
    beside: dict[int, list[Bounds]] = defaultdict(list)
    for shape in stray:
        shared, own = (
            np.minimum(boxes[:, 2:], shape[2:]) - np.maximum(boxes[:, :2], shape[:2]),
            sizes(shape)[across],
        )
        is_level = (shared[places, across] > np.minimum(own, heights) / 3) & (own < T.letters_alike * heights)
        gaps = np.where(is_level, -shared[places, 1 - across] / heights, np.inf)
        if gaps.min() < T.justified_gap or (
            np.isfinite(gaps.min()) and sizes(shape).max() > T.x_height * heights[gaps.argmin()]
        ):
            beside[int(gaps.argmin())].append(shape)
    marks = [
        (hosts[at], group)
        for at, own in beside.items()
        for group in groups(np.array(own))
        if len(group) <= _MOST_SHAPES
    ]
    found = []
    for host, group in marks[:_MOST_TRIES]:
        mark = _read(shapes, box := bounds(group), host)
        is_a_sign = mark and not any(each.text[0].isalnum() for each in mark)
        if is_a_sign and ((whole := _with_its_company(group, unexplained)) != box).any():
            mark = _read(shapes, whole, host)
        found += mark
    return found


def _with_its_company(group: Bounds, unexplained: Bounds) -> Bounds:
    """The second asterisk of two may stand too close to the first to count as clear of others."""
    box, size = bounds(group), sizes(group).max()
    alike = unexplained[np.abs(sizes(unexplained).max(axis=1) / size - 1) < T.paragraph_spread]
    for _ in range(_LONGEST_SIGN - 1):
        gaps = np.maximum(alike[:, :2] - box[2:], box[:2] - alike[:, 2:]).max(axis=1)
        box = bounds(np.vstack([box, alike[gaps < T.mark_beside * size]]))
    return box


def read_ringed_letters(shapes: Shapes, read: Sequence[Fragment]) -> list[Fragment]:
    """A letter in a ring, such as V or U, is a claim. The detector takes it for a picture."""
    stray = unexplained_by(read, shapes)
    short, long = np.sort(sizes(stray), axis=1).T
    found = []
    for ring in stray[(short > T.round * long) & (short > 4 * T.smallest_letter)][:_MOST_TRIES]:
        inner = stray[
            within(stray, ring) & (long < T.in_a_ring * sizes(ring).min()) & (long > sizes(ring).min() / 3)
        ]
        if 0 < len(inner) < _FEW_SHAPES:
            line = first_look(cut_strip(shapes.page, corners_of(bounds(inner)), T.lone_mark_margin / 3))
            found += fragments_of(line) if line.is_sure and line.text.upper() in _RINGED else []
    return found


def _cut(shapes: Shapes, box: Bounds, host: Fragment) -> Strip:
    return cut_strip(shapes.page, np.roll(corners_of(box), -(host.angle // 90), axis=0), T.lone_mark_margin)


def _read(shapes: Shapes, box: Bounds, host: Fragment) -> list[Fragment]:
    line = settled(first_look(strip := _cut(shapes, box, host)))
    text, height = line.text, sizes(box)[int(host.angle % 180 == 0)]
    is_a_word = (
        line.is_sure
        and text.isascii()
        and text.isalnum()
        and text != "t"
        and height > T.high_mark * host.size
    )
    if not is_a_word and shapes.is_strong(box) and (sign := dash_in(box, host) or sign_in(strip)):
        x0, y0, x1, y1 = box.tolist()
        start, end = sorted((upright(x0, y0, host.angle)[0], upright(x1, y1, host.angle)[0]))
        token = Token(sign, start, end, (x0, y0, x1, y1), Source.OCR, 0.0, T.legible, marks_counted=False)
        return [Fragment([token], host.angle, host.baseline, host.size)]
    is_narrow = T.x_height * host.size < height and sizes(box).min() < T.round * height
    if text in ("0", "O", "o") and is_narrow and ends_in_a_figure(host.text):
        # Alone, a nought is as like an O. Among figures it is a nought, unless it is a round ornament.
        line = Line(strip, [line.marks[0]._replace(text=(text := "0"), confidence=T.sure)])
    is_full_size = height > T.shortest_letter * host.size
    is_beside = apart(tuple(box.tolist()), host.box) < T.column_gap * host.size
    is_copy = text.isascii() and (text.isdecimal() or len(text) > 1 or is_beside or text == "e")
    fragments = (
        fragments_of(line)
        if is_full_size and is_copy and line.confidence >= (T.legible if is_beside else T.sure)
        else []
    )
    return [each for each in fragments if all(token.weight < T.solid for token in each.tokens)]
