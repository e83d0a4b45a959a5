"""Excel workbooks."""

import io
import re
import warnings
from datetime import date, time, timedelta
from typing import Any
from zipfile import ZipFile

from openpyxl import load_workbook
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.utils.cell import get_column_letter, range_boundaries
from openpyxl.utils.escape import unescape

from labelcheck.errors import LabelcheckError
from labelcheck.intake.files import Upload
from labelcheck.intake.sheets.display import displayed
from labelcheck.intake.sheets.formatting import as_shown
from labelcheck.intake.sheets.grid import MAX_COLUMNS, MAX_ROWS, Cell, Grid, Row, Stretch, too_large

_RANGE = re.compile(rb"""<(?:\w+:)?(?:mergeCell|hyperlink)\s[^>]*?\bref\s*=\s*["']([^"']+)""")
_MOST_SPANNED = 100_000


def read_workbook(file: Upload) -> list[Grid]:
    _check_ranges(file)
    with warnings.catch_warnings(action="ignore"):  # About drawings and extensions, which hold no cells.
        values = load_workbook(io.BytesIO(file.data), data_only=True, rich_text=True, keep_links=False)
        formulas = load_workbook(io.BytesIO(file.data), keep_links=False)
    return [_grid(sheet, formulas[sheet.title], file.name) for sheet in values.worksheets]


def _check_ranges(file: Upload) -> None:
    """openpyxl makes every cell of a merged or linked range, however large."""
    with ZipFile(io.BytesIO(file.data)) as package:
        parts = (package.read(name) for name in package.namelist() if name.endswith(".xml"))
        ranges = [range_boundaries(found.decode()) for part in parts for found in _RANGE.findall(part)]
    spanned = sum(
        ((right or _MOST_SPANNED) - (left or 0) + 1) * ((last or _MOST_SPANNED) - (first or 0) + 1)
        for left, first, right, last in ranges
    )
    if spanned > _MOST_SPANNED:
        raise LabelcheckError(
            f"{file.name} merges or links more than the limit of {_MOST_SPANNED:,} cells. Unmerge whole rows and columns."
        )


def _grid(sheet: Any, formulas: Any, name: str) -> Grid:
    # Walking rows would make every empty cell up to the last one that was ever formatted.
    cells = {place: _cell(cell) for place, cell in sheet._cells.items() if cell.value is not None}
    for place, cell in formulas._cells.items():
        if cell.data_type == "f" and place not in cells and sheet._cells[place].data_type != "str":
            cells[place] = Cell((Stretch(str(cell.value)),), unknown=True)
    height, width = (max((place[axis] for place in cells), default=0) for axis in (0, 1))
    if height > MAX_ROWS or width > MAX_COLUMNS:
        raise too_large(name)
    for merged in sheet.merged_cells.ranges:
        for row in range(merged.min_row, min(merged.max_row, height) + 1):
            cells[row, merged.min_col] = cells.get((merged.min_row, merged.min_col), Cell())
            for column in range(merged.min_col + 1, min(merged.max_col, width) + 1):
                cells[row, column] = Cell(merged_across=True)
    hidden = {
        column
        for group in sheet.column_dimensions.values()
        if group.hidden
        for column in range(group.min, min(group.max, width) + 1)
    }
    unseen = sorted({column for (_, column), cell in cells.items() if column in hidden and cell.text})
    cells = {place: cell for place, cell in cells.items() if place[1] not in hidden or cell.merged_across}
    rows = [
        Row(
            row,
            [cells.get((row, column), Cell()) for column in range(1, width + 1)],
            sheet.row_dimensions[row].hidden,
        )
        for row in sorted({row for row, _ in cells})
    ]
    notes = (
        f"Left out: column {get_column_letter(column)} of {sheet.title}, which is hidden."
        for column in unseen
    )
    return Grid(sheet.title, rows, sheet.sheet_state != "visible", tuple(notes))


def _cell(cell: Any) -> Cell:
    parts: list[Any] = cell.value if isinstance(cell.value, CellRichText) else [cell.value]
    stretches = []
    for part in parts:
        font = part.font if isinstance(part, TextBlock) else cell.font
        if isinstance(part, int | float | date | time | timedelta):
            text = displayed(part, cell.number_format)
        else:
            text = unescape(str(part))
        name = font.rFont if isinstance(part, TextBlock) else font.name
        text = as_shown(text, name, font.vertAlign == "superscript")
        stretches.append(Stretch(text, bool(font.b), bool(font.strike)))
    return Cell(tuple(stretches), unknown=cell.data_type == "e")
