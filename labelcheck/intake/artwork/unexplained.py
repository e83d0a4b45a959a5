"""Ink that no word accounts for: lettering that was not read, graphics, and marks beside words."""

from collections.abc import Sequence

import numpy as np

from labelcheck.domain.page import Mark, MarkKind
from labelcheck.domain.tolerances import TOLERANCES as T
from labelcheck.intake.artwork.consensus import Line
from labelcheck.intake.artwork.fragment import Fragment, upright
from labelcheck.intake.artwork.shapes import Bounds, Shapes, bounds, centres, corners_of, groups, sizes

BESIDE = "there is a mark beside it that was not read"
_FEWEST_LETTERS = 4
_MOST_GRAPHICS = 200


def could_be_lettering(group: Bounds, shapes: Shapes) -> bool:
    """Letters come in several sizes, on plain ground. The marks of a pattern and of a photograph do not."""
    letter = float(np.median(sizes(group).max(axis=1)))
    kinds = len(np.unique(sizes(group) // max(2.0, letter / 8), axis=0))
    clear = sum(shapes.is_isolated(each, letter / 8) for each in group[:20]) / len(group[:20])
    return kinds >= min(4, len(group)) - 1 and (clear > 0.3 or shapes.is_isolated(bounds(group), letter / 3))


def is_ornament(fragment: Fragment, line: Line, shapes: Shapes) -> bool:
    """A solid dot or block, or a patch of a picture, which the network reads as a character or two."""
    text = fragment.text.replace(" ", "")
    if len(line.marks) > len(text):
        return False
    if len(set(text.lower()) - set("o0●•·.")) == 0 and all(token.weight > T.solid for token in fragment.tokens):
        return True
    is_slight = len(text) == 1 or (len(text) < _FEWEST_LETTERS and line.confidence < T.legible)
    is_plain = line.strip.is_clear and shapes.is_isolated(fragment.box, fragment.size / 8)
    return is_slight and not (is_plain and line.confidence >= T.legible) and not line.confidence > 0.99


def remaining_marks(shapes: Shapes, read: list[Fragment], live: Sequence[Fragment]) -> list[Mark]:
    """A mark that stands hard by a word is noted on that word. The rest are returned."""
    pad = np.array([-2, -2, 2, 2], np.float32)
    stray = shapes.outside(corners_of(np.array(each.box, np.float32) + pad) for each in read)
    for fragment in (*read, *live):
        _note_marks_beside(fragment, stray, shapes)
    marks = []
    for group in groups(stray[sizes(stray).max(axis=1) >= T.smallest_letter])[:_MOST_GRAPHICS]:
        x0, y0, x1, y1 = bounds(group).tolist()
        kind = MarkKind.LETTERING if _is_a_row_of_letters(group, shapes) else MarkKind.GRAPHIC
        marks.append(Mark(kind=kind, box=(x0, y0, x1, y1), shapes=len(group)))
    return marks


def _is_a_row_of_letters(group: Bounds, shapes: Shapes) -> bool:
    extent = bounds(group)
    across = int(sizes(extent).argmin())
    tall = sizes(group)[:, across] > T.x_height * sizes(extent)[across]
    return bool(
        tall.sum() >= _FEWEST_LETTERS
        and sizes(extent).max() > 2 * sizes(extent).min()
        and could_be_lettering(group[tall], shapes)
        and shapes.is_isolated(extent, sizes(extent).min() / 3)
    )


def _note_marks_beside(fragment: Fragment, stray: Bounds, shapes: Shapes) -> None:
    """An asterisk, a dagger or a point that is drawn next to a word, and is in no text."""
    size, box = fragment.size, np.array(fragment.box)
    near = (np.maximum(stray[:, :2] - box[2:], box[:2] - stray[:, 2:]).max(axis=1) < size) & (
        (sizes(stray).max(axis=1) > T.smallest_mark * size + 2) & (sizes(stray).max(axis=1) < size)
    )
    for mark in stray[near] if near.sum() < _FEWEST_LETTERS and not fragment.curved else ():
        along, across = upright(*centres(mark), fragment.angle)
        half = sizes(mark).max() / 2
        if not 0 < fragment.baseline - across < size or not shapes.is_isolated(mark, 2):
            continue
        gaps = [max(token.start - along, along - token.end) - half for token in fragment.tokens]
        if -half < min(gaps) < T.mark_beside * size:
            at = gaps.index(min(gaps))
            fragment.tokens[at] = fragment.tokens[at]._replace(remark=fragment.tokens[at].remark or BESIDE)
