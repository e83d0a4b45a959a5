"""List the proofs that a user points at, and load them."""

import os
import re
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from labelcheck.domain.packet import Packet
from labelcheck.errors import LabelcheckError, owning_faults
from labelcheck.intake.artwork.cache import MemoryCache
from labelcheck.intake.kinds import ARTWORK_KINDS, OLD_SHEET_SUFFIXES, SHEET_SUFFIXES
from labelcheck.intake.packet_text import load_packet
from labelcheck.intake.pairs import load_proof
from labelcheck.intake.sheets.copy_sheet import NO_CORRECTIONS, Corrections
from labelcheck.resources import word_list
from labelcheck.wording.phrases import kinds_in

_SHEETS = SHEET_SUFFIXES + OLD_SHEET_SUFFIXES


class Case(NamedTuple):
    """One proof's files: a packet, or a sheet and then its artwork. `problem` says why it cannot be checked."""

    name: str
    files: tuple[str, ...]
    problem: str | None = None
    panels: tuple[str, ...] = ()
    corrections: Corrections = NO_CORRECTIONS
    cached: bool = True
    """Whether pages that were read before may be used again."""

    @property
    def artwork(self) -> tuple[str, ...]:
        return self.files[1:]

    def load(self) -> Packet:
        if self.problem:
            raise LabelcheckError(self.problem)
        if not self.artwork:
            return load_packet(self.files[0])
        cache = None if self.cached else MemoryCache(0)
        return load_proof(
            self.files[0], self.artwork, panels=self.panels, corrections=self.corrections, cache=cache
        )


class Loaded(NamedTuple):
    case: Case
    packet: Packet | None
    error: str | None
    seconds: float


def find_cases(path: Path) -> list[Case]:
    """The file itself, or a folder's packets and its pairs of sheet and artwork, in name order."""
    if not path.is_dir():
        lone = path.suffix.lower() in (*_SHEETS, *ARTWORK_KINDS)
        problem = (
            f"{path} is not a packet. Give a sheet with --spec and its artwork with --proof."
            if lone
            else None
        )
        return [Case(path.stem, (str(path),), problem)]
    try:
        with os.scandir(path) as listing:
            names = sorted(x.name for x in listing if not x.name.startswith((".", "~$")) and not x.is_dir())
    except OSError as error:
        return [Case(path.name, (str(path),), f"{path} cannot be opened: {error.strerror}.")]
    cases = [Case(name[:-4], (str(path / name),)) for name in names if name.lower().endswith(".txt")]
    cases += _pairs(
        [path / name for name in names if name.lower().endswith((*_SHEETS, *ARTWORK_KINDS))], bool(cases)
    )
    empty = Case(
        path.name, (str(path),), f"{path} holds no packets (.txt), and no sheets with their artwork."
    )
    return sorted(cases, key=lambda case: case.files[0]) or [empty]


def cases_to_check(path: Path) -> list[Case]:
    """A folder's cases, and one with a problem for each thing in it that is in none of them."""
    cases = find_cases(path)
    if not path.is_dir() or not os.access(path, os.R_OK):
        return cases
    used = {file for case in cases for file in case.files}
    rest = (each for each in path.iterdir() if str(each) not in used and not _is_beside_the_point(each))
    return sorted(
        [*cases, *(Case(x.stem, (str(x),), _why_unchecked(x)) for x in rest)], key=lambda case: case.files[0]
    )


def _is_beside_the_point(file: Path) -> bool:
    return "no proof" in kinds_in(file.name, "files")


def _why_unchecked(file: Path) -> str:
    if file.is_dir():
        return f"{file} was not checked, since folders within folders are not. Give it as well, or move it."
    if file.suffix.lower() in _SHEETS:
        return f"{file} has no artwork of the same name beside it."
    return f"{file} was not checked: it is not a packet, a copy sheet, or a PDF, PNG, JPEG or TIFF. Export it, or move it."


def _doubt_about_sides(sheet: Path, artwork: list[str]) -> str | None:
    """Versions that were read as sides would make up each other's faults, so each file must name a side of its own."""
    side = re.compile("|".join(word_list("files")["side"]), re.IGNORECASE)
    endings = [re.sub(r"[\W_]+", " ", Path(file).stem[len(sheet.stem) :].lower()) for file in artwork]
    sides = {tuple(found[0].replace(" ", "") for found in side.finditer(each)) for each in endings}
    others = {tuple(side.sub(" ", each).split()) for each in endings}
    if len(artwork) < 2 or (len(sides) == len(artwork) and all(sides) and len(others) == 1):
        return None
    return (
        f"{', '.join(artwork)} all fit {sheet}, and may be versions or other products. If they are sides of one pack, "
        "end their names in -front, -back or -page1, or give them with --spec and --proof."
    )


def _pairs(files: list[Path], among_packets: bool) -> Iterator[Case]:
    """`oat.xlsx` goes with `oat.pdf`, or with sides such as `oat-front.png` and `oat-back.png`."""
    sheets: dict[str, list[Path]] = defaultdict(list)
    sides: dict[str, list[str]] = defaultdict(list)
    for file in files:
        if file.suffix.lower() in _SHEETS:
            sheets[file.stem.lower()].append(file)
    for file in files:
        if file.suffix.lower() in ARTWORK_KINDS:
            stem = file.stem.lower()
            shorter = (stem[:at] for at in range(len(stem), 0, -1) if at == len(stem) or stem[at] in "-_. ")
            if owner := next((name for name in shorter if name in sheets), None):
                sides[owner].append(str(file))
            else:
                yield Case(file.stem, (str(file),), f"{file} has no copy sheet of the same name beside it.")
    for name, (sheet, *others) in sheets.items():
        if sides[name]:
            clash = f"{sheet} and {others[0]} both fit the same artwork. Keep one." if others else None
            yield Case(
                sheet.stem, (str(sheet), *sides[name]), clash or _doubt_about_sides(sheet, sides[name])
            )
        elif not among_packets:  # In a corpus of packets, a lone sheet is more likely their labels.
            yield Case(sheet.stem, (str(sheet),), _why_unchecked(sheet))


def load_cases(cases: Iterable[Case], processes: int = 1) -> Iterator[Loaded]:
    """Load each in order. With several pieces of artwork, that many processes read ahead."""
    cases = list(cases)
    processes = min(processes, sum(bool(case.artwork) for case in cases))
    if processes < 2:
        yield from map(_load, cases)
        return
    from labelcheck.intake.workers import in_order

    yield from in_order(cases, _load, _lost, processes)


def _lost(case: Case) -> Loaded:
    error = (
        f"{case.files[0]} was not checked: the process that was reading it died, perhaps for want of memory."
    )
    return Loaded(case, None, error, 0.0)


def _load(case: Case) -> Loaded:
    started = time.perf_counter()
    try:
        with owning_faults(case.files[0]):
            return Loaded(case, case.load(), None, time.perf_counter() - started)
    except LabelcheckError as error:
        return Loaded(case, None, str(error), time.perf_counter() - started)
