"""A proof in the making. It records each fault as it is planted, and the answer key is that record."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from random import Random

from labelcheck.domain.packet import Packet, PrintedLine, Proof, Requirement, Specification, SpecificationLine
from labelcheck.domain.result import Finding, Recommendation
from labelcheck.domain.rulebook import Rulebook
from labelcheck.evaluation.building.catalogue import Entry, Variant
from labelcheck.evaluation.key import LineTruth, Truth
from labelcheck.wording.elements import element_named

_CHANGED = {
    Requirement.MANDATORY: Finding.MANDATORY_TEXT_CHANGED,
    Requirement.DECLARED: Finding.DECLARED_VALUE_CHANGED,
    Requirement.ADAPTABLE: Finding.SUBSTANCE_CHANGED,
}
_NOISE: tuple[Callable[[str], str], ...] = (
    lambda text: text.upper() if text.upper().lower() == text.lower() else text,
    lambda text: text.replace(" ", "  ", 1),
    lambda text: text.replace("'", "’"),
    lambda text: re.sub(r"(?<=\w)\.$", "", text),
    lambda text: re.sub(r"(?<=\d) (?=g\b|oz\b|ml\b|mL\b|°)", "", text),
)


@dataclass(eq=False)
class Piece:
    """One line as it will be printed. Unapproved copy has no entry."""

    text: str
    panel: str
    entry: Entry | None = None
    finding: Finding = Finding.CONFORMS
    rewording: str | None = None

    @property
    def untouched(self) -> bool:
        return self.entry is not None and self.finding is Finding.CONFORMS and not self.rewording

    @property
    def adaptable(self) -> bool:
        return self.entry is not None and self.entry.requirement is Requirement.ADAPTABLE

    @property
    def element(self) -> str | None:
        return element_named(self.entry.element) if self.entry else None


class Draft:
    def __init__(self, entries: Sequence[Entry], random: Random) -> None:
        self.random = random
        self.specified = [Piece(entry.text, entry.panel, entry) for entry in entries]
        self.printed = list(self.specified)
        self.panels = list(dict.fromkeys(entry.panel for entry in entries))
        self.notes: list[str] = []
        self._entries = tuple(entries)

    def untouched(self) -> list[Piece]:
        return [piece for piece in self.specified if piece.untouched]

    def change(self, piece: Piece, variant: Variant | None = None) -> None:
        assert piece.entry
        variant = variant or self.random.choice(piece.entry.changed)
        piece.text, piece.finding = variant.text, _CHANGED[piece.entry.requirement]
        piece.rewording = variant.kind if piece.adaptable else None

    def reword(self, piece: Piece, variant: Variant | None = None) -> None:
        assert piece.entry
        variant = variant or self.random.choice(piece.entry.harmless)
        piece.text, piece.rewording = variant.text, variant.kind

    def drop(self, piece: Piece) -> None:
        piece.finding = Finding.COPY_MISSING
        self.printed.remove(piece)

    def move(self, piece: Piece) -> None:
        piece.finding = Finding.WRONG_PANEL
        piece.panel = self.random.choice([panel for panel in self.panels if panel != piece.panel])
        self.printed.remove(piece)
        self._insert(piece)

    def neighbours(self) -> list[tuple[Piece, Piece]]:
        """The pairs that can be swapped."""
        return [
            (a, b) for a, b in pairwise(self.specified) if a.untouched and b.untouched and a.panel == b.panel
        ]

    def swap(self, first: Piece, second: Piece) -> None:
        a, b = self.printed.index(first), self.printed.index(second)
        self.printed[a], self.printed[b] = second, first
        first.finding = second.finding = Finding.OUT_OF_ORDER

    def add(self, text: str) -> None:
        self._insert(Piece(text, self.random.choice(self.panels)))

    def add_noise(self, share: float) -> None:
        """Vary the typesetting in the ways that L-5 overlooks."""
        for piece in self.printed:
            if self.random.random() < share:
                piece.text = self.random.choice(_NOISE)(piece.text)

    def packet(self, name: str, header: dict[str, str]) -> Packet:
        printed = tuple(PrintedLine(text=piece.text, panel=piece.panel) for piece in self.in_print_order())
        return Packet(
            id=name,
            header={"Packet": name} | header,
            specification=Specification(lines=self._lines()),
            proof=Proof(lines=printed),
            notes=tuple(self.notes),
        )

    def truth(self, family: str, rulebook: Rulebook) -> Truth:
        lines = []
        for line, piece in zip(self._lines(), self.specified, strict=True):
            printed = None if piece.finding is Finding.COPY_MISSING else piece.text
            carried = piece.finding is not Finding.SUBSTANCE_CHANGED
            lines.append(
                LineTruth(
                    line=line.id,
                    printed_line=printed,
                    substance_carried=carried if printed and piece.adaptable else None,
                    finding=piece.finding,
                    basis=rulebook.rule_for[piece.finding].basis,
                    citation=None if piece.finding is Finding.CONFORMS else printed or line.row,
                    rewording=piece.rewording,
                )
            )
        held = tuple(line.line for line in lines if line.finding is not Finding.CONFORMS)
        unapproved = tuple(piece.text for piece in self.in_print_order() if piece.entry is None)
        return Truth(
            family=family,
            lines=tuple(lines),
            recommendation=Recommendation.HOLD if held or unapproved else Recommendation.CONSISTENT,
            hold_lines=held,
            unapproved_lines=unapproved,
        )

    def in_print_order(self) -> list[Piece]:
        return sorted(self.printed, key=lambda piece: self.panels.index(piece.panel))

    def _insert(self, piece: Piece) -> None:
        places = [at + 1 for at, other in enumerate(self.printed) if other.panel == piece.panel]
        self.printed.insert(self.random.choice(places or [0]), piece)

    def _lines(self) -> tuple[SpecificationLine, ...]:
        return tuple(
            SpecificationLine(
                id=f"S-{number:02}", panel=e.panel, requirement=e.requirement, element=e.element, text=e.text
            )
            for number, e in enumerate(self._entries, 1)
        )
