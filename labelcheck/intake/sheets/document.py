"""The tables of a Word document, with tracked changes taken as accepted."""

import io
from collections.abc import Iterator
from typing import Any

from docx import Document
from docx.oxml.ns import qn
from docx.text.paragraph import Paragraph
from docx.text.run import Run

from labelcheck.intake.files import Upload
from labelcheck.intake.sheets.formatting import as_shown
from labelcheck.intake.sheets.grid import MAX_COLUMNS, MAX_ROWS, Cell, Grid, Row, Stretch, too_large

_REMOVED = (qn("w:del"), qn("w:moveFrom"))
_DEEPEST_STYLE = 12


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
    for number, row in enumerate(_own(table, "w:tr", "w:tbl"), 1):
        cells = [Cell()] * min(row.grid_before, MAX_COLUMNS)
        for cell in _own(row, "w:tc", "w:tr"):
            if number > MAX_ROWS or len(cells) + cell.grid_span > MAX_COLUMNS:
                raise too_large(name)
            cells.append(
                above.cell(len(cells))
                if cell.vMerge == "continue"
                else Cell(tuple(_stretches(cell, document)))
            )
            cells += [Cell(merged_across=True)] * (cell.grid_span - 1)
        yield (above := Row(number, cells, hidden=bool(row.xpath("./w:trPr/w:del"))))


def _own(parent: Any, tag: str, parents_tag: str) -> Iterator[Any]:
    """A table's rows or a row's cells, within whatever content controls, and not those of a table inside it."""
    return (each for each in parent.iter(qn(tag)) if next(each.iterancestors(qn(parents_tag))) is parent)


def _text(run: Run, font: str | None, is_raised: bool) -> str:
    """python-docx leaves out what Insert > Symbol puts in."""
    return "".join(
        as_shown(chr(int(part.get(qn("w:char")), 16)), part.get(qn("w:font")), is_raised)
        if part.tag == qn("w:sym")
        else as_shown(str(part), font, is_raised)
        for part in run.element.xpath("w:br | w:cr | w:noBreakHyphen | w:ptab | w:t | w:tab | w:sym")
    )


def _styled(style: Any) -> Iterator[Any]:
    """The fonts of a style, and of those that it is based on."""
    for _ in range(_DEEPEST_STYLE):
        if style is not None:
            yield style.font
            style = style.base_style


def _stretches(cell: Any, document: Any) -> Iterator[Stretch]:
    for paragraph in cell.iter(qn("w:p")):
        inherited = list(_styled(Paragraph(paragraph, document).style if paragraph.style else None))
        for element in _own(paragraph, "w:r", "w:p"):
            run = Run(element, document)
            fonts = [run.font, *_styled(run.style if element.style else None), *inherited]
            # The nearest that says anything decides.
            bold, name, is_raised = (
                next((value for font in fonts if (value := getattr(font, each)) is not None), None)
                for each in ("bold", "name", "superscript")
            )
            deleted = "".join(text.text or "" for text in element.iter(qn("w:delText")))
            struck = any(font.strike or font.double_strike or font.hidden for font in fonts)
            removed = next(element.iterancestors(*_REMOVED), None) is not None
            yield Stretch(deleted or _text(run, name, bool(is_raised)), bool(bold), struck or removed)
        # The cells of a table within a cell, such as nutrition, make one line a row.
        inner = paragraph.getparent()
        yield Stretch(" " if inner is not cell and inner.getnext() is not None else "\n")
