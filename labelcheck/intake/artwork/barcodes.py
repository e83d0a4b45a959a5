"""Find barcodes, decode them from their bars, and give each the characters that are printed with it."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations
from typing import Any, NamedTuple

import cv2
import numpy as np
import zxingcpp
from rapidfuzz import fuzz

from labelcheck.domain.page import Barcode, apart
from labelcheck.domain.tolerances import TOLERANCES as T
from labelcheck.intake.artwork.consensus import first_look, settled
from labelcheck.intake.artwork.fragment import Fragment, Pixels, Rectangle, Symbol
from labelcheck.intake.artwork.ocr_words import fragments_of
from labelcheck.intake.artwork.shapes import Bounds, bounds, corners_of, sizes, within
from labelcheck.intake.artwork.strips import cut_strip

_FEWEST_BARS = 14
_FORMATS = zxingcpp.barcode_formats_from_str(
    "AllRetail, ITF, Code39, Code93, Code128, QRCode, DataMatrix, Aztec"
)
_MATRIX_CODES = (zxingcpp.QRCode, zxingcpp.DataMatrix, zxingcpp.Aztec)
_ITF_DIGITS = 14
_MOST_GROUPS = 24
_SEARCH_SIDE = 2600
_MOST_FIELDS = 200


def take_barcodes(page: Pixels, live: list[Fragment]) -> list[Symbol]:
    """Rub each barcode out of the page, and take its digits out of the live text, so that neither is read as copy."""
    grey = np.asarray(cv2.cvtColor(page, cv2.COLOR_RGB2GRAY), np.uint8)
    found: list[Symbol] = []

    def is_new(box: Bounds) -> bool:
        return all(apart(_rectangle(box), each.barcode.box) > 0 for each in found)

    for symbol in zxingcpp.read_barcodes(grey, _FORMATS):
        if not _is_plausible(symbol):
            continue
        place = symbol.position
        corners = np.array(
            [(at.x, at.y) for at in (place.top_left, place.top_right, place.bottom_right, place.bottom_left)]
        )
        box, linear = bounds(corners.astype(np.float32)), symbol.format not in _MATRIX_CODES
        axis = int(45 < symbol.rotation % 180 < 135)
        if linear and is_new(box) and (bars := _linear(page, grey, (box, axis), live, symbol)):
            found.append(bars)
        elif is_new(box):
            found.append(
                Symbol(
                    Barcode(box=_rectangle(box), kind=str(symbol.format), value=symbol.text, linear=linear)
                )
            )
            cv2.fillPoly(page, [corners.astype(np.int32)], _ground(page, box))
    for area in _striped_areas(grey):
        found += [bars] if is_new(area[0]) and (bars := _linear(page, grey, area, live)) else []
    return found


def take_outer_digits(symbols: list[Symbol], read: list[Fragment]) -> None:
    """The first and last digits of a UPC stand apart from the rest, and may have been read with the page."""
    for barcode, caption in symbols:
        length = max(barcode.box[2] - barcode.box[0], barcode.box[3] - barcode.box[1])
        for each in (
            list(read) if caption and len(caption.text.replace(" ", "")) < len(barcode.value or "") else ()
        ):
            assert caption
            is_level = (
                each.angle == caption.angle and abs(each.baseline - caption.baseline) < caption.size / 2
            )
            if (
                is_level
                and len(each.text) == 1
                and each.text.isdecimal()
                and apart(each.box, caption.box) < T.quiet_zone * length
            ):
                caption.tokens = sorted(caption.tokens + each.tokens, key=lambda token: token.start)
                read.remove(each)


def _rectangle(box: Bounds) -> Rectangle:
    x0, y0, x1, y1 = box.tolist()
    return x0, y0, x1, y1


def _ground(page: Pixels, box: Bounds) -> list[int]:
    x0, y0, x1, y1 = np.maximum(box + np.array([-3, -3, 3, 3]), 0).astype(int)
    crop = page[y0:y1, x0:x1]
    return [
        int(each) for each in np.median(np.concatenate([crop[0], crop[-1], crop[:, 0], crop[:, -1]]), axis=0)
    ]


def _striped_areas(grey: Pixels) -> Iterator[tuple[Bounds, int]]:
    """Where many edges run one way and none the other, and the axis along which they are ranged."""
    scale = 1.0 if max(grey.shape) < _SEARCH_SIDE or min(grey.shape) < _FEWEST_BARS else 0.5
    small = cv2.resize(grey, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA) if scale < 1 else grey
    slopes = [
        cv2.blur(cv2.convertScaleAbs(cv2.Sobel(small, cv2.CV_16S, *way, scale=0.25)), (15, 15))
        for way in ((1, 0), (0, 1))
    ]
    for axis in (0, 1):
        striped = ((slopes[axis] > T.bar_edges) & (slopes[1 - axis] < slopes[axis] // 8)).view(np.uint8)
        closed = cv2.morphologyEx(
            striped, cv2.MORPH_CLOSE, np.ones((1, 31) if axis == 0 else (31, 1), np.uint8)
        )
        fields = cv2.connectedComponentsWithStats(closed)[2][1:]
        fields = fields[(fields[:, 2 + axis] > 50) & (fields[:, 4] > fields[:, 2] * fields[:, 3] / 2)]
        for x, y, w, h, _ in fields[fields[:, 3 - axis] > 5][:_MOST_FIELDS]:
            yield np.array([x, y, x + w, y + h], np.float32) / scale, axis


def _linear(
    page: Pixels, grey: Pixels, area: tuple[Bounds, int], live: list[Fragment], symbol: Any = None
) -> Symbol | None:
    field, axis = area
    x0, y0, x1, y1 = np.maximum(field + np.array([-1, -1, 1, 1]) * (sizes(field)[axis] / 3 + 8), 0).astype(
        int
    )
    origin = np.array([x0, y0, x0, y0], np.float32)
    order = [1, 0, 3, 2] if axis else [0, 1, 2, 3]
    crop = grey[y0:y1, x0:x1]
    if not (bars := _bars(np.ascontiguousarray(crop.T if axis else crop), (field - origin)[order])):
        return None
    body = bars.body[order] + origin
    symbol = symbol or _scanned(grey, body, axis)
    if not (symbol or bars.is_unmistakable):
        return None
    mask = cv2.dilate(
        (bars.mask.T if axis else bars.mask).astype(np.uint8),
        np.ones((3, 5) if axis == 0 else (5, 3), np.uint8),
    )
    left, top, right, bottom = body.astype(int)
    page[y0:y1, x0:x1][mask > 0] = np.percentile(page[top:bottom, left:right].reshape(-1, 3), 85, axis=0)
    value = symbol.text if symbol else None
    barcode = Barcode(box=_rectangle(body), kind=str(symbol.format) if symbol else "bars", value=value)
    return Symbol(barcode, _caption(page, live, body, axis, value))


class _Bars(NamedTuple):
    mask: Any
    body: Bounds
    """Where all the bars are. The guard bars reach further."""
    is_unmistakable: bool


def _bars(grey: Pixels, field: Bounds) -> _Bars | None:
    """The upright bars that cross the middle of a striped field, if there are enough of them."""
    x0, y0, x1, y1 = field.astype(int)
    middle = (y0 + y1) // 2
    darkest, lightest = np.percentile(grey[middle, x0 : x1 + 1], [5, 95])
    dark = grey < darkest + T.bar_darkness * (lightest - darkest)
    # A bar is followed up and down from the middle, for as long as it is unbroken.
    same = dark & (grey.astype(np.int16) - grey[middle] < (lightest - darkest) / 4)
    down, up = (np.logical_and.accumulate(half, axis=0) for half in (same[middle:], same[:middle][::-1]))
    ups, downs = up.sum(axis=0), down.sum(axis=0)
    if not (inked := x0 + np.flatnonzero(downs[x0:x1])).size:
        return None
    top, bottom = middle - int(np.median(ups[inked])), middle + int(np.median(downs[inked]))
    is_bar, guard = ups + downs > T.shortest_bar * (bottom - top), round(T.caption_depth * (x1 - x0))
    is_solid = grey[middle] < darkest + (lightest - darkest) / 4
    for half, length in ((up, middle - top), (down, bottom - middle)):
        half[length + 1 :] &= is_solid
        half[length + guard :] = False
    edges = np.flatnonzero(np.diff(is_bar, prepend=False, append=False)).reshape(-1, 2)
    # A barcode ends at its quiet zone, which may be beyond the field where the bars are wide.
    if len(edges) < _FEWEST_BARS:
        return None
    quiet = np.flatnonzero(edges[1:, 0] - edges[:-1, 1] > 5 * np.median(np.diff(edges)) + 2) + 1
    edges = max(np.split(edges, quiet), key=lambda part: ((part[:, 0] >= x0) & (part[:, 0] < x1)).sum())
    if len(edges) < _FEWEST_BARS:
        return None
    left, right, widths = edges[0, 0], edges[-1, 1], np.diff(edges)
    is_bar[:left] = is_bar[right:] = False
    # The stems of condensed letters are stripes too, but they are joined at their ends.
    rows = (dark[top + 1 : bottom - 1, left:right] == dark[middle, left:right]).mean(axis=1)
    is_regular = len(rows) > 8 * np.median(widths) and np.percentile(rows, 8) > T.bars_regular
    body = np.array([left, top, right, bottom], np.float32)
    return _Bars(
        np.vstack([up[::-1], down]) & is_bar,
        body,
        bool(is_regular and widths.max() > T.widest_bar * widths.min()),
    )


def _scanned(grey: Pixels, box: Bounds, axis: int) -> Any:
    """The bars are given a quiet zone and enlarged, since it is their content that is checked and not their quality."""
    x0, y0, x1, y1 = (box + np.array([-1, -1, 2, 2])).clip(0).astype(int)
    crop = grey[y0:y1, x0:x1].T if axis else grey[y0:y1, x0:x1]
    profile = crop[len(crop) // 3 : 2 * len(crop) // 3 + 1].mean(axis=0, keepdims=True).astype(np.float32)
    wide = cv2.normalize(
        cv2.resize(profile, None, fx=4, fy=1, interpolation=cv2.INTER_CUBIC),
        np.empty(0),
        0,
        255,
        cv2.NORM_MINMAX,
    )
    line = np.pad(
        wide.astype(np.uint8).repeat(20, axis=0), ((0, 0), (wide.size // 5,) * 2), constant_values=255
    )
    symbols = (
        zxingcpp.read_barcode(line, _FORMATS, binarizer=way)
        for way in (zxingcpp.LocalAverage, zxingcpp.FixedThreshold)
    )
    return next(filter(_is_plausible, symbols), None)


def _is_plausible(symbol: Any) -> bool:
    """Almost any stripes scan as a short ITF. On a pack it carries 14 digits."""
    return bool(symbol) and (symbol.format != zxingcpp.ITF or len(symbol.text) == _ITF_DIGITS)


def _caption(
    page: Pixels, live: list[Fragment], box: Bounds, axis: int, value: str | None
) -> Fragment | None:
    """The row of characters that stands closest along either long side of the bars."""
    length = sizes(box)[axis]
    for angle in (0, 180) if axis == 0 else (270, 90):
        zone, is_after = box.copy(), angle in (0, 270)
        zone[[axis, axis + 2]] += np.array([-1, 1]) * T.quiet_zone * length
        edge, way = (box[3 - axis], 1) if is_after else (box[1 - axis], -1)
        zone[[1 - axis, 3 - axis]] = sorted(
            (edge - way * T.caption_depth * length / 3, edge + way * T.caption_depth * length)
        )
        if caption := _live_caption(live, zone, angle, value):
            return caption
        row = _nearest_row(page, zone, axis, is_after)
        for turn in (angle, angle + 180) if row is not None else ():
            line = settled(
                first_look(
                    cut_strip(page, np.roll(corners_of(row), -(turn // 90), axis=0), T.lone_mark_margin)
                )
            )
            if (caption := _code(fragments_of(line), value)) and line.confidence > T.legible:
                x0, y0, x1, y1 = np.maximum(caption.box + np.array([-2, -2, 2, 2]), 0).astype(int)
                page[y0:y1, x0:x1] = _ground(page, row)
                return caption
    return None


def _code(row: list[Fragment], value: str | None) -> Fragment | None:
    """The row as one fragment, if it has digits, and about as many characters as the bars have."""
    tokens = sorted((token for each in row for token in each.tokens), key=lambda token: token.start)
    # What is left of the guard bars reads as quotation marks.
    tokens = [
        token._replace(text=text, remark=None)
        for token in tokens
        if (text := re.sub(r"\W" if (value or "0").isalnum() else r"[^\w.$/+%-]", "", token.text))
    ]
    # Other copy may stand in the same row, so the words that are most like the code are taken.
    stretches = (tokens[a:b] for a, b in combinations(range(len(tokens[:_MOST_GROUPS]) + 1), 2))
    tokens = max(
        stretches, key=lambda each: _likeness("".join(token.text for token in each), value), default=[]
    )
    text = "".join(token.text for token in tokens)
    digits = len(re.findall(r"\d", text))
    fits = abs(len(text) - len(value)) <= 3 and digits > 1 if value else digits >= max(4, len(text) - 2)
    return replace(row[0], tokens=tokens) if fits else None


def _likeness(text: str, value: str | None) -> float:
    digits = sum(map(str.isdecimal, text))
    if value is None or value.isdecimal():
        return min(digits, len(value or text)) - abs(len(text) - min(digits, len(value or text))) / 2
    return fuzz.ratio(text, value)


def _live_caption(live: list[Fragment], zone: Bounds, angle: int, value: str | None) -> Fragment | None:
    inside = [each for each in live if each.angle == angle and within(np.array(each.box), zone)]
    nearest = min(inside, key=lambda each: each.baseline, default=None)
    row = [each for each in inside if nearest and each.baseline - nearest.baseline < nearest.size / 2]
    if caption := _code(row, value):
        for each in row:
            each.tokens = [
                token for token in each.tokens if all(token.box != own.box for own in caption.tokens)
            ]
        live[:] = [each for each in live if each.tokens]
    return caption


def _nearest_row(page: Pixels, zone: Bounds, axis: int, is_after: bool) -> Any:
    x0, y0, x1, y1 = np.maximum(zone, 0).astype(int)
    if not (crop := page[y0:y1, x0:x1]).size:
        return None
    offset = np.abs(crop - np.median(crop.reshape(-1, 3), axis=0)).max(axis=2)
    found = cv2.connectedComponentsWithStats((offset > T.least_edge).astype(np.uint8))[2][1:, :4].astype(
        np.float32
    )
    shapes = np.hstack([found[:, :2], found[:, :2] + found[:, 2:]])
    whole = (shapes[:, axis] > 0) & (shapes[:, axis + 2] < crop.shape[1 - axis])
    tall = sizes(shapes)[:, 1 - axis]
    shapes = shapes[
        whole & (tall >= T.smallest_letter) & (tall < crop.shape[axis]) & (sizes(shapes)[:, axis] < 3 * tall)
    ]
    if len(shapes) < 3:
        return None
    order = np.argsort(shapes[:, 1 - axis] if is_after else -shapes[:, 3 - axis])
    third = shapes[order[2]]
    level = (shapes[:, 1 - axis] < third[3 - axis] - 2) & (shapes[:, 3 - axis] > third[1 - axis] + 2)
    return bounds(shapes[level]) + np.array([x0, y0, x0, y0], np.float32)
