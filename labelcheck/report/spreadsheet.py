"""Tables as CSV in which every cell stays what it was."""

import csv
import io
from collections.abc import Iterable, Mapping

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


def _inert(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(_FORMULA_MARKS) else cell
