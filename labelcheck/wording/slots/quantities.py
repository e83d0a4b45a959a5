"""Numbers, their units, and whether they are a ceiling or a floor."""

from fractions import Fraction

from labelcheck.wording.slots.instruction import Difference, Instruction, Placed, spoken
from labelcheck.wording.terms import Kind

_SECONDS = {"second": 1, "minute": 60, "hour": 3600, "day": 86400, "week": 604800, "fortnight": 1209600}
_MONTHS = {"month": 1, "year": 12}
_CEILINGS = ("at most", "below")
_FLOORS = ("at least", "above")


def amounts(old: Instruction, new: Instruction) -> Difference | None:
    lost, gained = _unmatched(old, new), _unmatched(new, old)
    if not (lost and gained) and all(map(_may_be_grammar, lost + gained)):
        return None
    same_numbers = {each.term.concept for each in lost} == {each.term.concept for each in gained}
    return Difference("unit" if same_numbers else "quantity", spoken(lost), spoken(gained))


def limits(old: Instruction, new: Instruction) -> Difference | None:
    if not old.of_kind(Kind.NUMBER) or len(old.of_kind(Kind.NEGATION)) != len(new.of_kind(Kind.NEGATION)):
        return None
    for was, now in ((_CEILINGS, _FLOORS), (_FLOORS, _CEILINGS)):
        if old.has(*was) and new.has(*now) and not old.has(*now) and not new.has(*was):
            return Difference("limit", _first(old, was), _first(new, now))
    return None


def _first(text: Instruction, concepts: tuple[str, ...]) -> str:
    return next(text.said[concept] for concept in concepts if concept in text.said)


def _unmatched(text: Instruction, other: Instruction) -> list[Placed]:
    theirs = other.of_kind(Kind.NUMBER)
    keys = {each.key for each in theirs}
    # A unit that is given once may be left off the next number: "3 minutes, then 5".
    shared_units = {each.term.unit for each in theirs} & {
        each.term.unit for each in text.of_kind(Kind.NUMBER)
    }
    keys |= {each.term.concept for each in theirs if each.term.unit in shared_units}
    keys |= {f"{each.key} {unit}" for each in theirs if not each.term.unit for unit in shared_units}
    spans = {_span(each) for each in theirs}
    spans_in_words = {_span(each) for each in theirs if each.term.said[0].isalpha()}
    return [
        each
        for each in text.of_kind(Kind.NUMBER)
        # "A week" is a way of saying 7 days. One figure put for another is a change under L-8.
        if each.key not in keys
        and _span(each) not in (spans if each.term.said[0].isalpha() else spans_in_words)
    ]


def _span(number: Placed) -> tuple[str, Fraction | str]:
    """A length of time in one unit. Any other quantity stands for itself."""
    term = number.term
    for scale, units in (("seconds", _SECONDS), ("months", _MONTHS)):
        if (
            term.unit in units
            and term.concept.replace("/", "", 1).isdecimal()
            and not term.concept.endswith("/0")
        ):
            return scale, Fraction(term.concept) * units[term.unit]
    return term.unit, term.concept


def _may_be_grammar(number: Placed) -> bool:
    """ "One" may be a pronoun or stand for "a", and "half" or "a second" may be part of an idiom."""
    term = number.term
    article = term.said.split()[0] in {"a", "an"} and term.unit in {"", "cup", "second"}
    return article or (not term.unit and (term.concept == "1" or term.said in {"half", "twice", "quarters"}))
