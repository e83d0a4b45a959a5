"""Choose between readings of the same ink."""

from typing import NamedTuple

import cv2
import numpy as np
from rapidfuzz import fuzz

from labelcheck.domain.tolerances import TOLERANCES as T
from labelcheck.intake.artwork.consensus import Line
from labelcheck.intake.artwork.recognition import Corners
from labelcheck.intake.artwork.shapes import Bounds, bounds, sizes

_FEWEST_LETTERS = 3
_SAME_WORDS = 75


class Read(NamedTuple):
    line: Line
    outlines: list[Corners]
    """Round the ink that its words explain, which may be less than the strip holds."""
    extent: Bounds


def improved(lines: list[Read], found: list[Read]) -> list[Read]:
    """New readings take the place of those that they overlap, if they are the better account of that ink."""
    new = distinct(found, [])
    for one in new:
        rivals = [old for old in lines if _overlaps(old, one)]
        together = [each for each in new if each is one or any(_overlaps(each, old) for old in rivals)]
        rivals = [
            old for old in lines if any(_overlaps(old, x) for x in together) and _is_kept_in(old, together)
        ]
        ours, theirs = (sum(max(0, each.line.merit) for each in side) for side in (together, rivals))
        # Straight boxes along a curve overlap, and so read some letters twice.
        ours *= 1 + T.benefit_of_the_doubt * (one.line.strip.bend is not None and len(rivals) > 1)
        if ours > theirs + T.better_reading * (3 if one.line.strip.bend else 1):
            lines = distinct(together, [old for old in lines if not any(old is x for x in rivals)])
    return lines


def _is_kept_in(old: Read, new: list[Read], least: float = T.sure) -> bool:
    """Words that were read surely are never given up for others."""
    if old.line.confidence < least or len(old.line.marks) < _FEWEST_LETTERS:
        return True
    return any(
        fuzz.partial_ratio(old.line.text, each.line.text, processor=str.lower) >= _SAME_WORDS
        for each in new
        # A circle may graze a straight line, and read a part of it.
        if not each.line.strip.bend or len(each.line.marks) >= len(old.line.marks) - 1
    )


def distinct(new: list[Read], kept: list[Read]) -> list[Read]:
    """Of two readings of the same ink, the better stays."""
    for each in sorted(new, key=lambda each: -each.line.merit):
        rivals = [old for old in kept if _overlaps(each, old)]
        kept += [] if rivals and _is_kept_in(each, rivals, T.fairly_sure) else [each]
    return kept


def _overlaps(a: Read, b: Read) -> bool:
    first, second = a.extent, b.extent
    if first[2] <= second[0] or second[2] <= first[0] or first[3] <= second[1] or second[3] <= first[1]:
        return False
    area = bounds(np.vstack([first, second]))
    zoom, masks = 400 / sizes(area).max(), np.zeros((2, 401, 401), np.uint8)
    for mask, each in zip(masks, (a, b), strict=True):
        cv2.fillPoly(mask, [((outline - area[:2]) * zoom).astype(np.int32) for outline in each.outlines], 1)
    # A word inside a picture that was misread as a letter is not a reading of the same ink.
    smaller, larger = sorted(each.line.strip.scale * each.line.strip.height for each in (a, b))
    is_nested = larger > 3 * smaller and min(len(a.line.marks), len(b.line.marks)) > 2
    short, long = sorted((a.line.text, b.line.text), key=len)
    share = T.same_ink / (3 if len(short) > _FEWEST_LETTERS and short in long and short != long else 1)
    return bool(not is_nested and (masks[0] & masks[1]).sum() > share * min(masks[0].sum(), masks[1].sum()))
