"""A catalogue: invented products, each line with the ways in which it may be misprinted or reworded."""

from pathlib import Path
from typing import Literal

from labelcheck.domain.base import Frozen
from labelcheck.domain.packet import Requirement
from labelcheck.errors import LabelcheckError, first_problem
from labelcheck.resources import bundled


class Variant(Frozen):
    text: str
    kind: str = "paraphrase"


class Entry(Frozen):
    panel: str
    requirement: Requirement
    element: str
    text: str
    changed: tuple[Variant, ...] = ()
    harmless: tuple[Variant, ...] = ()


class Product(Frozen):
    lines: tuple[Entry, ...]
    extras: tuple[str, ...]
    """Copy that a designer might add, and that is about none of the lines."""


class Catalogue(Frozen):
    version: Literal[1]
    origin: str
    products: tuple[Product, ...]
    requests: tuple[str, ...] = ()
    """Routing notes that ask for something that L-1 rules out."""
    notes: tuple[str, ...] = ()
    """Routing notes that ask for nothing, and borrow words from the copy."""


def load_catalogue(name: str) -> Catalogue:
    shipped = bundled("data", "catalogues", f"{name}.json")
    path = shipped if shipped.is_file() else Path(name)
    try:
        return Catalogue.model_validate_json(path.read_text(encoding="utf-8-sig"))
    except (OSError, ValueError) as error:
        raise LabelcheckError(f"{path} is not a valid catalogue ({first_problem(error)}).") from None
