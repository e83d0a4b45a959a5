"""Count what goes wrong on real labels. The artwork is other people's, so a record keeps only counts and sources."""

import json
from collections.abc import Iterator
from datetime import date
from pathlib import Path
from typing import Literal

from rapidfuzz import fuzz

from labelcheck.checking import check
from labelcheck.domain.base import Frozen
from labelcheck.domain.result import Finding, LineResult, Recommendation, Result
from labelcheck.errors import LabelcheckError
from labelcheck.evaluation.records import Stage
from labelcheck.intake.artwork.cache import MemoryCache, extractor_version
from labelcheck.intake.pairs import load_proof
from labelcheck.intake.sheets.copy_sheet import read_specification
from labelcheck.resources import bundled

READER = "keyword"


class LabelCounts(Frozen):
    """One correct label, checked against its true sheet and against one with faults planted in it."""

    name: str
    source: dict[str, str | None]
    passed: bool
    lines: int
    accused: int
    unverified: int
    unapproved: int
    unread: int
    """Groups of unread ink, which belong to no line."""
    faults: int
    faults_named: int
    """Called changed, on a line that conforms under the true sheet."""
    faults_passed: int


class RealLabels(Frozen):
    format: Literal["labelcheck-real-labels"]
    version: Literal[1]
    name: str
    stage: Stage
    measured: date
    extractor_sha256: str
    labels: tuple[LabelCounts, ...]

    def total(self, count: str) -> int:
        return sum(getattr(label, count) for label in self.labels)

    @property
    def false_findings(self) -> int:
        return self.total("accused") + self.total("unverified") + self.total("unapproved")


def measure(folder: Path, name: str, stage: Stage) -> RealLabels:
    """Each subfolder has `artwork.*`, `sheet.csv` and `faulty.csv`, and `index.json` lists their sources."""
    try:
        sources = {entry.pop("name"): entry for entry in json.loads((folder / "index.json").read_bytes())}
    except (OSError, ValueError) as error:
        raise LabelcheckError(f"{folder} needs an index.json that lists its labels.") from error
    return RealLabels(
        format="labelcheck-real-labels",
        version=1,
        name=name,
        stage=stage,
        measured=date.today(),
        extractor_sha256=extractor_version(),
        labels=tuple(_count(folder / label, source) for label, source in sorted(sources.items())),
    )


def recorded() -> list[RealLabels]:
    """The shipped records. The blind ones come first, and the latest of those leads."""
    found = (
        RealLabels.model_validate_json(path.read_bytes())
        for path in bundled("data", "real-labels").glob("*.json")
    )
    by_name = sorted(found, key=lambda each: each.name)
    blind = [each for each in by_name if each.stage is Stage.BLIND]
    return blind[::-1] + [each for each in by_name if each.stage is not Stage.BLIND]


def _count(folder: Path, source: dict[str, str | None]) -> LabelCounts:
    artwork, pages = next(folder.glob("artwork.*")), MemoryCache()
    true, faulty = (
        check(load_proof(folder / sheet, artwork, cache=pages), READER)
        for sheet in ("sheet.csv", "faulty.csv")
    )
    findings = [line.finding for line in true.lines if line.held]
    planted = list(_planted(folder, true, faulty))
    return LabelCounts(
        name=folder.name,
        source=source,
        passed=true.recommendation is Recommendation.CONSISTENT,
        lines=len(true.lines),
        accused=len(findings) - findings.count(Finding.UNVERIFIED),
        unverified=findings.count(Finding.UNVERIFIED),
        unapproved=len(true.unapproved_lines),
        unread=len(true.unread),
        faults=len(planted),
        faults_named=sum(now.finding.endswith("CHANGED") and not was.held for was, now in planted),
        faults_passed=sum(not now.held for _, now in planted),
    )


def _planted(folder: Path, true: Result, faulty: Result) -> Iterator[tuple[LineResult, LineResult]]:
    """Each line that only the faulty sheet has, with the true line that it was made from."""
    old, new = (
        {
            f"{line.element} {line.text}": found
            for line, found in zip(read_specification(folder / name).lines, result.lines, strict=True)
        }
        for name, result in (("sheet.csv", true), ("faulty.csv", faulty))
    )
    for text in sorted(new.keys() - old.keys()):
        yield (
            old[max(sorted(old.keys() - new.keys() or old), key=lambda each: fuzz.ratio(each, text))],
            new[text],
        )
