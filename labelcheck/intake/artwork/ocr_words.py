"""Make words of a line that OCR has read."""

import re
from collections.abc import Iterator
from itertools import accumulate, pairwise

import numpy as np

from labelcheck.domain.packet import Source
from labelcheck.domain.tolerances import TOLERANCES as T
from labelcheck.intake.artwork.consensus import Line
from labelcheck.intake.artwork.fragment import RAISED_DIGITS, Fragment, Token, in_leaders, snapped, upright
from labelcheck.intake.artwork.lettering import Lettering, Small, Space, expected_marks
from labelcheck.wording.confusables import settle_twins

STRUCK = "a line is drawn through it"
_NOUGHT = re.compile(r"[Oo] ?(?:[mµ]?g\b|mcg\b|kcal|%)(?<!og)|O ?g\b")
STRAY = "it has a small mark that no character explains"


def fragments_of(line: Line) -> list[Fragment]:
    """One strip can cross a gutter, and the copy on each side has a size and baseline of its own."""
    if not (line.marks and line.strip.ink.any()):
        return []
    lettering, strip = Lettering(line), line.strip
    angle, fragments = snapped(strip.angle), []
    for words in _stretches(lettering):
        first, last = words[0].start, words[-1].stop
        size, baseline = lettering.measure(first, last)
        if not any(mark.text.isalnum() for mark in lettering.marks[first:last]):
            size, baseline = lettering.size, lettering.baseline
        tokens = [_token(lettering, word, angle, size, baseline) for word in words]
        tokens = _with_noughts(tokens)
        middle = (lettering.columns[first][0] + lettering.columns[last - 1][1]) / 2
        across = upright(*strip.on_page(middle, baseline), angle)[1]
        fragments.append(Fragment(tokens, angle, across, size * strip.scale, strip.bend is not None))
    return fragments


def _with_noughts(tokens: list[Token]) -> list[Token]:
    """A lone O before a unit is a nought."""
    following = [token.text for token in tokens[1:]] + [""]
    return [
        token._replace(text=f"0{token.text[1:]}") if _NOUGHT.match(f"{token.text} {after}") else token
        for token, after in zip(tokens, following, strict=True)
    ]


def _stretches(lettering: Lettering) -> Iterator[list[range]]:
    """The characters in words, and the words cut at each leader and at each gap that might be a gutter."""
    leaders = in_leaders([mark.text for mark in lettering.marks])
    widest = T.possible_gutter * lettering.size + lettering.tracking * 2
    words: list[range] = []
    for at in (at for at in range(len(lettering.marks)) if at not in leaders):
        gap = lettering.columns[at][0] - lettering.columns[at - 1][1]
        is_gutter = gap > widest and lettering.spaces[at] is Space.SURE and not lettering.strip.bend
        if words and (at - 1 in leaders or is_gutter):
            yield words
            words = []
        if words and lettering.spaces[at] in (Space.NONE, Space.PERHAPS_NOT):
            words[-1] = range(words[-1].start, at + 1)
        else:
            words.append(range(at, at + 1))
    if words:
        yield words


def _token(lettering: Lettering, word: range, angle: int, size: float, baseline: float) -> Token:
    strip, columns = lettering.strip, lettering.columns
    left, right = columns[word.start][0], max(columns[word.start][1], columns[word.stop - 1][1])
    characters = _characters(lettering, word, size, baseline)
    text = settle_twins("".join(characters))
    rows = np.flatnonzero(strip.ink[:, left:right].any(axis=1))
    top, bottom = (int(rows[0]), int(rows[-1]) + 1) if rows.size else (0, strip.height)
    offsets = [0, *accumulate(map(len, characters))]
    is_clear = strip.is_clear and size * strip.scale >= T.least_pixels_for_marks
    surplus, agrees = _audit(lettering, word, text, size, baseline) if is_clear else (False, False)
    return Token(
        text=text,
        start=upright(*strip.on_page(left, baseline), angle)[0],
        end=upright(*strip.on_page(right + min(lettering.tracking, size), baseline), angle)[0],
        box=strip.box(left, top, right, bottom),
        source=Source.OCR,
        weight=strip.stroke(left, right) / size,
        confidence=min(lettering.marks[at].confidence for at in word),
        perhaps_spaces=tuple(
            offsets[at - word.start] for at in word[1:] if lettering.spaces[at] is Space.PERHAPS_NOT
        ),
        perhaps_joined=lettering.spaces[word.start] is Space.PERHAPS,
        remark=STRUCK if strip.is_struck(text, left, right) else STRAY if surplus else None,
        marks_counted=agrees,
        colour=strip.colour(left, right),
    )


def _characters(lettering: Lettering, word: range, size: float, baseline: float) -> list[str]:
    """The network writes a raised figure as a plain one, and has several ways to write a degree."""
    said = [lettering.marks[at].text for at in word]
    if not re.search(r"\d/\d", "".join(said)) and lettering.strip.is_clear:
        said = [
            text.translate(RAISED_DIGITS) if text.isdecimal() and lettering.is_raised(at, size, baseline) else text
            for at, text in zip(word, said, strict=True)
        ]
    for at, (text, following) in enumerate(pairwise(said)):
        if text in "°º⁰" and following[0] in "°CFcf":
            said[at] = "" if following[0] == "°" else "°"
    return said


def _audit(lettering: Lettering, word: range, text: str, size: float, baseline: float) -> tuple[bool, bool]:
    """Whether the ink has more small marks than the word has, and whether it has just as many."""
    marks, columns = lettering.marks, lettering.columns
    # A mark in the space beside a word is the word's, unless a leader or another mark could own it.
    before, after = word.start - 1, word.stop
    left = columns[word.start][0] if before < 0 else (columns[before][1] + columns[word.start][0]) / 2
    right = columns[after - 1][1] if after == len(marks) else (columns[after - 1][1] + columns[after][0]) / 2
    found = lettering.small_marks(left - (before < 0) * size, right + (after == len(marks)) * size, size, baseline)
    beside = "".join(marks[at].text for at in (before, after) if 0 <= at < len(marks))
    if in_leaders([mark.text for mark in marks[max(0, before - 4) : after + 5]]):
        beside += "...."
    most = expected_marks(text + re.sub(r"\w", "", beside))
    stated = {kind: sum(character in kind.value for character in text) for kind in (Small.LOW, Small.HIGH)}
    return any(found[kind] > most[kind] for kind in Small), all(found[kind] == stated[kind] for kind in stated)
