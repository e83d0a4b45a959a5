"""Ink that no word accounts for: lettering that was not read, graphics, and marks beside words."""

from collections.abc import Sequence

import numpy as np

from labelcheck.domain.packet import Source
from labelcheck.domain.page import Mark, MarkKind
from labelcheck.domain.tolerances import TOLERANCES as T
from labelcheck.intake.artwork.consensus import Line
from labelcheck.intake.artwork.fragment import Fragment, Token, upright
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
from labelcheck.wording.scripts import is_unspaced

BESIDE = "there is a mark beside it that was not read"
_FEWEST_LETTERS = 4
_STROKES = frozenset("十一丨二三丰个人卜トーニ")
_PARAGRAPH = 25
_MOST_GRAPHICS = 200
_FLATTEST = 8


def could_be_lettering(group: Bounds, shapes: Shapes) -> bool:
    """Letters come in several sizes, on plain ground. The marks of a pattern and of a photograph do not."""
    letter = float(np.median(sizes(group).max(axis=1)))
    kinds = len(np.unique(sizes(group) // max(2.0, letter / 8), axis=0))
    return kinds >= min(4, len(group)) - 1 and shapes.has_one_ground(bounds(group))


def is_junk(line: Line) -> bool:
    """The network reads crosses, rules and flourishes as Chinese. Real Chinese comes in surer and richer lines."""
    ideographs = {mark.text for mark in line.marks if is_unspaced(mark.text[0])}
    has_letters = any(mark.text.isascii() and mark.text.isalnum() for mark in line.marks)
    return (
        bool(ideographs)
        and not has_letters
        and (len(ideographs - _STROKES) < 2 or line.confidence < T.legible)
    )


def is_a_cell_wall(token: Token, fragment: Fragment, shapes: Shapes) -> bool:
    """The rule at the side of a table's cell, which the network reads as a bracket or an I."""
    return token.text in ("[", "]", "|", "I", "l") and shapes.is_between_rules(
        token.box, fragment.angle % 180 == 0, 6
    )


def is_ornament(fragment: Fragment, line: Line, shapes: Shapes) -> bool:
    """A solid dot or block, or a patch of a picture, which the network reads as a character or two."""
    text = fragment.text.replace(" ", "")
    if len(line.marks) > len(text):
        return False
    if len(set(text.lower()) - set("o0●•·.")) == 0 and all(
        token.weight > T.solid for token in fragment.tokens
    ):
        return True
    if len(text) < _FEWEST_LETTERS and not within(shapes.bounds, np.add(fragment.box, [-2, -2, 2, 2])).any():
        return fragment.size < T.shortest_rule  # It is made of ruled lines.
    is_slight = len(text) == 1 or (len(text) < _FEWEST_LETTERS and line.confidence < T.legible)
    is_plain = line.strip.is_clear and shapes.is_isolated(fragment.box, fragment.size / 8)
    return is_slight and not (is_plain and line.confidence >= T.legible) and not line.confidence > T.certain


def unexplained_by(read: Sequence[Fragment], shapes: Shapes) -> Bounds:
    pad = np.array([-1, -1, 2, 2], np.float32)
    return shapes.outside(corners_of(np.array(each.box, np.float32) + pad) for each in read)


def remaining_marks(shapes: Shapes, read: list[Fragment], live: Sequence[Fragment]) -> list[Mark]:
    """A mark that stands hard by a word is noted on that word. The rest are returned."""
    stray = unexplained_by(read, shapes)
    for fragment in (*read, *live):
        _note_marks_beside(fragment, stray, shapes)
    marks = []
    for group in groups(stray[sizes(stray).max(axis=1) >= T.smallest_letter])[:_MOST_GRAPHICS]:
        x0, y0, x1, y1 = bounds(group).tolist()
        kind = MarkKind.LETTERING if _is_lettering(group, shapes) else MarkKind.GRAPHIC
        marks.append(Mark(kind=kind, box=(x0, y0, x1, y1), shapes=len(group)))
    return marks


def _is_lettering(group: Bounds, shapes: Shapes) -> bool:
    extent = bounds(group)
    across = int(sizes(extent).argmin())
    tall = sizes(group)[:, across] > T.x_height * sizes(extent)[across]
    letter = np.median(sizes(group).max(axis=1))
    is_a_paragraph = (
        len(group) >= _PARAGRAPH
        and np.mean(np.abs(sizes(group).max(axis=1) / letter - 1) < T.paragraph_spread) > T.paragraph_share
    )
    return (is_a_paragraph and could_be_lettering(group, shapes)) or bool(
        tall.sum() >= _FEWEST_LETTERS
        and sizes(extent).max() > 2 * sizes(extent).min()
        and could_be_lettering(group[tall], shapes)
        and shapes.is_isolated(extent, sizes(extent).min() / 3)
    )


def _note_marks_beside(fragment: Fragment, stray: Bounds, shapes: Shapes) -> None:
    """An asterisk, a dagger or a point that is drawn next to a word, and is in no text."""
    size, box = fragment.size, np.array(fragment.box)
    near = stray[np.maximum(stray[:, :2] - box[2:], box[:2] - stray[:, 2:]).max(axis=1) < 2 * size]
    long, short = sizes(near).max(axis=1), sizes(near).min(axis=1)
    for mark in (
        near[(long > T.smallest_mark * size + 2) & (long < size) & (long < _FLATTEST * short)]
        if not fragment.curved
        else ()
    ):
        along, across = upright(centres(mark)[0], centres(mark)[1], fragment.angle)
        half = sizes(mark).max() / 2
        gaps = [max(token.start - along, along - token.end) - half for token in fragment.tokens]
        # Live text is rubbed out before shapes are found, so there even a mark within a word is another's.
        is_outside = -half < min(gaps) or fragment.tokens[0].source is Source.LIVE_TEXT
        is_high = fragment.baseline - across > T.x_height * size and not fragment.start < along < fragment.end
        is_compact = T.low_mark * size < 2 * half < min(T.capital_height * size, T.oblong * sizes(mark).min())
        is_raised = fragment.baseline - across > T.low_mark / 2 * size
        is_a_sign = is_raised and along < fragment.start and fragment.text[0].isdecimal()
        reach = (
            T.sign_before if is_a_sign else T.mark_after if is_high and is_compact else T.mark_beside
        ) * size
        if not (
            0 < fragment.baseline - across < size * (1 + T.raised * is_high)
            and is_outside
            and min(gaps) < reach
        ):
            continue
        # The dots of a leader, and the specks of a texture, come in numbers.
        company = (np.abs(centres(near) - centres(mark)).max(axis=1) < T.unread_reach * size) & (long < size)
        at = gaps.index(min(gaps))
        if (
            company.sum() < _FEWEST_LETTERS - 1
            and shapes.is_isolated(mark, 2)
            and shapes.is_strong(mark)
            and shapes.rules_touched(mark) <= (is_high and is_compact)
            and fragment.tokens[at].marks_counted
        ):
            fragment.tokens[at] = fragment.tokens[at]._replace(remark=fragment.tokens[at].remark or BESIDE)
