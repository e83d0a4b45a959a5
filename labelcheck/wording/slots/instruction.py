"""An instruction cut into sentences, clauses and phrases."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from labelcheck.wording.elements import is_verb
from labelcheck.wording.phrases import stem
from labelcheck.wording.terms import Kind, Term, terms

EVENTS = frozenset({Kind.ACTION, Kind.STORAGE, Kind.APPLIANCE})
# Slots compare terms pairwise, and no instruction on a pack has more than this.
MOST_COMPARED = 60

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
    statement: int
    """A clause, with any opening such as "For older babies," that leads into it."""
    clause: int
    phrase: int

    @property
    def key(self) -> str:
        return f"{self.term.concept} {self.term.unit}".strip()

    @property
    def qualifies(self) -> bool:
        """Whether it is an adjective, adverb or participle, and so means something only with another word."""
        kind, said = self.term.kind, self.term.said
        return kind in {Kind.QUALIFIER, Kind.MODALITY, Kind.BOUND} or (
            said.endswith(("ed", "ly")) and len(said) > 4
        )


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

    @cached_property
    def steps(self) -> list[Placed]:
        """The verbs: those that the word lists know, and any unknown word that opens a clause as a command does."""
        return [each for each in self.once.values() if self._is_step(each)][:MOST_COMPARED]

    @cached_property
    def negations(self) -> list[Placed]:
        return [each for each in self.placed if each.key == "not"][:MOST_COMPARED]

    def _is_step(self, placed: Placed) -> bool:
        term = placed.term
        if term.kind in {Kind.WORD, Kind.QUALIFIER} and is_verb(stem(term.said)):
            return True
        before = self.placed[placed.position - 1].term.concept if placed.position else "sentence"
        has_object = any(x.term.said == "the" for x in self.placed[placed.position + 1 : placed.position + 2])
        return term.kind in EVENTS or (
            term.kind is Kind.WORD and before in {"sentence", "then"} and has_object
        )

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
    placed, sentence, statement, clause, phrase = [], 0, 0, 0, 0
    at_start, leading_in = True, False
    for position, term in enumerate(terms(text)):
        # A question such as "Opened the jar?" is a condition on what follows it.
        ends_sentence = term.concept == "sentence" and term.said != "?"
        opens_clause = (
            ends_sentence or term.said in _CLAUSE_OPENERS or term.said == "?" or term.concept == "then"
        )
        sentence += ends_sentence
        statement += opens_clause and (ends_sentence or not leading_in)
        if opens_clause:
            at_start, leading_in = True, False
        elif at_start:
            at_start, leading_in = False, term.said in _PHRASE_OPENERS or term.kind is Kind.SEQUENCE
        clause += opens_clause
        phrase += opens_clause or term.said in _PHRASE_OPENERS or term.kind is Kind.SEQUENCE
        placed.append(Placed(term, position, sentence, statement, clause, phrase))
    return Instruction(tuple(placed))


def spoken(placed: "list[Placed] | tuple[Placed, ...]", between: str = " / ") -> str:
    said = [each.term.said for each in placed if each.term.kind is not Kind.BOUNDARY]
    return between.join(said if between == " " else dict.fromkeys(said))
