"""Read one line of ink, several times where it is hard, and say how sure each character is."""

from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Levenshtein

from labelcheck.domain.tolerances import TOLERANCES as T
from labelcheck.intake.artwork.grounds import has_broad_patches
from labelcheck.intake.artwork.recognition import Character, shape_of
from labelcheck.intake.artwork.strips import Strip
from labelcheck.wording.confusables import skeleton

# Each further look stretches the line by this much, and may show it as black on white.
_LOOKS = ((1.3, True), (1.6, False))
_SCRAP, _SHORT = 2, 6


class Line(NamedTuple):
    """One reading of one strip."""

    strip: Strip
    characters: list[Character]

    @property
    def marks(self) -> list[Character]:
        return marks_of(self.characters)

    @property
    def text(self) -> str:
        return "".join(each.text for each in self.marks)

    @property
    def confidence(self) -> float:
        return float(np.mean([each.confidence for each in self.marks] or [0]))

    @property
    def merit(self) -> float:
        """More characters, read more surely, are a better account of the ink."""
        return sum(each.confidence - T.legible for each in self.marks)

    @property
    def is_sure(self) -> bool:
        return self.confidence >= T.sure


def marks_of(characters: list[Character]) -> list[Character]:
    return [each for each in characters if each.text != " "]


def first_look(strip: Strip) -> Line:
    line = _look(strip)
    if line.confidence > T.gibberish and len(line.marks) > _SCRAP and (varied := strip.on_varied_ground()):
        # Where a second ground was taken for ink, the same letters are better measured without it.
        allowance = T.better_reading * (-1 if has_broad_patches(strip.ink) else 2)
        other = max(_look(varied), Line(varied, varied.read(cleaned=True)), key=lambda each: each.merit)
        return (
            other
            if other.is_sure and len(other.marks) > _SCRAP and other.merit > line.merit + allowance
            else line
        )
    return line


def _look(strip: Strip) -> Line:
    line = Line(strip, strip.read())
    if len(line.marks) < _SHORT and T.gibberish < line.confidence < T.sure:
        return max(line, Line(strip, strip.read(cleaned=True)), key=lambda each: each.merit)
    return line


def settled(line: Line) -> Line:
    """A line with any unsure mark is read again, and a third time if the two differ. Agreement makes a mark sure."""
    least = min((each.confidence for each in line.marks if each.text != "."), default=1)
    if least >= T.needs_no_second_look or line.confidence < T.gibberish:
        return line
    readings = [line]
    for stretch, cleaned in _LOOKS:
        readings.append(Line(line.strip, line.strip.read(stretch, cleaned and line.strip.is_clear)))
        if _shapes(readings[-1]) == _shapes(line):
            break
    best = min(
        readings,
        key=lambda one: (
            sum(Levenshtein.distance(_shapes(one), _shapes(x)) for x in readings),
            -one.confidence,
        ),
    )
    votes = zip(*(_votes(best, other) for other in readings if other is not best), strict=True)
    weighed = iter([_weighed(mark, others) for mark, others in zip(best.marks, votes, strict=True)])
    return Line(line.strip, [each if each.text == " " else next(weighed) for each in best.characters])


def _shapes(line: Line) -> list[str]:
    return [shape_of(each.text) for each in line.marks]


def _votes(best: Line, other: Line) -> list[float]:
    """For each mark, the other reading's confidence in it. Where that reads something else, it is negative."""
    ours, theirs = best.marks, other.marks
    votes, extra = [0.0] * len(ours), []
    for kind, a, b, c, d in Levenshtein.opcodes(_shapes(best), _shapes(other)).as_list():
        if kind == "insert":
            extra += [(max(0, a - 1), each) for each in theirs[c:d] if each.text.isalnum()]
        for at, rival in zip(range(a, b), theirs[c:d], strict=False):
            is_twin = skeleton(rival.text) == skeleton(ours[at].text)
            votes[at] = rival.confidence if kind == "equal" else 0.0 if is_twin else -rival.confidence
    for at, rival in extra if votes else ():
        votes[at] = -rival.confidence
    return votes


def _weighed(mark: Character, votes: tuple[float, ...]) -> Character:
    agreed = max(mark.confidence, *votes)
    if min(mark.confidence, *votes) >= T.sure:
        return mark._replace(confidence=agreed)
    # Any hesitation leaves a mark good enough to pass and not to accuse, unless it is contradicted more surely.
    is_carried = max(votes) > 0 and -min(votes) < agreed
    return mark._replace(confidence=min(agreed, (T.legible + T.sure) / 2 if is_carried else T.gibberish))
