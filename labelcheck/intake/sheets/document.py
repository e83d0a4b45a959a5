"""The tables of a Word document, with tracked changes taken as accepted."""

import io
from collections.abc import Iterator
from typing import Any

from docx import Document
from docx.oxml.ns import qn
from docx.text.run import Run

from labelcheck.intake.files import Upload
from labelcheck.intake.sheets.grid import MAX_COLUMNS, MAX_ROWS, Cell, Grid, Row, Stretch, too_large

_REMOVED = (qn("w:del"), qn("w:moveFrom"))


def read_document(file: Upload) -> list[Grid]:
    document = Document(io.BytesIO(file.data))
    tables = document.element.body.xpath(".//w:tbl[not(ancestor::w:tbl)]")
    grids = [Grid(f"table {n}", list(_rows(table, document, file.name))) for n, table in enumerate(tables, 1)]
    # Last, and hidden from the search for a header, so that it is only ever listed as left out.
    loose = [
        Row(n, [Cell((Stretch(p.text),))]) for n, p in enumerate(document.paragraphs, 1) if p.text.strip()
    ]
    return [*grids, Grid("the text outside tables", loose, hidden=True)]


def _rows(table: Any, document: Any, name: str) -> Iterator[Row]:
    # python-docx's own cells repeat merged text and leave tracked insertions out, so this walks the XML.
    above = Row(0, [])
    for number, row in enumerate(table.tr_lst, 1):
        cells = [Cell()] * min(row.grid_before, MAX_COLUMNS)
        for cell in row.xpath("./w:tc | ./w:sdt/w:sdtContent/w:tc"):
            if number > MAX_ROWS or len(cells) + cell.grid_span > MAX_COLUMNS:
                raise too_large(name)
            cells.append(
                above.cell(len(cells))
                if cell.vMerge == "continue"
                else Cell(tuple(_stretches(cell, document)))
            )
            cells += [Cell(merged_across=True)] * (cell.grid_span - 1)
        yield (above := Row(number, cells, hidden=bool(row.xpath("./w:trPr/w:del"))))


def _stretches(cell: Any, document: Any) -> Iterator[Stretch]:
    for paragraph in cell.iter(qn("w:p")):
        for element in paragraph.iter(qn("w:r")):
            run = Run(element, document)
            fonts = (run.font, run.style.font) if element.style else (run.font,)
            deleted = "".join(text.text or "" for text in element.iter(qn("w:delText")))
            struck = any(font.strike or font.double_strike or font.hidden for font in fonts)
            removed = next(element.iterancestors(*_REMOVED), None) is not None
            yield Stretch(deleted or run.text, any(font.bold for font in fonts), struck or removed)
        # The cells of a table within a cell, such as nutrition, make one line a row.
        inner = paragraph.getparent()
        yield Stretch(" " if inner is not cell and inner.getnext() is not None else "\n")
