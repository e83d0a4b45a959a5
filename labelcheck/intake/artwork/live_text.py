"""Make words of a page's characters, and keep those that are what the page shows."""

import statistics
from itertools import pairwise
from typing import NamedTuple

from labelcheck.domain.packet import Source
from labelcheck.intake.artwork.fragment import (
    Fragment,
    Pixels,
    Token,
    around,
    snapped,
    split_at_gaps,
    upright,
)
from labelcheck.intake.artwork.glyphs import Glyph, Inspected, window
from labelcheck.intake.artwork.recognition import read_strip
from labelcheck.intake.artwork.strips import Strip, cut_strip
from labelcheck.wording.confusables import skeleton

_WORD_SPACE = 0.13
_REGULAR, _BOLD = 0.08, 0.14


class LiveText(NamedTuple):
    fragments: list[Fragment]
    unsure: list[Fragment]
    """Words with some ink that cannot be taken as they stand, such as one that is half covered."""
    unseen: list[str]
    """Text in the file that is not in the ink."""
    remainder: Pixels
    """The page with those fragments rubbed out. Whatever is left on it is for OCR."""


class _Word(NamedTuple):
    glyphs: list[Glyph]
    token: Token
    angle: int


def live_text(inspected: Inspected) -> LiveText:
    runs = [_words(run) for run in _runs([glyph for glyph in inspected.glyphs if glyph.inked])]
    hidden = _runs([glyph for glyph in inspected.glyphs if not glyph.inked])
    unseen = [" ".join(word.token.text for word in _words(run)) for run in hidden]
    sound = [
        word for run in runs for word in run if all(glyph.seen and glyph.trusted for glyph in word.glyphs)
    ]
    sound = [word for word in sound if not _upright(word, inspected.page).is_struck(word.token.text)]
    misleading = _misleading_fonts(sound, inspected.page)
    kept = {id(word) for word in sound if not any(glyph.font in misleading for glyph in word.glyphs)}
    fragments, remainder = [], inspected.page.copy()
    for run in runs:
        stretch: list[_Word] = []
        for word in [*run, None]:
            if word and id(word) in kept:
                stretch.append(word)
                for glyph in word.glyphs:
                    area = window(glyph.ink, 2 + 0.04 * glyph.size)
                    remainder[area] = inspected.without_text[area]
            elif stretch:
                fragments += _fragments(stretch)
                stretch = []
    unsure = [
        _fragments([word._replace(token=word.token._replace(source=Source.OCR, confidence=0.0))])[0]
        for run in runs
        for word in run
        if id(word) not in kept
    ]
    return LiveText(fragments, unsure, unseen, remainder)


def _fragments(words: list[_Word]) -> list[Fragment]:
    glyphs, angle = [glyph for word in words for glyph in word.glyphs], words[0].angle
    baseline = statistics.median(upright(*glyph.origin, angle)[1] for glyph in glyphs)
    return split_at_gaps(
        [word.token for word in words], angle, baseline, statistics.median(g.size for g in glyphs)
    )


def _extent(glyph: Glyph, angle: float) -> tuple[float, float]:
    start = upright(*glyph.origin, angle)[0]
    x0, y0, x1, y1 = glyph.advance if snapped(glyph.angle) % 90 == 0 else glyph.ink
    return start, max(upright(x, y, angle)[0] for x in (x0, x1) for y in (y0, y1))


def _gap(before: Glyph, after: Glyph) -> float:
    """In ems, along the line. Each pair has its own direction, so that text on a curve holds together."""
    return (_extent(after, before.angle)[0] - _extent(before, before.angle)[1]) / (
        max(before.size, after.size) or 1
    )


def _runs(glyphs: list[Glyph]) -> list[list[Glyph]]:
    runs: list[list[Glyph]] = []
    for before, glyph in pairwise([None, *glyphs]):
        if before and glyph:
            turn = abs((glyph.angle - before.angle + 180) % 360 - 180)
            rise = abs(upright(*glyph.origin, before.angle)[1] - upright(*before.origin, before.angle)[1])
            if turn < 30 and rise < 0.5 * max(before.size, glyph.size) and -0.9 < _gap(before, glyph) < 1.6:
                runs[-1].append(glyph)
                continue
        runs.append([glyph] if glyph else [])
    return runs


def _words(run: list[Glyph]) -> list[_Word]:
    gaps = [_gap(before, after) for before, after in pairwise(run)]
    # In a letter-spaced heading even the narrow gaps are wide, and a word space is wider still.
    spaced = len(gaps) > 1 and sum(glyph.text.isalpha() for glyph in run) > 2
    tracking = max(0.0, sorted(gaps)[len(gaps) // 3]) if spaced else 0.0
    groups = [[run[0]]]
    for gap, glyph in zip(gaps, run[1:], strict=True):
        # An italic f leans over the space after it, so the file's own spaces count too.
        if gap > tracking + _WORD_SPACE or (glyph.after_space and tracking < _WORD_SPACE and gap > -0.1):
            groups.append([])
        groups[-1].append(glyph)
    angle = snapped(run[len(run) // 2].angle)
    return [_Word(group, _token(group, angle, tracking), angle) for group in groups]


def _token(glyphs: list[Glyph], angle: int, tracking: float) -> Token:
    letters = [glyph.bold for glyph in glyphs if glyph.text.isalnum()]
    return Token(
        text="".join(glyph.text for glyph in glyphs),
        start=_extent(glyphs[0], angle)[0],
        end=_extent(glyphs[-1], angle)[1] + tracking * glyphs[-1].size,
        box=around([glyph.ink for glyph in glyphs]),
        source=Source.LIVE_TEXT,
        weight=_BOLD if letters and sum(letters) >= min(3, len(letters)) else _REGULAR,
    )


def _upright(word: _Word, page: Pixels) -> Strip:
    x0, y0, x1, y1 = word.token.box
    corners, turns = [(x0, y0), (x1, y0), (x1, y1), (x0, y1)], word.angle // 90
    return cut_strip(page, corners[turns:] + corners[:turns], pad=0.3)


def _misleading_fonts(words: list[_Word], page: Pixels) -> set[str]:
    """A font's table can call a 3 an 8. OCR looks at enough words to see each of its letters and digits once."""
    seen, misleading = set[tuple[str, str]](), set[str]()
    for word in sorted(words, key=lambda word: -len(set(word.token.text))):
        shapes = {(glyph.font, glyph.text) for glyph in word.glyphs if glyph.text.isalnum()}
        if shapes <= seen or word.angle % 90:
            continue
        seen |= shapes
        letters = [each for each in read_strip(_upright(word, page).pixels) if each.text.isalnum()]
        shown, claimed = skeleton("".join(each.text for each in letters)), skeleton(word.token.text)
        if (
            letters
            and shown != claimed
            and min(each.confidence for each in letters) > 0.9
            and len(shown) >= len(claimed)
        ):
            misleading |= {font for font, _ in shapes}
    return misleading
