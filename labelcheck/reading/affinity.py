"""How likely a printed line is to be about the same element as a specification line."""

import math
from functools import lru_cache
from typing import NamedTuple, Self

from rapidfuzz import fuzz

from labelcheck.domain.packet import Requirement, SpecificationLine
from labelcheck.wording.elements import NAMES, PROMOTION, content, element_named, evidence, opens_with_a_verb
from labelcheck.wording.phrases import stem, words

_ENOUGH_EVIDENCE = 3.0
_SOME_EVIDENCE = 1.5
_LONGEST_NAME = 7
_INSTRUCTIONS = frozenset({"preparation", "storage", "serving", "date-code", "disposal"})


class Copy(NamedTuple):
    text: str
    content: set[str]
    evidence: dict[str, float]
    strongest: float
    commands: bool
    instructs: bool


@lru_cache(maxsize=2048)
def describe(text: str) -> Copy:
    said = words(text)
    run = [stem(word) for word in said]
    found = evidence(run)
    commands = opens_with_a_verb(said)
    cues = sum(found.get(kind, 0.0) for kind in _INSTRUCTIONS)
    # No list of cues is complete, so a plain sentence counts too. Slogans are short, or exclaim.
    length = len(text.split())
    is_prose = length >= (4 if text.endswith(".") else 6) and not text.endswith("!")
    instructs = commands or is_prose or cues >= _SOME_EVIDENCE
    return Copy(text.lower(), content(run), found, max(found.values(), default=0.0), commands, instructs)


class Wanted(NamedTuple):
    copy: Copy
    element: str | None
    adaptable: bool

    @classmethod
    def of(cls, line: SpecificationLine) -> Self:
        return cls(
            describe(line.text), element_named(line.element), line.requirement is Requirement.ADAPTABLE
        )


def affinity(wanted: Wanted, printed: Copy) -> float:
    """From 0 to about 1.5: alike in letters or words, and alike in kind, less any sign of another kind."""
    approved = wanted.copy
    spelling = _ramp(fuzz.ratio(approved.text, printed.text) / 100, 0.5, 0.9)
    shared = len(approved.content & printed.content)
    overlap = 2 * shared / (len(approved.content) + len(printed.content) or 1)
    likeness = max(spelling, overlap)
    foreign = _foreign(wanted, printed)
    if wanted.element in NAMES:
        looks_like_a_name = len(printed.content) <= min(_LONGEST_NAME, len(approved.content) + 3)
        is_a_sentence = printed.text.endswith((".", "!", "?")) and not approved.text.endswith(
            printed.text[-1]
        )
        return likeness + 0.26 * (looks_like_a_name and not is_a_sentence) - 0.6 * foreign
    kind = _kind(wanted, printed)
    if wanted.element == "claim":
        # One claim is not the counterpart of a different claim.
        return likeness + 0.24 * kind - 0.4 * foreign
    if wanted.adaptable:
        # Enough, for any instruction, to be paired where it stands in the line's own place.
        return 0.7 * likeness + max(0.7 * kind, 0.3 * printed.instructs + 0.4 * kind) - 0.45 * foreign
    # Copy that is nearly the same, letter for letter, is the line whatever else it reads like.
    return 0.9 * likeness + 0.7 * kind - 0.9 * foreign * (1 - likeness**4)


def _kind(wanted: Wanted, printed: Copy) -> float:
    """How far the printed line reads like the element, or like the approved copy's own mix of elements."""
    if not printed.strongest:
        return 0.0
    own = printed.evidence.get(wanted.element or "", 0.0)
    named = own / printed.strongest * min(1.0, 0.3 + own / _ENOUGH_EVIDENCE)
    if not wanted.adaptable and wanted.element:
        return named
    approved = wanted.copy.evidence
    product = sum(weight * approved.get(element, 0.0) for element, weight in printed.evidence.items())
    cosine = product / (math.hypot(*approved.values()) * math.hypot(*printed.evidence.values()) or 1)
    return max(named, 0.5 * named + 0.45 * cosine * min(1.0, printed.strongest / _ENOUGH_EVIDENCE))


def _foreign(wanted: Wanted, printed: Copy) -> float:
    """How much more the printed line speaks for some other element than its approved copy does."""
    own = printed.evidence.get(wanted.element or "", 0.0)
    surplus = 0.0
    for element, weight in printed.evidence.items():
        if element != wanted.element:
            # Instructions borrow each other's words, so one kind says less against another.
            share = 0.08 if wanted.adaptable and element in _INSTRUCTIONS else 1.0
            excuse = own * (0.25 if element in {PROMOTION, "precautionary"} else 0.8)
            if wanted.adaptable and element not in _INSTRUCTIONS:
                excuse += _SOME_EVIDENCE * (printed.commands + printed.instructs) / 1.8
            surplus = max(surplus, share * (weight - wanted.copy.evidence.get(element, 0.0) - excuse))
    return min(1.0, surplus / _ENOUGH_EVIDENCE)


def _ramp(value: float, low: float, high: float) -> float:
    return min(1.0, max(0.0, (value - low) / (high - low)))
