"""Sure differences in meaning between an instruction and its rewording. Each is a veto that no model overrides.

A slot speaks only when it is sure. Whatever it cannot settle is left to the reader's model.
"""

from functools import lru_cache

from labelcheck.wording.slots import attachment, choices, negation, quantities, sequence
from labelcheck.wording.slots.instruction import Difference, Instruction, parse

_SLOTS = (
    quantities.amounts,
    quantities.limits,
    choices.kind_of_date,
    choices.substitution,
    choices.modality,
    negation.negation,
    attachment.changed_partners,
    attachment.changed_places,
    attachment.reversed_relation,
    attachment.strayed,
    sequence.order_of_steps,
    sequence.reach_of_condition,
    choices.omission,
)


@lru_cache(maxsize=2048)
def sure_differences(approved: str, printed: str) -> tuple[Difference, ...]:
    old, new = parse(approved), parse(printed)
    found = [difference for slot in _SLOTS if (difference := slot(old, new))]
    return tuple({difference.slot: difference for difference in reversed(found)}.values())[::-1]


__all__ = ["Difference", "Instruction", "parse", "sure_differences"]
