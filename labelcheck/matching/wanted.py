"""The forms in which a specification line may be printed."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

from labelcheck.domain.packet import SpecificationLine
from labelcheck.matching.graph import key_of
from labelcheck.wording.scripts import is_unspaced

_MOST_WORDS_OF_FIGURES = 16
_MOST_WORDS_BEFORE_A_FIGURE = 3


@dataclass(frozen=True, eq=False)
class Wanted:
    place: int
    line: SpecificationLine
    label: str | None = None
    """The element, where it is printed before the figures. An empty label is shared with the row above."""

    @cached_property
    def text(self) -> str:
        return self.line.labelled(self.label).text

    @cached_property
    def key(self) -> str:
        return key_of(self.text)

    @cached_property
    def words(self) -> list[tuple[int, str]]:
        """Each word's key, and where it starts in the whole key."""
        spaced = "".join(f" {character} " if is_unspaced(character) else character for character in self.text)
        keys = list(filter(None, map(key_of, spaced.split())))
        return list(zip(accumulate(map(len, keys), initial=0), keys, strict=False))

    @cached_property
    def word_ends(self) -> list[int]:
        return [start + len(word) for start, word in self.words]


def forms_of(lines: tuple[SpecificationLine, ...]) -> Iterator[Wanted]:
    for place, line in enumerate(lines):
        if not is_a_row(line):
            yield Wanted(place, line)
            continue
        figures = line.labelled("").text
        if figures == line.text:
            yield Wanted(place, line)  # Only the artwork can say whether "Vintage" or "Grassi" is printed.
        labels = [line.element]
        if (unit := re.fullmatch(r"(.+?)\s*\((.+)\)", line.element)) and key_of(unit[2]) in key_of(figures):
            labels.append(unit[1])
        if place and key_of(lines[place - 1].element.partition("(")[0]) == key_of(labels[-1]):
            labels.append("")
        yield from (Wanted(place, line, label) for label in labels)


def is_a_row(line: SpecificationLine) -> bool:
    """Whether the copy is figures, which its element may label."""
    words = line.labelled("").text.split()
    return (
        len(words) <= _MOST_WORDS_OF_FIGURES
        and any(
            character.isdecimal() or character in "†‡"
            for character in "".join(words[:_MOST_WORDS_BEFORE_A_FIGURE])
        )
        and bool(key_of(line.element))
        and (len(key_of(line.element)) < 3 or key_of(line.element) not in key_of("".join(words)))
    )
