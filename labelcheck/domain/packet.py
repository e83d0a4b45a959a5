"""What is checked: approved copy beside printed copy."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import Any, NamedTuple, Self

from pydantic import Field

from labelcheck.domain.base import Frozen
from labelcheck.errors import LabelcheckError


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
    angle: int = 0
    """The direction in which the copy reads, in degrees clockwise."""


class SpecificationLine(Frozen):
    id: str
    panel: str | None
    requirement: Requirement
    element: str
    text: str
    emphasised: tuple[str, ...] = ()
    """The allergens that the sheet sets in bold or capitals, once for each time."""

    @property
    def row(self) -> str:
        """The line as a specification row, with single spaces."""
        return " ".join(f"{self.id} {self.panel or ''} {self.requirement} {self.element} {self.text}".split())


class Specification(Frozen):
    lines: tuple[SpecificationLine, ...]
    notes: tuple[str, ...] = ()
    """How a copy sheet was understood, and what was left out of it."""
    unfinished: tuple[str, ...] = ()

    def corrected(self, rows: Sequence[Mapping[Any, Any]]) -> Self:
        """Apply a person's corrections: for each line its `panel`, `element`, `requirement` and `checked`."""
        lines, notes = [], list(self.notes)
        for line, row in zip(self.lines, rows, strict=True):
            changes = {
                "panel": row["panel"] or None,
                "element": row["element"] or line.element,
                "requirement": Requirement(row["requirement"]),
            }
            if not row["checked"]:
                notes.append(f"Left out by hand: {line.id} ({line.element}).")
                continue
            lines.append(line.model_copy(update=changes))
            if lines[-1] != line:
                notes.append(f"Corrected by hand: {lines[-1].row}")
        if not lines:
            raise LabelcheckError("Every line is left out, so there is nothing to check.")
        return self.model_copy(update={"lines": tuple(lines), "notes": tuple(notes)})


class Word(Frozen):
    text: str
    box: Box
    source: Source
    bold: bool | None = False
    """None where OCR could not tell."""
    doubtful: bool = False


class PrintedLine(Frozen):
    text: str
    panel: str | None
    source: Source = Source.TYPED
    box: Box | None = None
    words: tuple[Word, ...] = ()


class Proof(Frozen):
    lines: tuple[PrintedLine, ...]
    pages: int = 0
    """How many pages of artwork were read. A typed packet has none."""
    mapped_panels: tuple[str, ...] = ()
    ignored: tuple[str, ...] = ()


class Packet(Frozen):
    id: str
    specification: Specification
    proof: Proof
    header: dict[str, str] = Field(default_factory=dict)
    files: dict[str, str] = Field(default_factory=dict)
    """The SHA-256 of the sheet and of each artwork file."""
    notes: tuple[str, ...] = ()
