"""Slots in which the same words say something else, because of how they are arranged."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations, product

from labelcheck.wording.elements import is_verb
from labelcheck.wording.phrases import stem
from labelcheck.wording.slots.instruction import Difference, Instruction, Placed, spoken
from labelcheck.wording.terms import Kind

_EVENTS = frozenset({Kind.ACTION, Kind.STORAGE, Kind.APPLIANCE})
# These can say what a negation says: "do not slice until cool" and "only slice once cool".
_LIKE_A_NEGATION = ("only", "until", "unless", "before", "after", "away from", "at most", "at least", "free")
_MOST_COMPARED = 60


def negation(old: Instruction, new: Instruction) -> Difference | None:
    was, now = _negated(old), _negated(new)
    shared = old.once.keys() & new.once.keys()
    freed, forbidden = (was - now) & shared, (now - was) & shared
    if (freed and forbidden) or _only_negation_differs(old, new) or _only_negation_differs(new, old):
        return Difference("negation", _negative_clauses(old), _negative_clauses(new))
    return None


def attachment(old: Instruction, new: Instruction) -> Difference | None:
    """Two pairs have changed partners: "recycle the tray, bin the film" and "recycle the film, bin the tray"."""
    shared = [(each, new.once[key]) for key, each in old.once.items() if key in new.once][:_MOST_COMPARED]
    if len(_steps(old)) == len(_steps(new)) == 1:
        # A lone verb governs every item of its list, whichever comes first.
        shared = [pair for pair in shared if pair[0].term.kind is not Kind.ACTION]
    for level in ("phrase", "clause", "sentence"):
        cells: dict[int, dict[int, tuple[Placed, Placed]]] = defaultdict(dict)
        for was, now in shared:
            cells[getattr(was, level)][getattr(now, level)] = (was, now)
        for first, second in combinations(cells.values(), 2):
            if len(both := sorted(first.keys() & second.keys())) > 1:
                (a, a_now), (b, _), (_, c_now) = first[both[0]], first[both[1]], second[both[0]]
                return Difference("what goes with what", old.quote(a, b), new.quote(a_now, c_now))
    return _transposed(old, new)


def order_of_steps(old: Instruction, new: Instruction) -> Difference | None:
    stated_old, stated_new = set(_stated_order(old)), set(_stated_order(new))
    all_old, all_new = stated_old or set(_written_order(old)), stated_new or set(_written_order(new))
    for first, second in sorted(all_old if stated_old or stated_new else ()):
        if (second, first) in all_new and (first, second) not in all_new and (second, first) not in all_old:
            return Difference(
                "order of steps",
                f"{old.said[first]} before {old.said[second]}",
                f"{new.said[second]} before {new.said[first]}",
            )
    return None


def reach_of_condition(old: Instruction, new: Instruction) -> Difference | None:
    """A step has come under a condition such as "once opened", or out from under it."""
    was, now = _conditions(old), _conditions(new)
    for key in sorted(was.keys() & now.keys()):
        for step, placed in old.once.items():
            if _is_step(placed) and step != key and step in new.once:
                before, after = _governs(old, was[key], placed), _governs(new, now[key], new.once[step])
                if {before, after} == {True, False}:
                    reach = {True: "applies to", False: "does not apply to"}
                    return Difference(
                        f"reach of the condition “{old.quote(was[key][0], was[key][1])}”",
                        f"{reach[bool(before)]} “{placed.term.said}”",
                        f"{reach[bool(after)]} “{new.said[step]}”",
                    )
    return None


def _negations(text: Instruction) -> list[Placed]:
    return [each for each in text.of_kind(Kind.NEGATION) if each.key == "not"]


def _negated(text: Instruction) -> set[str]:
    """What follows a negation in its clause, or the whole clause where nothing does ("the lid is not")."""
    found = set()
    for word in _negations(text):
        clause = [each for each in text.content if each.clause == word.clause]
        found |= {each.key for each in [each for each in clause if each.position > word.position] or clause}
        # In "the lid is not recyclable" and "lid: do not recycle", the subject is denied too.
        if (
            text.placed[word.position - 1].term.said in {"is", "are", ":", "must", "should", "do"}
            or word.term.said == "cannot"
        ):
            found |= {each.key for each in clause}
    return found


def _only_negation_differs(negative: Instruction, plain: Instruction) -> bool:
    if len(_negations(negative)) != len(_negations(plain)) + 1 or plain.has("away from"):
        return False
    if any(each.term.said in {"out", "off"} for each in plain.placed) and not plain.lacking_from(negative):
        return False  # "Leave the film out."
    if any(plain.has(word) != negative.has(word) for word in _LIKE_A_NEGATION):
        return False
    heads = [
        next((x for x in negative.content if x.position > word.position), None)
        for word in _negations(negative)
    ]
    still_negated = _negated(plain)
    flipped = any(
        h and h.term.kind in _EVENTS and h.key in plain.said and h.key not in still_negated for h in heads
    )
    return not (negative.lacking_from(plain) or plain.lacking_from(negative)) or (
        flipped and not plain.lacking_from(negative)
    )


def _negative_clauses(text: Instruction) -> str:
    clauses = dict.fromkeys(word.clause for word in _negations(text))
    return " / ".join(
        spoken([each for each in text.placed if each.clause == clause], " ") for clause in clauses
    )


def _transposed(old: Instruction, new: Instruction) -> Difference | None:
    """All is as it was, but that two things that are not items of one list have changed places."""
    if len(old.content) != len(new.content):
        return None
    moved = [(a, b) for a, b in zip(old.content, new.content, strict=True) if a.key != b.key]
    if len(moved) != 2 or (moved[0][0].key, moved[1][0].key) != (moved[1][1].key, moved[0][1].key):
        return None
    (first, first_now), (second, second_now) = moved
    between = [each.term.said for each in old.placed[first.position + 1 : second.position]]
    between_now = [each.term.said for each in new.placed[first_now.position + 1 : second_now.position]]
    listed = not between or (
        first.clause != second.clause and second.clause - first.clause >= len(between) / 2
    )
    if between != between_now or listed or first.sentence != second.sentence:
        return None
    return Difference("what goes with what", old.quote(first, second), new.quote(first_now, second_now))


def _is_step(placed: Placed) -> bool:
    term = placed.term
    return term.kind in _EVENTS or (term.kind in {Kind.WORD, Kind.QUALIFIER} and is_verb(stem(term.said)))


def _steps(text: Instruction) -> list[Placed]:
    steps = [x for x in text.once.values() if _is_step(x)]
    return steps[:_MOST_COMPARED]


def _stated_order(text: Instruction) -> Iterator[tuple[str, str]]:
    """Pairs of steps, earlier then later, that a word such as "before", "once" or "then" puts in order."""
    steps = _steps(text)
    for word in text.of_kind(Kind.SEQUENCE)[:_MOST_COMPARED]:
        sentence = [step for step in steps if step.sentence == word.sentence]
        own = [step for step in sentence if step.clause == word.clause and step.position > word.position][:1]
        ahead = [step for step in sentence if step.position < word.position]
        behind = [step for step in sentence if step.position > word.position and step not in own]
        main = [step for step in ahead if step.clause == word.clause] or behind or ahead
        denied = any(x.clause == word.clause and x.position < word.position for x in _negations(text))
        if denied and any(each.term.said.startswith("need") for each in text.placed):
            continue
        if word.key == "then":
            earlier = [step for step in steps if step.position < word.position]
            later = [step for step in sentence if step.position > word.position]
            if ahead and ahead[-1].clause == word.clause and not later:
                earlier, later = [x for x in earlier if x.clause != word.clause], ahead[-1:]
        elif word.key == "first":
            earlier = [step for step in sentence if step.clause == word.clause] or behind[:1]
            later = [step for step in steps if step.clause > word.clause and step not in earlier]
        elif word.key == "before" and not denied:
            earlier, later = main, own
        elif (word.key == "after" and not denied) or (word.key in {"until", "before"} and denied):
            earlier, later = own, main
        else:
            continue
        yield from ((a.key, b.key) for a, b in product(earlier, later))


def _written_order(text: Instruction) -> Iterator[tuple[str, str]]:
    """With no such word, steps joined in one sentence are taken as they come."""
    for a, b in combinations([] if text.of_kind(Kind.SEQUENCE) else _steps(text), 2):
        if a.sentence == b.sentence and a.clause != b.clause:
            yield a.key, b.key


def _conditions(text: Instruction) -> dict[str, tuple[Placed, Placed]]:
    """Each condition by what it is about, with its opening word: "once opened", "within 3 days of opening"."""
    found = {}
    for word in text.placed:
        if word.key in {"after", "if"} or word.term.said == "of":
            following = (
                x for x in text.once.values() if x.clause == word.clause and x.position > word.position
            )
            about = next((x for x in following if x.term.kind in _EVENTS), None)
            if about and (word.term.said != "of" or about.key in {"open", "thaw"}):
                found[about.key] = (word, about)
    return found


def _governs(text: Instruction, condition: tuple[Placed, Placed], step: Placed) -> bool | None:
    """None where it could be read either way."""
    word, about = condition
    fronted = not any(x.clause == word.clause and x.position < word.position for x in text.content)
    if step.sentence != word.sentence:
        return (
            False
            if step.sentence < word.sentence or step.term.kind in {Kind.STORAGE, Kind.QUALIFIER}
            else None
        )
    if step.clause == word.clause or (fronted and step.position > about.position):
        return True
    later_step = any(x.sentence == word.sentence and x.clause > word.clause for x in text.content)
    if step.position < word.position and (word.term.said == "of" or (fronted and later_step)):
        return False
    return None
