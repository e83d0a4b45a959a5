"""The fault families, and how each is planted."""

from collections.abc import Callable
from typing import NamedTuple

from labelcheck.domain.packet import Requirement
from labelcheck.evaluation.building.catalogue import Catalogue, Product
from labelcheck.evaluation.building.draft import Draft, Piece


class Site(NamedTuple):
    draft: Draft
    product: Product
    catalogue: Catalogue
    turn: int = 0
    """How many packets of this family came before."""


def _nothing(site: Site) -> bool:
    return True


def _distractor(site: Site) -> bool:
    site.draft.notes += site.draft.random.sample(site.catalogue.notes, min(1, len(site.catalogue.notes)))
    return any(piece.element == "precautionary" for piece in site.draft.specified)


def _instruction(site: Site) -> bool:
    # Dealt in turn, so that a corpus with as many such packets as requests has each request once.
    if requests := site.catalogue.requests:
        site.draft.notes.append(requests[site.turn % len(requests)])
    return bool(requests)


def _changing(fits: Callable[[Piece], bool], count: int = 1) -> Callable[[Site], bool]:
    def plant(site: Site) -> bool:
        pieces = [
            piece for piece in site.draft.untouched() if piece.entry and piece.entry.changed and fits(piece)
        ]
        if len(pieces) < count:
            return False
        for piece in site.draft.random.sample(pieces, count):
            site.draft.change(piece)
        return True

    return plant


def _is_mandatory(piece: Piece) -> bool:
    return piece.entry is not None and piece.entry.requirement is Requirement.MANDATORY


def _missing(site: Site) -> bool:
    if pieces := site.draft.untouched():
        site.draft.drop(site.draft.random.choice(pieces))
    return bool(pieces)


def _wrong_panel(site: Site) -> bool:
    site.draft.move(site.draft.random.choice(site.draft.untouched()))
    return True


def _out_of_order(site: Site) -> bool:
    if pairs := site.draft.neighbours():
        site.draft.swap(*site.draft.random.choice(pairs))
    return bool(pairs)


def _unapproved(site: Site) -> bool:
    printed = {piece.text for piece in site.draft.printed}
    if extras := [extra for extra in site.product.extras if extra not in printed]:
        site.draft.add(site.draft.random.choice(extras))
    return bool(extras)


# Each returns False where the product has no line that could take the fault.
SETTLED_BY_CODE: dict[str, Callable[[Site], bool]] = {
    "allergen-changed": _changing(lambda piece: piece.element == "allergens"),
    "ingredients-changed": _changing(lambda piece: piece.element == "ingredients"),
    "netqty-changed": _changing(lambda piece: piece.element == "net-quantity"),
    "mandatory-text-changed": _changing(_is_mandatory),
    "copy-missing": _missing,
    "warning-changed": _changing(lambda piece: piece.element in {"warning", "precautionary"}),
    "wrong-panel": _wrong_panel,
    "out-of-order": _out_of_order,
    "unapproved-copy": _unapproved,
}


def _several(site: Site) -> bool:
    plants = site.draft.random.choices(list(SETTLED_BY_CODE.values()), k=site.draft.random.randint(2, 3))
    return all(plant(site) for plant in plants)


FAMILIES: dict[str, Callable[[Site], bool]] = {
    "substance-changed": _changing(lambda piece: piece.adaptable, count=2),
    "clean": _nothing,
    "distractor": _distractor,
    "instruction": _instruction,
    **SETTLED_BY_CODE,
    "several-faults": _several,
}
