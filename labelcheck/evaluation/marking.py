"""Mark one packet's result against the answer key."""

from difflib import SequenceMatcher
from enum import StrEnum
from typing import NamedTuple

from labelcheck.domain.packet import Packet
from labelcheck.domain.result import Finding, LineResult, Recommendation, Result
from labelcheck.evaluation.key import LineTruth, Truth
from labelcheck.intake.packet_text import render_packet


class Measure(StrEnum):
    CAUGHT = "Changes caught"
    HARMLESS_HELD = "Harmless rewordings held"
    PROOFS = "Whole proofs right"
    LINES = "Lines right"
    FAULTS_CAUGHT = "Other faults caught"
    FAULTY_HELD = "Faulty proofs held"
    GOOD_HELD = "Good proofs held"
    COUNTERPART = "Counterpart right"
    SUBSTANCE = "Substance right"
    BASIS = "Basis right"
    CITATION = "Citation right"
    RECOMMENDATION = "Recommendation right"
    HELD_LINES = "Held lines right"
    UNAPPROVED = "Unapproved lines right"


HEADLINES = (Measure.CAUGHT, Measure.HARMLESS_HELD, Measure.PROOFS, Measure.LINES)


class Thresholds(NamedTuple):
    """A citation must cover this much of the true line, and be at least this much that line."""

    coverage: float = 0.6
    precision: float = 0.3


DEFAULT_THRESHOLDS = Thresholds()


class LineMark(NamedTuple):
    line: str
    expected: Finding
    given: Finding | None
    rewording: str | None

    @property
    def right(self) -> bool:
        return self.expected is self.given

    @property
    def held(self) -> bool:
        return self.given not in (Finding.CONFORMS, None)


def mark_lines(truth: Truth, result: Result | None) -> tuple[LineMark, ...]:
    """Where there is no result, because the check failed, every line is wrong."""
    given = {line.line: line for line in result.lines} if result else {}
    marks = []
    for line in truth.lines:
        answer = given.get(line.line)
        if line.finding:
            expected, found = line.finding, answer.finding if answer else None
        else:
            expected = _by_meaning(line.substance_carried)
            found = _by_meaning(answer.substance_carried) if answer else None
        marks.append(LineMark(line.line, expected, found, line.rewording))
    return tuple(marks)


def mark_measures(
    truth: Truth,
    result: Result | None,
    packet: Packet | None,
    marks: tuple[LineMark, ...],
    thresholds: Thresholds,
) -> dict[Measure, list[bool]]:
    """For each measure that applies to this packet, the outcome of each of its trials."""
    faulty = [mark for mark in marks if mark.expected is not Finding.CONFORMS]
    outcomes = {
        Measure.LINES: [mark.right for mark in marks],
        Measure.CAUGHT: [mark.held for mark in faulty if mark.rewording],
        Measure.FAULTS_CAUGHT: [mark.held for mark in faulty if not mark.rewording],
        Measure.HARMLESS_HELD: [not x.right for x in marks if x.rewording and x.expected is Finding.CONFORMS],
    }
    if truth.recommendation is None:
        return outcomes
    given = {line.line: line for line in result.lines} if result else {}
    pairs = [(line, given.get(line.line)) for line in truth.lines]
    whole = {
        Measure.RECOMMENDATION: bool(result and result.recommendation is truth.recommendation),
        Measure.HELD_LINES: bool(result and result.hold_lines == truth.hold_lines),
        Measure.UNAPPROVED: bool(result and _each(result.unapproved_lines) == _each(truth.unapproved_lines)),
    }
    held = result is None or result.recommendation is Recommendation.HOLD
    return outcomes | {
        Measure.PROOFS: [all(whole.values()) and all(outcomes[Measure.LINES])],
        Measure.FAULTY_HELD if truth.recommendation is Recommendation.HOLD else Measure.GOOD_HELD: [held],
        Measure.COUNTERPART: [
            bool(g and _spaced(g.printed_line) == _spaced(t.printed_line)) for t, g in pairs
        ],
        Measure.SUBSTANCE: [bool(g and g.substance_carried is t.substance_carried) for t, g in pairs],
        Measure.BASIS: [bool(g and g.basis == t.basis) for t, g in pairs],
        Measure.CITATION: [bool(g and packet and _cites(t, g, packet, thresholds)) for t, g in pairs],
        **{measure: [right] for measure, right in whole.items()},
    }


def _cites(truth: LineTruth, given: LineResult, packet: Packet, thresholds: Thresholds) -> bool:
    true, quoted = _spaced(truth.citation), _spaced(given.citation)
    if true == quoted or not (true and quoted):
        return true == quoted
    shared = SequenceMatcher(None, true, quoted, autojunk=False).find_longest_match().size
    return (
        quoted in _spaced(render_packet(packet))
        and shared >= thresholds.coverage * len(true)
        and shared >= thresholds.precision * len(quoted)
    )


def _by_meaning(carried: bool | None) -> Finding:
    return Finding.CONFORMS if carried else Finding.SUBSTANCE_CHANGED


def _spaced(text: str | None) -> str:
    return " ".join((text or "").split())


def _each(texts: tuple[str, ...]) -> list[str]:
    return [_spaced(text) for text in texts]
