"""Which items of an ingredient or allergen list were dropped, added or moved."""

import re
from collections import Counter

from rapidfuzz.distance import Indel

from labelcheck.wording.allergens import allergens_in
from labelcheck.wording.comparison import canonical

_LEAD_IN = re.compile(
    r"^[^:,(]{0,40}:|^.*?\b(contains?|handles|processes|traces of)\b( traces of)?:?", re.IGNORECASE
)
_SEPARATOR = re.compile(r"[;()\[\]&]|[,.](?!\d)|\band/or\b|\band\b|\bor\b", re.IGNORECASE)


def allergen_changes(approved: str, printed: str) -> list[str]:
    old, new = allergens_in(approved), allergens_in(printed)
    sides = (("dropped", old, new), ("added", new, old))
    gone = {verb: [said for name, said in one.items() if name not in other] for verb, one, other in sides}
    return [f"major allergen {verb}: {', '.join(names)}" for verb, names in gone.items() if names]


def item_changes(approved: str, printed: str) -> list[str]:
    """Allergens first within each kind of change. Items that `allergen_changes` names are not repeated."""
    old, new = _items(approved), _items(printed)
    dropped, added = Counter(old) - Counter(new), Counter(new) - Counter(old)
    kept_old, kept_new = [x for x in old if x not in dropped], [x for x in new if x not in added]
    moved = [kept_old[edit.src_pos] for edit in Indel.editops(kept_old, kept_new) if edit.tag == "delete"]
    before, after = allergens_in(approved), allergens_in(printed)
    named = {said for name, said in (before | after).items() if (name in before) != (name in after)}
    spelling = {canonical(item): item for item in (*_split(printed), *_split(approved))}
    changes = []
    for verb, items in (("dropped", dropped), ("added", added), ("moved", moved)):
        if listed := sorted(
            (item for item in items if item not in named), key=lambda item: not allergens_in(item)
        ):
            changes.append(f"{verb}: {', '.join(spelling[item] for item in listed)}")
    return changes


def _split(text: str) -> list[str]:
    return [item.strip() for item in _SEPARATOR.split(_LEAD_IN.sub("", text, count=1)) if item.strip()]


def _items(text: str) -> list[str]:
    return [canonical(item) for item in _split(text)]
