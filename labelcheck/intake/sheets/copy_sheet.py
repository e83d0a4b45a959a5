"""Read a copy sheet into a specification, saying how it was understood and what was left out."""

import textwrap
from pathlib import Path
from typing import NamedTuple

from labelcheck.domain.packet import Requirement, Specification
from labelcheck.errors import LabelcheckError
from labelcheck.intake.files import Upload
from labelcheck.intake.sheets.grid import Grid
from labelcheck.intake.sheets.header import (
    AmbiguousSheet,
    Header,
    Role,
    find_header,
    plain,
    role_of,
)
from labelcheck.intake.sheets.opening import read_grids
from labelcheck.intake.sheets.rows import SheetReading, is_nutrition_table
from labelcheck.wording.elements import element_named


class Corrections(NamedTuple):
    """The user's word on what the sheet means. Pairs are (role, heading) and (line id or element, requirement)."""

    sheet: str | None = None
    columns: tuple[tuple[Role, str], ...] = ()
    requirements: tuple[tuple[str, Requirement], ...] = ()


NO_CORRECTIONS = Corrections()


def read_specification(
    source: str | Path | Upload, corrections: Corrections = NO_CORRECTIONS
) -> Specification:
    name = source.name if isinstance(source, Upload) else str(source)
    chosen = {plain(heading) for _, heading in corrections.columns}
    grids = read_grids(source, lambda text: bool(role_of(text)) or plain(text) in chosen)
    reading = SheetReading(name)
    tables = [
        (grid, find_header(grid, dict(corrections.columns), name))
        for grid in _chosen(grids, corrections, name)
    ]
    if not any(header for _, header in tables):
        raise LabelcheckError(
            f"{name} has no copy column. Head the column “Approved copy”, or name it with --copy-column."
        )
    used, last = set(), None
    for grid, header in tables:
        if header:
            reading.notes.append(f"{grid.name}: {header.describe()}" if grid.name else header.describe())
            reading.read_rows([row for row in grid.rows if row.number > header.row.number], last := header)
        elif last and name.lower().endswith(".docx") and _continues(grid, last):
            reading.notes.append(f"{grid.name} is read as going on from the table before it.")
            reading.read_rows(grid.rows, last)
        elif is_nutrition_table(grid):
            reading.read_nutrition(grid)
        else:
            continue
        used.add(grid.name)
        reading.notes += grid.notes
    reading.notes += [
        f"Left out: {grid.name}, “{_opening(grid)}”." for grid in grids if grid.rows and grid.name not in used
    ]
    return reading.finish(dict(corrections.requirements))


def _chosen(grids: list[Grid], corrections: Corrections, name: str) -> list[Grid]:
    """A document's tables are read one after another. A workbook's tabs may be versions, so just one is."""
    if corrections.sheet:
        if found := [grid for grid in grids if plain(grid.name) == plain(corrections.sheet)]:
            return found
        raise LabelcheckError(
            f"{name} has no tab called {corrections.sheet}. It has: {', '.join(g.name for g in grids)}."
        )
    shown = [grid for grid in grids if not grid.hidden]
    with_copy = [grid.name for grid in shown if _has_header(grid, corrections)]
    if len(with_copy) > 1 and not name.lower().endswith(".docx"):
        message = f"{name} has copy on several tabs: {', '.join(with_copy)}. Choose one with --sheet."
        raise AmbiguousSheet(message, "sheet", with_copy)
    return shown


def _has_header(grid: Grid, corrections: Corrections) -> bool:
    try:
        return find_header(grid, dict(corrections.columns), "") is not None
    except AmbiguousSheet:
        return True


def _continues(grid: Grid, header: Header) -> bool:
    elements = (element_named(row.cell(header.columns.get(Role.ELEMENT)).text) for row in grid.rows)
    return all(len(row.cells) == len(header.row.cells) for row in grid.rows) and bool(
        set(elements) - {None, "identity", "date-code"}
    )


def _opening(grid: Grid) -> str:
    return textwrap.shorten(
        " / ".join(cell.text for row in grid.rows[:20] for cell in row.cells if cell.text), 300
    )
