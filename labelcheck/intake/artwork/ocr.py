"""Read a page's ink. Nothing here sees the approved copy, so no reading can lean toward it."""

import math
import re
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from labelcheck.domain.packet import Source
from labelcheck.intake.artwork.detection import find_text
from labelcheck.intake.artwork.fragment import Fragment, Pixels, Token, snapped, split_at_gaps, upright
from labelcheck.intake.artwork.recognition import Character, Corners, read_strip
from labelcheck.intake.artwork.strips import Strip, cut_strip
from labelcheck.wording.confusables import settle_twins

_SURE = 0.9
_LARGE = 150


def read_ink(page: Pixels) -> list[Fragment]:
    fragments = []
    known: list[tuple[Corners, int]] = []
    # "9 g" upside down is "66". So long lines go first, and a line is presumed to run as its nearest neighbour does.
    for corners in sorted(find_text(page), key=lambda line: -np.ptp(line, axis=0).max()):
        shape = math.dist(corners[0], corners[3]) / max(1.0, math.dist(corners[0], corners[1]))
        turns = [1, 3] if shape > 1.9 else [0, 2] if shape < 1 / 1.9 else [0, 1, 2, 3]
        if np.ptp(corners, axis=0).min() > _LARGE and _is_a_picture(page, corners, turns):
            continue
        like = [line for line in known if line[1] in turns]
        presumed = min(like, key=lambda line: _distance(line[0], corners))[1] if like else None
        turn, strip, characters = _best_way_up(page, corners, turns, presumed)
        if len(characters) > 5 and _mean(characters) > _SURE:
            known.append((corners, turn))
        if _marks(characters) and strip.ink.any():
            fragments += [
                each for each in _fragments(strip, _looked_at_again(strip, characters)) if not _is_dot(each)
            ]
    return fragments


def _best_way_up(
    page: Pixels, corners: Corners, turns: list[int], presumed: int | None
) -> tuple[int, Strip, list[Character]]:
    tried = []
    for turn in sorted(turns, key=lambda turn: turn != presumed):
        strip = cut_strip(page, np.roll(corners, -turn, axis=0))
        characters = strip.read()
        if len(characters) < 6 and _mean(characters) < _SURE:
            characters = max(characters, strip.read(cleaned=True), key=_merit)
        merit = _merit(characters)
        tried.append(
            (
                merit + 0.25 * len(characters) * (turn == presumed and len(characters) < 6 and merit > 0),
                turn,
                strip,
                characters,
            )
        )
        if _mean(characters) >= 0.97 and (len(characters) > 1 or turn == presumed):
            break
    return max(tried, key=lambda each: each[0])[1:]


def _is_a_picture(page: Pixels, corners: Corners, turns: list[int]) -> bool:
    """Measuring the ink of a large box is slow, so first see whether it reads as anything at all."""
    readings = (_marks(read_strip(cut_strip(page, np.roll(corners, -turn, axis=0)).pixels)) for turn in turns)
    return not any(
        _mean(marks) > 0.8 or (_mean(marks) > 0.5 and marks[0].text.isascii()) for marks in readings
    )


def _is_dot(fragment: Fragment) -> bool:
    """A solid ornament, which the network reads as a letter O."""
    return len(fragment.text) == 1 and fragment.text in "Oo0●•" and fragment.tokens[0].weight > 0.25


def _distance(a: Corners, b: Corners) -> float:
    apart = np.maximum(a.min(axis=0) - b.max(axis=0), b.min(axis=0) - a.max(axis=0))
    return float(np.linalg.norm(np.maximum(apart, 0)))


def _marks(characters: list[Character]) -> list[Character]:
    return [each for each in characters if each.text != " "]


def _mean(characters: list[Character]) -> float:
    return float(np.mean([each.confidence for each in _marks(characters)] or [0]))


def _merit(characters: list[Character]) -> float:
    return sum(each.confidence - 0.6 for each in _marks(characters))


def _spelling(characters: list[Character]) -> str:
    return settle_twins("".join(each.text for each in characters)).replace(" ", "").lower()


def _looked_at_again(strip: Strip, first: list[Character]) -> list[Character]:
    """A line with any unsure mark is read twice more. Marks that the readings agree on are then sure."""
    if min((each.confidence for each in _marks(first)), default=1) >= _SURE or _mean(first) < 0.5:
        return first
    readings = [first, strip.read(1.25, cleaned=True)]
    if _spelling(first) != _spelling(readings[1]):
        readings.append(strip.read(1.5))
    readings = [reading for reading in readings if _marks(reading)]
    spellings = [_spelling(reading) for reading in readings]
    best = max(readings, key=lambda reading: (spellings.count(_spelling(reading)), _mean(reading)))
    agreeing = [
        _marks(r) for r in readings if _spelling(r) == _spelling(best) and len(_marks(r)) == len(_marks(best))
    ]
    if len(agreeing) == 1:
        return [
            each._replace(confidence=each.confidence if each.confidence >= _SURE else 0.0) for each in best
        ]
    surest = iter([max(each.confidence for each in same) for same in zip(*agreeing, strict=True)])
    return [each if each.text == " " else each._replace(confidence=next(surest)) for each in best]


