"""What a reader says of a packet, and what the rules make of that."""

from enum import StrEnum

from labelcheck.domain.base import Frozen


class Finding(StrEnum):
    """Every finding that the engine can derive. A rulebook chooses which apply, and in what order."""

    CONFORMS = "CONFORMS"
    COPY_MISSING = "COPY-MISSING"
    WRONG_PANEL = "WRONG-PANEL"
    DECLARED_VALUE_CHANGED = "DECLARED-VALUE-CHANGED"
    MANDATORY_TEXT_CHANGED = "MANDATORY-TEXT-CHANGED"
    SUBSTANCE_CHANGED = "SUBSTANCE-CHANGED"
    OUT_OF_ORDER = "OUT-OF-ORDER"


class Recommendation(StrEnum):
    CONSISTENT = "CONSISTENT"
    HOLD = "HOLD"


class Reading(Frozen):
    """A reader's word on one specification line. `counterpart` is a position in the proof's lines."""

    line: str
    counterpart: int | None = None
    substance_carried: bool | None = None
    reason: str | None = None


class LineResult(Frozen):
    line: str
    element: str
    approved: str
    printed_line: str | None
    substance_carried: bool | None
    finding: Finding
    basis: str
    rule: str
    citation: str | None
    other_faults: tuple[Finding, ...] = ()
    changes: tuple[str, ...] = ()

    @property
    def held(self) -> bool:
        return self.finding is not Finding.CONFORMS


class Result(Frozen):
    packet: str
    reader: str
    rulebook: str
    recommendation: Recommendation
    hold_lines: tuple[str, ...]
    unapproved_lines: tuple[str, ...]
    lines: tuple[LineResult, ...]


class Answer(Frozen):
    """All that one reader produced for one packet."""

    readings: tuple[Reading, ...]
    result: Result
