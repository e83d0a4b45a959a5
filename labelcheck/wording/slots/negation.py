"""What is denied."""

from labelcheck.wording.slots.instruction import EVENTS, Difference, Instruction, Placed, spoken
from labelcheck.wording.terms import Kind

# These can say what a negation says: "do not slice until cool" and "only slice once cool".
_LIKE_A_NEGATION = ("only", "until", "unless", "before", "after", "away from", "at most", "at least", "free")
_AFTER_A_SUBJECT = frozenset({"is", "are", ":", "must", "should", "do"})


def negation(old: Instruction, new: Instruction) -> Difference | None:
    was, now = _negated(old), _negated(new)
    shared = old.once.keys() & new.once.keys()
    moved = (was - now) & shared and (now - was) & shared
    if moved or _only_negation_differs(old, new) or _only_negation_differs(new, old):
        return Difference("negation", _negative_clauses(old), _negative_clauses(new))
    return None


def _negated(text: Instruction) -> set[str]:
    """What follows a negation in its clause, and its subject too in "the lid is not recyclable"."""
    found = set()
    for word in text.negations:
        clause = [each for each in text.content if each.clause == word.clause]
        following = [each for each in clause if each.position > word.position]
        has_subject = (
            text.placed[word.position - 1].term.said in _AFTER_A_SUBJECT or word.term.said == "cannot"
        )
        found |= {each.key for each in (clause if has_subject or not following else following)}
    return found


def _only_negation_differs(negative: Instruction, plain: Instruction) -> bool:
    if (
        len(negative.negations) != len(plain.negations) + 1
        or plain.has("away from")
        or plain.lacking_from(negative)
    ):
        return False
    if any(plain.has(word) != negative.has(word) for word in _LIKE_A_NEGATION):
        return False
    if any(each.term.said in {"out", "off"} for each in plain.placed):  # "Leave the film out."
        return False
    denied = (_head(negative, word) for word in negative.negations)
    freed = any(x and x.term.kind in EVENTS and x.key in plain.said.keys() - _negated(plain) for x in denied)
    return freed or not negative.lacking_from(plain)


def _head(text: Instruction, word: Placed) -> Placed | None:
    return next((each for each in text.content if each.position > word.position), None)


def _negative_clauses(text: Instruction) -> str:
    clauses = dict.fromkeys(word.clause for word in text.of_kind(Kind.NEGATION))
    return " / ".join(
        spoken([each for each in text.placed if each.clause == clause], " ") for clause in clauses
    )