def _fragments(strip: Strip, characters: list[Character]) -> list[Fragment]:
    columns, angle = np.flatnonzero(strip.ink.any(axis=0)), snapped(strip.angle)
    text = "".join(each.text for each in characters)
    size, _ = _size_and_baseline(strip.ink, text)
    # Letter-spacing widens the word spaces too, and must not make them look like gutters.
    tracking = max(0.0, (columns[-1] - columns[0]) / len(text) - 0.7 * size) if text.isupper() else 0.0
    groups, gaps = _words(characters, strip, size)
    edges = [int(columns[0]), *(edge for gap in gaps for edge in gap), int(columns[-1]) + 1]
    spans, tokens = {}, []
    for group, start, end in zip(groups, edges[::2], edges[1::2], strict=True):
        rows = np.flatnonzero(strip.ink[:, start:end].any(axis=1))
        top, bottom = (int(rows[0]), int(rows[-1]) + 1) if rows.size else (0, strip.height)
        token = Token(
            text=settle_twins("".join(each.text for each in group)).replace("°°", "°"),
            start=upright(*strip.on_page(start, bottom), angle)[0],
            end=upright(*strip.on_page(end, bottom), angle)[0] + min(tracking * 1.5, size),
            box=strip.box(start, top, end, bottom),
            source=Source.OCR,
            weight=strip.stroke(start, end) / size if end > start else 0.0,
            confidence=0.0
            if strip.is_struck("".join(x.text for x in group), start, end)
            else min(x.confidence for x in group),
        )
        spans[id(token)] = (start, end)
        tokens.append(token)
    fragments = split_at_gaps(tokens, angle, 0.0, size)
    for fragment in fragments:
        # One strip can cross a gutter, and the copy on each side has a size and baseline of its own.
        start, end = spans[id(fragment.tokens[0])][0], spans[id(fragment.tokens[-1])][1]
        own_size, baseline = _size_and_baseline(strip.ink[:, start:end], fragment.text)
        if len(fragments) > 1 and len(fragment.text) > 3:
            fragment.tokens = [
                token._replace(weight=token.weight * size / own_size) for token in fragment.tokens
            ]
            fragment.size = own_size
        fragment.baseline = upright(*strip.on_page((start + end) / 2, baseline), angle)[1]
    return fragments


def _size_and_baseline(ink: NDArray[np.bool_], text: str) -> tuple[float, float]:
    """Estimated from the height of the ink, and from whether its letters rise or descend."""
    rows = np.flatnonzero(ink.any(axis=1))
    top, bottom = (int(rows[0]), int(rows[-1]) + 1) if rows.size else (0, len(ink))
    below = 0.21 if re.search(r"[gjpqy(]", text) else 0.14 if re.search("[,;]", text) else 0.0
    size = (bottom - top) / (below + (0.73 if re.search(r"[^acegmnopqrsuvwxyz .,:-]", text) else 0.52))
    return size, bottom - below * size


def _words(
    characters: list[Character], strip: Strip, size: float
) -> tuple[list[list[Character]], list[tuple[int, int]]]:
    """The marks grouped into words, and the gap in the ink after each but the last. OCR drops spaces; ink does not."""
    after_space = {id(b) for a, b in pairwise(characters) if a.text == " "}
    marks, gaps, usual, width = _marks(characters), strip.gaps, strip.usual_gap, strip.width
    groups, edges = [marks[:1]], []
    for before, mark in pairwise(marks):
        middle = int((before.x + mark.x) / 2 * width)
        between = [
            gap for gap in gaps if before.x * width < (gap[0] + gap[1]) / 2 < mark.x * width + 0.1 * size
        ]
        left, right = max(between, key=lambda gap: gap[1] - gap[0], default=(middle, middle))
        is_wide = (
            right - left > usual + 0.3 * size
            and mark.text not in ".,:;)"
            and not (before.text + mark.text).isdecimal()
        )
        if id(mark) in after_space or is_wide or right - left > usual + size:
            groups.append([])
            edges.append((left, right))
        groups[-1].append(mark)
    return groups, edges
