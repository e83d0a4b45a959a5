"""An instruction cut into sentences, clauses and phrases."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from labelcheck.wording.terms import Kind, Term, terms

_CLAUSE_OPENERS = frozenset(
    {",", "and", "but", "or", "though", "plus", "without", "rather than", "instead of"}
)
_PHRASE_OPENERS = frozenset({"with", "on", "in", "into", "onto", "over", "to", "for", "at", "from", "by"})
_GRAMMAR = frozenset({Kind.FILLER, Kind.BOUNDARY, Kind.SEQUENCE, Kind.NEGATION, Kind.MODALITY, Kind.BOUND})


class Difference(NamedTuple):
    """The slot, and the words that fill it in the approved and the printed copy."""

    slot: str
    approved: str
    printed: str

    def __str__(self) -> str:
        return f"{self.slot}: {self.approved or '(none)'}, {self.printed or '(none)'}"


class Placed(NamedTuple):
    term: Term
    position: int
    sentence: int
    clause: int
    phrase: int

    @property
    def key(self) -> str:
        return f"{self.term.concept} {self.term.unit}".strip()


@dataclass(frozen=True)
class Instruction:
    placed: tuple[Placed, ...]

    @cached_property
    def content(self) -> list[Placed]:
        """What is done, to what, where and how much: all but the grammar."""
        return [each for each in self.placed if each.term.kind not in _GRAMMAR]

    @cached_property
    def once(self) -> dict[str, Placed]:
        """The content that appears just once, and so has one place."""
        counts = Counter(each.key for each in self.content)
        return {each.key: each for each in self.content if counts[each.key] == 1}

    @cached_property
    def said(self) -> dict[str, str]:
        """Every concept, grammar too, with the words that first said it."""
        return {each.key: each.term.said for each in reversed(self.placed)}

    def of_kind(self, *kinds: Kind) -> list[Placed]:
        return [each for each in self.placed if each.term.kind in kinds]

    def has(self, *concepts: str) -> bool:
        return any(concept in self.said for concept in concepts)

    def lacking_from(self, other: "Instruction") -> list[Placed]:
        return [each for each in self.content if each.key not in other.said]

    def quote(self, first: Placed, last: Placed) -> str:
        """The words from one term to another, in whichever order they stand."""
        start, end = sorted((first.position, last.position))
        return spoken(self.placed[start : end + 1], " ")


@lru_cache(maxsize=2048)
def parse(text: str) -> Instruction:
    placed, sentence, clause, phrase = [], 0, 0, 0
    for position, term in enumerate(terms(text)):
        # A question such as "Opened the jar?" is a condition on what follows it.
        ends_sentence = term.concept == "sentence" and term.said != "?"
        opens_clause = (
            ends_sentence or term.said in _CLAUSE_OPENERS or term.said == "?" or term.concept == "then"
        )
        sentence += ends_sentence
        clause += opens_clause
        phrase += opens_clause or term.said in _PHRASE_OPENERS or term.kind is Kind.SEQUENCE
        placed.append(Placed(term, position, sentence, clause, phrase))
    return Instruction(tuple(placed))


def spoken(placed: "list[Placed] | tuple[Placed, ...]", between: str = " / ") -> str:
    said = [each.term.said for each in placed if each.term.kind is not Kind.BOUNDARY]
    return between.join(said if between == " " else dict.fromkeys(said))
