"""CSV and TSV."""

import csv
import io
from collections.abc import Callable
from itertools import islice

from labelcheck.errors import LabelcheckError
from labelcheck.intake.files import Upload, decode
from labelcheck.intake.sheets.grid import (
    MAX_COLUMNS,
    MAX_ROWS,
    ROWS_ABOVE_HEADER,
    Cell,
    Grid,
    Row,
    Stretch,
    too_large,
)

_SEPARATORS = ",;\t|"


def read_delimited(file: Upload, is_heading: Callable[[str], bool]) -> Grid:
    text = decode(file)

    def headings(separator: str) -> int:
        rows = (
            next(csv.reader([line[:5000]], delimiter=separator))
            for line in text.splitlines()[:ROWS_ABOVE_HEADER]
        )
        return max((len(row) for row in rows if any(map(is_heading, row))), default=0)

    # Copy is full of commas and semicolons, which mislead csv.Sniffer. The header row is not.
    separator = max(_SEPARATORS, key=headings)
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=separator != "\t"
    )
    rows = []
    try:
        for number, cells in enumerate(islice(reader, MAX_ROWS + 1), 1):
            if number > MAX_ROWS or any(cells[MAX_COLUMNS:]):
                raise too_large(file.name)
            rows.append(Row(number, [Cell((Stretch(cell),)) for cell in cells[:MAX_COLUMNS]]))
    except csv.Error as error:
        raise LabelcheckError(
            f"{file.name}, line {reader.line_num}: check its quotation marks ({error})."
        ) from None
    return Grid("", rows)
