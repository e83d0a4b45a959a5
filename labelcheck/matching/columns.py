"""The right figures, in the right order, may still stand in the wrong columns."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from labelcheck.domain.page import Page, Run, Table, TableRow, apart, around, holds
from labelcheck.domain.tolerances import TOLERANCES as T
from labelcheck.matching.graph import key_of

Span = tuple[float, float]
_AMOUNT = re.compile(r"\d\s?[^\W\d]")
_TWO_AMOUNTS = re.compile(r"\d ?([^\W\d]+) <?[\d.,]+ ?\1$")


def columns_of(table: Table, runs: Sequence[Run]) -> list[Span]:
    """Where each column starts and ends, going by the fullest rows. With fewer than two such rows it is not known."""
    rows = [sorted((runs[at] for at in row.figures), key=lambda run: run.start) for row in table.rows]
    rows = [row for row in rows if all(a.end < b.start for a, b in pairwise(row))]
    widest = max(map(len, rows), default=0)
    fullest = [row for row in rows if len(row) == widest]
    cells = zip(*fullest, strict=True) if len(fullest) > 1 else ()
    return [(min(run.start for run in column), max(run.end for run in column)) for column in cells]


def nearest_column(span: Span, columns: Sequence[Span]) -> int:
    return max(
        range(len(columns)), key=lambda at: min(span[1], columns[at][1]) - max(span[0], columns[at][0])
    )


def misplaced_figures(table: Table, runs: Sequence[Run]) -> Iterator[tuple[int, str]]:
    """Each run of a short row that has slid along it or been crowded into one cell, with the evidence."""
    cells = [at for row in table.rows for at in row.figures if key_of(runs[at].text)]
    widest, columns = max(len(row.figures) for row in table.rows), columns_of(table, runs)
    for row in (row for row in table.rows if len(row.figures) < widest):
        own = [runs[at] for at in (*row.label, *row.figures)]
        empty = {at for at, span in enumerate(columns) if not any(_meets(run, span) for run in own)}
        for at in (at for at in row.figures if at in cells):
            run = runs[at]
            column = [runs[x].text for x in cells if x != at and _meets(runs[x], (run.start, run.end))]
            place = nearest_column((run.start, run.end), columns) if columns else 0
            if len(column) > 1 and "%" not in run.text and all(map(_is_a_percentage, column)):
                yield at, f"“{run.text}” stands in a column of percentages"
            elif place and 0 in empty and _AMOUNT.search(run.text):
                yield at, f"“{run.text}” stands in a later column, and the first is empty"
            elif place + 1 in empty and _TWO_AMOUNTS.search(run.text):
                yield at, f"“{run.text}” stands in one column, and the next is empty"


def rows_with_marks(table: Table, page: Page) -> Iterator[TableRow]:
    """The rows that have unread ink of a figure's size, level with their figures and within the table."""
    area = around([page.runs[at].box for row in table.rows for at in row.figures])
    marks = [mark.box for mark in page.marks if holds(area, mark.box)]
    for row in table.rows if marks else ():
        run = page.runs[row.figures[0]]
        across = int(run.angle % 180 == 0)
        low, high = run.box[across], run.box[across + 2]
        if any(
            low < (box[across] + box[across + 2]) / 2 < high
            and T.shortest_letter < (box[across + 2] - box[across]) / run.size < 1
            and box[3 - across] - box[1 - across] > T.thin * 2 * run.size
            and all(apart(box, page.runs[at].box) > 0 for at in (*row.label, *row.figures))
            for box in marks
        ):
            yield row


def _is_a_percentage(text: str) -> bool:
    return text.endswith("%") and " " not in text[:-2]


def _meets(run: Run, span: Span) -> bool:
    return run.start < span[1] and span[0] < run.end
