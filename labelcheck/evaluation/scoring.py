"""Add a run's marks up into a scorecard."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from labelcheck.domain.result import Finding, Recommendation
from labelcheck.evaluation.marking import LineMark, Measure, Thresholds, mark_lines, mark_measures
from labelcheck.evaluation.records import Entry, Run, open_run
from labelcheck.evaluation.statistics import Rate


class Marked(NamedTuple):
    """What a scorecard keeps of a packet. `position` finds the whole entry in the run."""

    position: int
    product: str
    family: str | None
    recommendation: Recommendation | None
    error: str | None
    seconds: float
    lines: tuple[LineMark, ...]
    rates: dict[Measure, Rate]

    @property
    def right(self) -> bool | None:
        """Whether all that the key knows of this packet was answered rightly."""
        rate = self.rates.get(Measure.PROOFS) or self.rates.get(Measure.LINES)
        return rate.hits == rate.total if rate else None


@dataclass(frozen=True, eq=False)
class Scorecard:
    run: Run
    packets: dict[str, Marked]

    def __getitem__(self, measure: Measure) -> Rate:
        return self.rates.get(measure, Rate())

    @cached_property
    def rates(self) -> dict[Measure, Rate]:
        return total(self.packets.values())

    @cached_property
    def by_family(self) -> dict[str, dict[Measure, Rate]]:
        families = defaultdict(list)
        for marked in self.packets.values():
            if marked.family:
                families[marked.family].append(marked)
        return {family: total(families[family]) for family in sorted(families)}

    @cached_property
    def confusion(self) -> Counter[tuple[Finding, Finding | None]]:
        """Lines by their true finding and the finding given, which is None where the check failed."""
        return Counter(
            (mark.expected, mark.given) for marked in self.packets.values() for mark in marked.lines
        )

    @cached_property
    def recommendations(self) -> Counter[Recommendation | None]:
        return Counter(marked.recommendation for marked in self.packets.values())


def rescore(run: str | Path | Run, thresholds: Thresholds = Thresholds()) -> Scorecard:  # noqa: B008
    """Score a recorded run. No reader is called, and the record is not changed."""
    run = open_run(run)
    return Scorecard(
        run, {entry.name: _mark(at, entry, thresholds) for at, entry in enumerate(run.entries())}
    )


def total(packets: Iterable[Marked]) -> dict[Measure, Rate]:
    hits, trials = Counter[Measure](), Counter[Measure]()
    for marked in packets:
        for measure, rate in marked.rates.items():
            hits[measure] += rate.hits
            trials[measure] += rate.total
    return {measure: Rate(hits[measure], trials[measure]) for measure in Measure if trials[measure]}


def _mark(position: int, entry: Entry, thresholds: Thresholds) -> Marked:
    result = entry.answer.result if entry.answer else None
    lines = mark_lines(entry.truth, result) if entry.truth else ()
    outcomes = mark_measures(entry.truth, result, entry.packet, lines, thresholds) if entry.truth else {}
    return Marked(
        position=position,
        product=entry.packet.header.get("Product", "") if entry.packet else "",
        family=entry.truth.family if entry.truth else None,
        recommendation=result.recommendation if result else None,
        error=entry.error,
        seconds=entry.seconds,
        lines=lines,
        rates={measure: Rate(sum(trials), len(trials)) for measure, trials in outcomes.items() if trials},
    )
