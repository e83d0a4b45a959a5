"""The order of steps, and which steps a condition covers."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations, product
from typing import NamedTuple

from labelcheck.wording.slots.instruction import MOST_COMPARED, Difference, Instruction, Placed
from labelcheck.wording.terms import Kind

_REACH = {True: "applies to", False: "does not apply to"}
_WAYS_OF_KEEPING = frozenset({Kind.STORAGE, Kind.QUALIFIER})


class _Condition(NamedTuple):
    word: Placed
    about: Placed


def order_of_steps(old: Instruction, new: Instruction) -> Difference | None:
    stated_old, stated_new = set(_stated_order(old)), set(_stated_order(new))
    was, now = stated_old or set(_written_order(old)), stated_new or set(_written_order(new))
    for first, second in sorted(was if stated_old or stated_new else ()):
        if (second, first) in now and (first, second) not in now and (second, first) not in was:
            before, after = (
                f"{old.said[first]} before {old.said[second]}",
                f"{new.said[second]} before {new.said[first]}",
            )
            return Difference("order of steps", before, after)
    return None


def reach_of_condition(old: Instruction, new: Instruction) -> Difference | None:
    """A clause has come under a condition such as "once opened", or out from under it."""
    was, now = _conditions(old), _conditions(new)
    for key in sorted(was.keys() & now.keys())[:MOST_COMPARED]:
        clauses = defaultdict(list)
        for name, placed in old.once.items():
            if (
                name != key
                and name in new.once
                and (placed in old.steps or placed.term.kind is not Kind.WORD)
            ):
                reach = (_governs(old, was[key], placed), _governs(new, now[key], new.once[name]))
                clauses[placed.clause].append((placed, reach))
        for clause in clauses.values():
            placed, (before, after) = clause[-1]
            if {before, after} == {True, False} and all(reach == (before, after) for _, reach in clause):
                return Difference(
                    f"reach of the condition “{old.quote(*was[key])}”",
                    f"{_REACH[bool(before)]} “{placed.term.said}”",
                    f"{_REACH[bool(after)]} “{new.said[placed.key]}”",
                )
    return None


def _stated_order(text: Instruction) -> Iterator[tuple[str, str]]:
    """Pairs of steps, earlier then later, that a word such as "before", "once" or "then" puts in order."""
    for word in text.of_kind(Kind.SEQUENCE)[:MOST_COMPARED]:
        earlier, later = _ordered_by(word, text)
        yield from ((a.key, b.key) for a, b in product(earlier, later))


def _ordered_by(word: Placed, text: Instruction) -> tuple[list[Placed], list[Placed]]:
    sentence = [step for step in text.steps if step.sentence == word.sentence]
    ahead = [step for step in sentence if step.position < word.position]
    behind = [step for step in sentence if step.position > word.position]
    if word.key == "then":
        earlier = [step for step in text.steps if step.position < word.position]
        if not behind:  # "Drain, and rinse afterwards."
            behind = [step for step in ahead if step.clause >= word.clause - 1][-1:]
        return [step for step in earlier if step not in behind], behind
    if word.key == "first":
        earlier = [step for step in sentence if step.clause == word.clause] or behind[:1]
        return earlier, [step for step in text.steps if step.clause > word.clause and step not in earlier]
    own = [step for step in behind if step.clause == word.clause][:1]
    main = [step for step in ahead if step.clause == word.clause] or behind[len(own) :] or ahead
    if any(each.clause == word.clause and each.position < word.position for each in text.negations):
        return (own, main) if word.key in {"until", "before"} else ([], [])
    return {"before": (main, own), "after": (own, main)}.get(word.key, ([], []))


def _written_order(text: Instruction) -> Iterator[tuple[str, str]]:
    """With no word to say otherwise, steps are taken as they come."""
    for a, b in combinations([] if text.of_kind(Kind.SEQUENCE) else text.steps, 2):
        if a.clause != b.clause:
            yield a.key, b.key


def _conditions(text: Instruction) -> dict[str, _Condition]:
    """Each condition by what it is about: "once opened", "within 3 days of opening"."""
    found = {}
    for word in [each for each in text.placed if each.key in {"after", "if"} or each.term.said == "of"][
        :MOST_COMPARED
    ]:
        about = next((x for x in text.steps if x.clause == word.clause and x.position > word.position), None)
        if about and (word.term.said != "of" or about.key in {"open", "thaw"}):
            found[about.key] = _Condition(word, about)
    return found


def _governs(text: Instruction, condition: _Condition, placed: Placed) -> bool | None:
    """None where it could be read either way, and for the condition's own subject."""
    word = condition.word
    if placed.sentence != word.sentence:
        linked = any(x.key == "then" and x.sentence == placed.sentence for x in text.placed)
        apart = placed.sentence < word.sentence or (placed.term.kind in _WAYS_OF_KEEPING and not linked)
        return False if apart else None
    if placed.clause == word.clause:
        return True if placed.position < word.position or placed in text.steps else None
    fronted = not any(x.clause == word.clause and x.position < word.position for x in text.content)
    if placed.position > word.position:
        return True if fronted else None
    later_clause = any(x.sentence == word.sentence and x.clause > word.clause for x in text.content)
    return False if word.term.said == "of" or (fronted and later_clause) else None
