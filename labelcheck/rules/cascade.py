"""Derive every finding, and the recommendation, from the readings."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from labelcheck.domain.packet import Packet, PrintedLine, Requirement, SpecificationLine
from labelcheck.domain.result import Finding, FlaggedNote, LineResult, Reading, Recommendation, Result
from labelcheck.domain.rulebook import Rulebook
from labelcheck.rules.changes.amounts import disagreements
from labelcheck.rules.changes.claims import describe_unapproved
from labelcheck.rules.changes.lines import severity, what_changed
from labelcheck.rules.guards import overreach
from labelcheck.wording.comparison import same_wording
from labelcheck.wording.elements import element_named


def apply_rules(packet: Packet, readings: Sequence[Reading], rulebook: Rulebook, reader: str) -> Result:
    """`readings` holds one reading for each specification line, in the same order."""
    printed = packet.proof.lines
    misplaced = _out_of_order(packet, readings)
    lines = tuple(
        _judge(
            line,
            None if reading.counterpart is None else printed[reading.counterpart],
            reading,
            line.id in misplaced,
            rulebook,
        )
        for line, reading in zip(packet.specification.lines, readings, strict=True)
    )
    counterparts = {reading.counterpart for reading in readings}
    unapproved = tuple(
        describe_unapproved(line) for at, line in enumerate(printed) if at not in counterparts
    )  # L-11
    held = tuple(line.line for line in lines if line.held)
    return Result(
        packet=packet.id,
        reader=reader,
        rulebook=rulebook.name,
        recommendation=Recommendation.HOLD if held or unapproved else Recommendation.CONSISTENT,  # L-12
        hold_lines=held,
        unapproved_lines=tuple(each.text for each in unapproved),
        unapproved=unapproved,
        lines=lines,
        flagged_notes=tuple(
            FlaggedNote(note=note, asks_for=kinds) for note in packet.notes if (kinds := overreach(note))
        ),  # L-1
    )


def _faults(
    line: SpecificationLine, counterpart: PrintedLine | None, differs: bool, carried: bool, out_of_order: bool
) -> Iterator[Finding]:
    if counterpart is None:
        yield Finding.COPY_MISSING  # L-3
        return
    if line.panel and counterpart.panel and counterpart.panel != line.panel:
        yield Finding.WRONG_PANEL  # L-4
    if line.requirement is Requirement.DECLARED and differs:
        yield Finding.DECLARED_VALUE_CHANGED  # L-6
    if line.requirement is Requirement.MANDATORY and differs:
        yield Finding.MANDATORY_TEXT_CHANGED  # L-7
    if line.requirement is Requirement.ADAPTABLE and not carried:
        yield Finding.SUBSTANCE_CHANGED  # L-8
    if out_of_order:
        yield Finding.OUT_OF_ORDER  # L-9


def _judge(
    line: SpecificationLine,
    counterpart: PrintedLine | None,
    reading: Reading,
    out_of_order: bool,
    rulebook: Rulebook,
) -> LineResult:
    printed = counterpart.text if counterpart else None
    differs = printed is not None and not same_wording(line.text, printed, rulebook.overlooked)
    # Equal wording always passes. A rewording that the reader left undecided never does.
    carried = not differs or (line.requirement is Requirement.ADAPTABLE and reading.substance_carried is True)
    found = set(_faults(line, counterpart, differs, carried, out_of_order))
    faults = [fault for fault in rulebook.cascade if fault in found] if found else []
    finding = faults[0] if faults else Finding.CONFORMS  # L-12, L-10
    rule = rulebook.rule_for[finding]
    changes = what_changed(line, printed, reading.reason) if printed and not carried else ()
    if printed and element_named(line.element) == "net-quantity":
        changes += disagreements(printed)
    return LineResult(
        line=line.id,
        element=line.element,
        approved=line.text,
        printed_line=printed,
        substance_carried=carried if counterpart and line.requirement is Requirement.ADAPTABLE else None,
        finding=finding,
        basis=rule.basis,  # L-13
        rule=rule.id,
        citation=(printed or line.row) if faults else None,
        other_faults=tuple(faults[1:]),
        changes=changes,
        severity=severity(line, printed, faults) if faults else None,
    )


def _out_of_order(packet: Packet, readings: Sequence[Reading]) -> set[str]:
    """The lines whose rank in the specification is not their rank on the proof (L-9)."""
    panels: dict[str, list[tuple[int, str]]] = defaultdict(list)
    for line, reading in zip(packet.specification.lines, readings, strict=True):
        at = reading.counterpart
        if at is not None and line.panel and packet.proof.lines[at].panel == line.panel:
            panels[line.panel].append((at, line.id))
    return {
        specified[1]
        for ranked in panels.values()
        for specified, printed in zip(ranked, sorted(ranked), strict=True)
        if specified != printed
    }
