"""Tables as CSV or XLSX in which every cell stays what it was."""

import csv
import io
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from labelcheck.domain.rulebook import ARTWORK_RULEBOOK, load_rulebook
from labelcheck.errors import LabelcheckError
from labelcheck.report.terminal import printable
from labelcheck.resources import data_file, write_file
from labelcheck.wording.elements import element_named

_FORMULA_MARKS = ("=", "+", "-", "@")


def as_csv(rows: Iterable[Mapping[str, object]]) -> bytes:
    """UTF-8 with a mark, which is what Excel needs in order to read it as UTF-8."""
    text = io.StringIO()
    writer = csv.writer(text)
    for number, row in enumerate(rows):
        if number == 0:
            writer.writerow(map(_inert, row))
        writer.writerow(map(_inert, row.values()))
    return text.getvalue().encode("utf-8-sig")


def as_xlsx(rows: Sequence[Mapping[str, str]]) -> bytes:
    from openpyxl import Workbook
    from openpyxl.styles import Alignment, Font

    book = Workbook()
    sheet = book.worksheets[0]
    for number, row in enumerate([list(rows[0]), *(row.values() for row in rows)], 1):
        for column, text in enumerate(row, 1):
            cell = sheet.cell(number, column, printable(text))
            cell.data_type = "s"  # Or copy that starts with = would be saved as a formula.
            cell.font, cell.alignment = Font(bold=number == 1), Alignment(wrap_text=True, vertical="top")
            width = sheet.column_dimensions[cell.column_letter]
            width.width = min(60, max(width.width, len(text) + 2))
    sheet.freeze_panes = "A2"
    book.save(stream := io.BytesIO())
    return stream.getvalue()


def save_sheet(path: Path, rows: Sequence[Mapping[str, str]]) -> None:
    if path.suffix.lower() not in {".xlsx", ".csv"}:
        raise LabelcheckError(f"{path} should end in .xlsx or .csv.")
    if path.exists():
        raise LabelcheckError(f"{path} already exists, and may have been filled in. Name another file.")
    write_file(path, as_xlsx(rows) if path.suffix.lower() == ".xlsx" else as_csv(rows))


def template_rows() -> list[dict[str, str]]:
    """An empty copy sheet. A row that is left as TBD keeps the proof from passing."""
    rulebook = load_rulebook(ARTWORK_RULEBOOK)
    return [
        {
            "Panel": panel,
            "Element": element,
            "Requirement": rulebook.requirement_for[element_named(element) or ""],
            "Approved copy": "TBD",
        }
        for panel, elements in data_file("template").items()
        for element in elements
    ]


def _inert(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(_FORMULA_MARKS) else cell
