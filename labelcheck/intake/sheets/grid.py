"""What every kind of sheet is read into."""

from typing import NamedTuple

from labelcheck.errors import LabelcheckError

MAX_ROWS = 10_000
MAX_COLUMNS = 200
ROWS_ABOVE_HEADER = 50


class Stretch(NamedTuple):
    """A run of text in one style."""

    text: str
    bold: bool = False
    struck: bool = False


class Cell(NamedTuple):
    stretches: tuple[Stretch, ...] = ()
    merged_across: bool = False
    """The cell only continues the one to its left."""
    unknown: bool = False
    """It holds an error, or a formula with no saved value."""

    @property
    def text(self) -> str:
        return "".join(stretch.text for stretch in self.stretches if not stretch.struck).strip()

    @property
    def struck(self) -> str:
        return " ".join(stretch.text.strip() for stretch in self.stretches if stretch.struck).strip()


class Row(NamedTuple):
    number: int
    cells: list[Cell]
    hidden: bool = False

    def cell(self, column: int | None) -> Cell:
        return self.cells[column] if column is not None and column < len(self.cells) else Cell()


class Grid(NamedTuple):
    """One worksheet, or one table of a document."""

    name: str
    rows: list[Row]
    hidden: bool = False
    notes: tuple[str, ...] = ()
    """What it holds that is in none of its rows."""


def too_large(name: str) -> LabelcheckError:
    return LabelcheckError(f"{name} goes past the limit of {MAX_ROWS:,} rows or {MAX_COLUMNS} columns.")
