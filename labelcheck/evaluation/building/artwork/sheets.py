"""Write a copy sheet as CSV or XLSX. The same rows give the same bytes."""

import csv
from collections.abc import Sequence
from datetime import datetime
from io import BytesIO, StringIO
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from openpyxl import Workbook
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.writer.excel import ExcelWriter

from labelcheck.evaluation.building.artwork.emphasis import runs

HEADER = ("Panel", "Element", "Approved copy")
WRITTEN = datetime(2026, 1, 1)


class SheetRow(NamedTuple):
    panel: str
    element: str
    copy: str
    bold: frozenset[str] = frozenset()
    requirement: str | None = None

    @property
    def cells(self) -> tuple[str, ...]:
        return (self.panel, self.element, self.copy, *filter(None, [self.requirement]))


def as_csv(rows: Sequence[SheetRow], header: Sequence[str] = HEADER) -> bytes:
    text = StringIO()
    csv.writer(text, lineterminator="\n").writerows([header, *(row.cells for row in rows)])
    return text.getvalue().encode()


def as_xlsx(rows: Sequence[SheetRow], header: Sequence[str] = HEADER, title: str | None = None) -> bytes:
    book = Workbook()
    book.properties.created = book.properties.modified = WRITTEN
    sheet = book.worksheets[0]
    sheet.title = "Copy"
    if title:
        sheet.cell(1, 1, title).font = Font(bold=True, size=14)
    top = 3 if title else 1
    for column, (name, width) in enumerate(zip(header, (14, 26, 90, 16), strict=False), 1):
        cell = sheet.cell(top, column, name)
        cell.font, cell.fill = Font(bold=True), PatternFill("solid", fgColor="E7E6E6")
        sheet.column_dimensions["ABCD"[column - 1]].width = width
    for number, row in enumerate(rows, top + 1):
        panel, element, copy, *rest = row.cells
        for column, value in enumerate((panel, element, _rich(row) if row.bold else copy, *rest), 1):
            sheet.cell(number, column, value).alignment = Alignment(wrap_text=True, vertical="top")
    file = BytesIO()
    # Workbook.save would stamp the file with the time.
    ExcelWriter(book, ZipFile(file, "w")).save()
    return undated(file)


def undated(archive: BytesIO) -> bytes:
    """An Office file without the times at which its parts were zipped."""
    file = BytesIO()
    with ZipFile(archive) as source, ZipFile(file, "w") as target:
        for name in source.namelist():
            target.writestr(ZipInfo(name), source.read(name), ZIP_DEFLATED)
    return file.getvalue()


def _rich(row: SheetRow) -> CellRichText:
    parts: list[tuple[str, bool]] = []
    for run, bold in runs(row.copy, row.bold):
        # openpyxl does not mark a run of spaces alone as significant, and Excel refuses the file.
        if parts and (run.isspace() or parts[-1][1] == bold):
            parts[-1] = (parts[-1][0] + run, parts[-1][1])
        else:
            parts.append((run, bold))
    return CellRichText([TextBlock(InlineFont(b=True), run) if bold else run for run, bold in parts])
