"""Tables as CSV or XLSX in which every cell stays what it was."""

import csv
import io
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from labelcheck.errors import LabelcheckError
from labelcheck.report.terminal import printable
from labelcheck.resources import write_file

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
    write_file(path, as_xlsx(rows) if path.suffix.lower() == ".xlsx" else as_csv(rows))


def _inert(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(_FORMULA_MARKS) else cell
