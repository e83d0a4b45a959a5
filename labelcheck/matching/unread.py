"""Lettering that could not be read: which missing line it may be, and which words it stands beside."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from rapidfuzz import fuzz

from labelcheck.domain.packet import Requirement, SpecificationLine
from labelcheck.domain.page import MarkKind, Rectangle, apart
from labelcheck.domain.tolerances import TOLERANCES as T
from labelcheck.matching.graph import Graph, key_of
from labelcheck.wording.confusables import skeleton
from labelcheck.wording.scripts import is_known_to_ocr

_ALIKE = 45
_FEWEST_SHAPES = 2


class Patch(NamedTuple):
    """Ink that is on the page and is not known to be any line."""

    page: int
    box: Rectangle
    kind: MarkKind
    text: str
    size: int
    """How many characters or shapes it has."""
    nodes: tuple[int, ...] = ()


def is_beyond_ocr(text: str) -> bool:
    return sum(not is_known_to_ocr(character) for character in text) > len(key_of(text)) / 10


def likely_places(
    missing: Sequence[SpecificationLine], patches: Sequence[Patch]
) -> Iterator[tuple[SpecificationLine, Patch]]:
    """A line that was not found is not missing for certain while there is unread ink that could be it."""
    pairs = [
        (_likelihood(line, patch), -place, at)
        for place, line in enumerate(missing)
        for at, patch in enumerate(patches)
    ]
    placed, used = set[int](), set[int]()
    for may_share in (False, True):
        for likelihood, place, at in sorted(pairs, reverse=True):
            if likelihood and place not in placed and (may_share or at not in used):
                placed.add(place)
                used.add(at)
                yield missing[-place], patches[at]


def _likelihood(line: SpecificationLine, patch: Patch) -> float:
    length = max(1, len(key_of(line.text)))
    room = min(patch.size, length) / max(patch.size, length)
    if (alike := fuzz.ratio(skeleton(line.text), skeleton(patch.text)) if patch.text else 0) >= _ALIKE:
        return 2 + alike
    if patch.kind is MarkKind.LETTERING and (patch.size * 3 >= length or is_beyond_ocr(line.text)):
        return 1 + room
    # A few words may be drawn as a logo, and then their letters are often run together. A declaration never is.
    may_be_a_logo = len(line.text.split()) <= T.longest_logo and line.requirement is Requirement.MANDATORY
    return (
        room
        if may_be_a_logo and patch.kind is not MarkKind.ANNOTATION and patch.size >= _FEWEST_SHAPES
        else 0
    )


def words_beside(graph: Graph, path: list[int], patches: Sequence[Patch]) -> set[int]:
    """The words at the ends of runs that have unread ink close enough to be the next word."""
    page = graph.nodes[path[0]].page
    near = [patch for patch in patches if patch.page == page]
    ends = {
        path[0],
        path[-1],
        *(at for pair in pairwise(path) if graph.step(*pair) is not None for at in pair),
    }

    def is_near(at: int, patch: Patch) -> bool:
        run, box = graph.run(at), graph.nodes[at].word.box
        across = int(run.angle % 180 == 0)
        in_its_row = (
            graph.row(at) and patch.box[across] < box[across + 2] and box[across] < patch.box[across + 2]
        )
        is_short = len(path) <= T.longest_logo
        short, long = sorted((patch.box[2] - patch.box[0], patch.box[3] - patch.box[1]))
        is_a_frame = (
            patch.box[0] < box[0]
            and patch.box[1] < box[1]
            and box[2] < patch.box[2]
            and box[3] < patch.box[3]
        )
        if patch.kind is MarkKind.GRAPHIC and (long < run.size / 4 or (is_a_frame and patch.size == 1)):
            return False
        if (
            patch.kind is MarkKind.GRAPHIC
            and not is_short
            and not T.x_height < short / run.size < T.letters_alike
        ):
            return False  # The rest of a paragraph would be in type of its own size.
        return bool(in_its_row) or apart(run.box if is_short else box, patch.box) < T.unread_reach * run.size

    return {at for at in ends if any(is_near(at, patch) for patch in near)}
