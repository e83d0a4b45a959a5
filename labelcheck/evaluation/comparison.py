"""Compare two runs on the packets that both checked."""

from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from labelcheck.errors import LabelcheckError
from labelcheck.evaluation.records import Run
from labelcheck.evaluation.scoring import Scorecard, rescore
from labelcheck.evaluation.statistics import SIGNIFICANCE, cases_needed, mcnemar


class Paired(NamedTuple):
    """Of `total` cases, how many only the first run got right, and how many only the second."""

    total: int
    only_first: int
    only_second: int

    @property
    def p(self) -> float:
        return mcnemar(self.only_first, self.only_second)

    @property
    def significant(self) -> bool:
        return self.p < SIGNIFICANCE

    @property
    def more_needed(self) -> int | None:
        """How many more cases would tell the two apart, if the gap held. None where there is no gap."""
        needed = self.total if self.significant else cases_needed(*self)
        return None if needed is None else needed - self.total

    def in_words(self, first: str, second: str, cases: str) -> str:
        if not (self.only_first or self.only_second):
            return f"{first} and {second} are right on just the same {cases}, of {self.total:,}."
        counts = (
            f"Of {self.total:,} {cases}, {first} alone is right on {self.only_first:,} "
            f"and {second} alone on {self.only_second:,}."
        )
        p = "p < 0.001" if self.p < 0.001 else f"p = {self.p:.3f}"
        if not self.significant:
            if self.more_needed is None:
                return f"{counts} They are level, so there is no gap for more {cases} to confirm."
            more = f"If it held, about {self.more_needed:,} more {cases} would tell them apart."
            return f"{counts} A gap of this size could be chance ({p}). {more}"
        better = first if self.only_first > self.only_second else second
        return f"{counts} {better} does better, by more than chance would explain ({p})."


class Comparison(NamedTuple):
    first: Scorecard
    second: Scorecard
    proofs: Paired
    lines: Paired
    disagreements: list[str]
    """The packets on which the two gave different findings."""


def _comparable(first: Run, second: Run) -> bool:
    a, b = first.header, second.header
    return (a.corpus.sha256, a.rulebook.sha256) == (b.corpus.sha256, b.rulebook.sha256)


def compare(first: str | Path | Run | Scorecard, second: str | Path | Run | Scorecard) -> Comparison:
    a, b = (run if isinstance(run, Scorecard) else rescore(run) for run in (first, second))
    return _compare(a, b)


@lru_cache(maxsize=64)
def _compare(a: Scorecard, b: Scorecard) -> Comparison:
    if not _comparable(a.run, b.run):
        raise LabelcheckError(
            f"{a.run.name} and {b.run.name} cannot be compared: they differ in corpus, answer key or rulebook."
        )
    shared = {name: (x, b.packets[name]) for name, x in a.packets.items() if name in b.packets and x.lines}
    if not shared:
        raise LabelcheckError(f"{a.run.name} and {b.run.name} have no packet with an answer key in common.")
    proofs = [(bool(x.right), bool(y.right)) for x, y in shared.values()]
    lines = [(m.right, n.right) for x, y in shared.values() for m, n in zip(x.lines, y.lines, strict=True)]
    differing = [name for name, (x, y) in shared.items() if (x.right, x.lines) != (y.right, y.lines)]
    return Comparison(a, b, _paired(proofs), _paired(lines), differing)


def _paired(outcomes: list[tuple[bool, bool]]) -> Paired:
    return Paired(len(outcomes), outcomes.count((True, False)), outcomes.count((False, True)))
