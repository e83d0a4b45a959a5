"""Slots that are filled from a closed set: one choice put for another, or left out."""

from functools import cache

from labelcheck.resources import entries, word_list
from labelcheck.wording.phrases import stems
from labelcheck.wording.slots.instruction import Difference, Instruction, Placed, spoken
from labelcheck.wording.terms import Kind, terms

_SLOT_NAMES = {
    Kind.STORAGE: "storage place",
    Kind.PART: "part of the pack",
    Kind.APPLIANCE: "appliance",
    Kind.ACTION: "action",
    Kind.QUALIFIER: "qualifier",
}
_SHELF_LIFE = frozenset({"best by", "best before end", "use by", "sell by", "display until", "expiry"})


def kind_of_date(old: Instruction, new: Instruction) -> Difference | None:
    lost, gained = (
        [x for x in a.lacking_from(b) if x.term.kind is Kind.DATE] for a, b in ((old, new), (new, old))
    )
    # "Must be eaten by" and "the day it was roasted" name a kind of date without its set phrase.
    if not (lost and gained) and all(_paraphrased(each, new if lost else old) for each in lost + gained):
        return None
    return Difference("kind of date", spoken(lost), spoken(gained))


def substitution(old: Instruction, new: Instruction) -> Difference | None:
    """One member of a set of alternatives gone, and another come: fridge for freezer, lid for base."""
    if len(old.of_kind(Kind.NEGATION)) != len(new.of_kind(Kind.NEGATION)):
        return None
    lost, gained = old.lacking_from(new), new.lacking_from(old)
    for slot, alternatives in _alternatives():
        was, now = ([each for each in side if each.key in alternatives] for side in (lost, gained))
        if any(alternatives[a.key] != alternatives[b.key] for a in was for b in now):
            return Difference(slot, spoken(was), spoken(now))
    return None


def modality(old: Instruction, new: Instruction) -> Difference | None:
    if _weakened(old, new) or _weakened(new, old):
        return Difference(
            "may or must", spoken(old.of_kind(Kind.MODALITY)), spoken(new.of_kind(Kind.MODALITY))
        )
    return None


def omission(old: Instruction, new: Instruction) -> Difference | None:
    """Something is gone or has come, and nothing at all could be standing in for it."""
    lost, gained = old.lacking_from(new), new.lacking_from(old)
    if (lost and gained) or len(old.of_kind(Kind.NEGATION)) != len(new.of_kind(Kind.NEGATION)):
        return None
    implied = _implied()
    telling = [each for each in lost + gained if each.term.kind in _SLOT_NAMES and each.key not in implied]
    if not telling or any(each.term.kind is Kind.WORD for each in lost + gained):
        return None
    return Difference(_SLOT_NAMES[telling[0].term.kind], spoken(lost), spoken(gained))


def _paraphrased(date: Placed, other: Instruction) -> bool:
    if date.key not in _SHELF_LIFE:
        return True
    root = date.term.concept.split()[0]
    return other.has(terms(root)[0].concept) or stems(root)[0] in stems(spoken(other.placed, " "))


def _weakened(firm: Instruction, loose: Instruction) -> bool:
    """Whether `loose` leaves to choice what `firm` demands."""
    if loose.has("ideally") and not firm.has("ideally", "should", "best", "may", "can"):
        return True
    if loose.has("at most", "at least") and firm.negations and not loose.negations:
        return False  # "Must not stand for over an hour" and "may stand for an hour at most".
    if firm.has("may", "can", "ideally", "if", "or") or loose.has("must", "only"):
        return False
    return loose.has("may") or (loose.has("can") and firm.has("must") and not loose.of_kind(Kind.NEGATION))


def _concept(word: str) -> str:
    return terms(word)[0].concept


@cache
def _alternatives() -> list[tuple[str, dict[str, int]]]:
    return [
        (slot, {_concept(word): n for n, near in enumerate(entries(listed)) for word in near.split("|")})
        for slot, sets in word_list("slots")["alternatives"].items()
        for listed in sets
    ]


@cache
def _implied() -> frozenset[str]:
    return frozenset(map(_concept, entries(word_list("slots")["implied"])))
