"""What is checked: approved copy beside printed copy."""

from enum import StrEnum
from typing import NamedTuple

from labelcheck.domain.base import Frozen


class Requirement(StrEnum):
    MANDATORY = "MANDATORY"
    DECLARED = "DECLARED"
    ADAPTABLE = "ADAPTABLE"


class Source(StrEnum):
    """How a piece of printed copy was read."""

    TYPED = "typed"
    LIVE_TEXT = "live text"
    OCR = "OCR"


class Box(NamedTuple):
    """A place on the artwork: the page from 1, then fractions of that page from its top left."""

    page: int
    x0: float
    y0: float
    x1: float
    y1: float


class SpecificationLine(Frozen):
    id: str
    panel: str | None
    requirement: Requirement
    element: str
    text: str

    @property
    def row(self) -> str:
        """The line as a specification row, with single spaces."""
        return " ".join(f"{self.id} {self.panel or ''} {self.requirement} {self.element} {self.text}".split())


class Specification(Frozen):
    lines: tuple[SpecificationLine, ...]


class PrintedLine(Frozen):
    text: str
    panel: str | None
    source: Source = Source.TYPED
    box: Box | None = None


class Proof(Frozen):
    lines: tuple[PrintedLine, ...]


class Packet(Frozen):
    id: str
    specification: Specification
    proof: Proof
    header: dict[str, str] = {}  # noqa: RUF012
    notes: tuple[str, ...] = ()
