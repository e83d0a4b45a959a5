"""Turn a copy sheet's rows into specification lines."""

import re

from labelcheck.domain.packet import Requirement, Specification, SpecificationLine
from labelcheck.domain.rulebook import ARTWORK_RULEBOOK, load_rulebook
from labelcheck.errors import LabelcheckError
from labelcheck.intake.sheets.emphasis import emphasised
from labelcheck.intake.sheets.formatting import UNKNOWN
from labelcheck.intake.sheets.grid import Cell, Grid, Row, Stretch
from labelcheck.intake.sheets.header import (
    Header,
    Role,
    plain,
    requirement_named,
    role_of,
)
from labelcheck.wording.elements import element_named
from labelcheck.wording.phrases import kinds_in

MAX_LINES = 1_000
MAX_LINE_LENGTH = 10_000
_FIGURE = re.compile(r"[<>~]?\s?\d|trace$|nil$", re.IGNORECASE)


def is_nutrition_table(grid: Grid) -> bool:
    return (
        sum(_is_nutrient(row.cell(0).text) and bool(_FIGURE.match(row.cell(1).text)) for row in grid.rows) > 1
    )


def _is_nutrient(label: str) -> bool:
    return element_named(label) == "nutrition"


def _labels_figures(element: str, copy: str) -> bool:
    """Whether the element is a nutrient's name, and not a name for a part of the table, such as "Nutrition columns"."""
    is_named_again = element.lower() in copy.lower()
    is_a_part = "table part" in kinds_in(element, "artwork")
    return _is_nutrient(element) and bool(_FIGURE.match(copy)) and not (is_named_again or is_a_part)


class SheetReading:
    def __init__(self, name: str) -> None:
        self.name = name
        self.lines: list[SpecificationLine] = []
        self.notes: list[str] = []
        self.unfinished: list[str] = []
        self._inferred = False
        self._panels: dict[str, str] = {}  # Each under its first spelling.
        self._by_element = load_rulebook(ARTWORK_RULEBOOK).requirement_for

    def read_rows(self, rows: list[Row], header: Header) -> None:
        panel, element = None, ""
        for row in rows:
            cells = {role: row.cell(header.columns.get(role)) for role in Role}
            copy, filled = cells[Role.COPY], [cell.text for cell in row.cells if cell.text]
            if not (filled or copy.struck) or filled == [cell.text for cell in header.row.cells if cell.text]:
                continue
            if row.hidden:
                self.notes.append(
                    f"Left out: row {row.number}, which is hidden or deleted (“{copy.text or copy.struck}”)."
                )
            elif _is_band(row, cells):
                panel = filled[0]
                self.notes.append(f"Row {row.number}, “{panel}”, is taken as a panel's name.")
            elif copy.merged_across:
                # Text that is merged across the copy column is copy, with no element of its own.
                spanning = next(
                    cell for cell in row.cells[header.columns[Role.COPY] :: -1] if not cell.merged_across
                )
                self._read_row(row.number, dict.fromkeys(Role, Cell()) | {Role.COPY: spanning}, panel, "Copy")
            else:
                # A panel or an element that is left blank carries on from the row above.
                panel, element = (
                    cells[Role.PANEL].text or panel,
                    " ".join(cells[Role.ELEMENT].text.split()) or element,
                )
                cells[Role.COPY] = self._with_other_columns(row, header, element)
                self._read_row(row.number, cells, panel, element or "Copy")

    def _with_other_columns(self, row: Row, header: Header, element: str) -> Cell:
        """The copy, with a nutrient's further figures. A remark that the row is not final is taken at its word."""
        column = header.columns[Role.COPY]
        copy = row.cell(column)
        for at, cell in enumerate(row.cells):
            heading = header.row.cell(at).text
            if not cell.text or at in header.columns.values() or role_of(heading):
                continue
            is_figure = (
                _FIGURE.match(cell.text)
                and _FIGURE.match(copy.text)
                and heading.lower().startswith(("per ", "%"))
            )
            if at > column and _is_nutrient(element) and (is_figure or not heading):
                copy = Cell((*copy.stretches, Stretch(" "), *cell.stretches))
            elif _is_not_final(heading, cell.text):
                self.unfinished.append(f"row {row.number} ({element}) is marked “{cell.text}”")
            elif at >= len(header.row.cells):
                raise LabelcheckError(
                    f"{self.name}, row {row.number}: it has more cells than the header. Put quotation marks "
                    "round copy that holds the separator, or give that column a heading."
                )
            elif not heading:
                self.notes.append(f"Left out: “{cell.text}” in row {row.number}, under no heading.")
        return copy

    def read_nutrition(self, grid: Grid) -> None:
        self.notes.append(f"{grid.name} is read as a nutrition table, one line a row.")
        for row in grid.rows:
            if not row.hidden and (text := " ".join(cell.text for cell in row.cells if cell.text)):
                self._add(None, None, "Nutrition", text, Requirement.DECLARED)

    def _read_row(self, number: int, cells: dict[Role, Cell], panel: str | None, element: str) -> None:
        copy, place = cells[Role.COPY], f"row {number} ({element})"
        if copy.struck:
            self.notes.append(f"Left out: struck-through text in {place}, “{copy.struck}”.")
        kinds = kinds_in(copy.text, "placeholders")
        if copy.unknown:
            self.unfinished.append(f"{place} shows {copy.text} in place of a value")
        elif UNKNOWN in copy.text:
            self.unfinished.append(f"{place} has a symbol that cannot be named. Type it as a character")
        elif "unfinished" in kinds:
            self.unfinished.append(f"{place} says “{copy.text}”")
        elif "absent" in kinds or not copy.text:
            self.notes += [] if copy.struck else [f"Left out: {place}, which has no copy."]
        else:
            stated = cells[Role.REQUIREMENT].text
            if stated and not requirement_named(stated):
                self.notes.append(
                    f"The requirement “{stated}” in {place} is not known, so its wording must match."
                )
            requirement = (requirement_named(stated) or Requirement.MANDATORY) if stated else None
            # Nutrients and claims are set one by one. Any other cell is one statement, however it is broken.
            several = element_named(element) in {"nutrition", "claim"}
            rows = [line for line in copy.text.splitlines() if line.strip()] if several else [copy.text]
            for text in rows:
                # A nutrient is checked with its label, or two figures could change places unseen.
                labelled = f"{element} {text}" if _labels_figures(element, text) and len(rows) == 1 else text
                self._add(
                    cells[Role.ID].text if len(rows) == 1 else None,
                    panel,
                    element,
                    labelled,
                    requirement,
                    copy,
                )

    def _add(
        self,
        line_id: str | None,
        panel: str | None,
        element: str,
        text: str,
        requirement: Requirement | None,
        cell: Cell | None = None,
    ) -> None:
        if len(self.lines) >= MAX_LINES or len(text) > MAX_LINE_LENGTH:
            raise LabelcheckError(
                f"{self.name} goes past the limit of {MAX_LINES:,} lines of {MAX_LINE_LENGTH:,} characters."
            )
        self._inferred |= requirement is None
        self.lines.append(
            SpecificationLine(
                id=(line_id or f"S-{len(self.lines) + 1:02}").upper(),
                panel=panel and self._panels.setdefault(plain(panel), " ".join(panel.split())),
                requirement=requirement
                or self._by_element.get(element_named(element) or "", Requirement.MANDATORY),
                element=element,
                text=" ".join(text.split()),
                emphasised=emphasised(cell, element) if cell else (),
            )
        )

    def finish(self, requirements: dict[str, Requirement]) -> Specification:
        if not self.lines:
            unfinished = f" It is unfinished: {self.unfinished[0]}." if self.unfinished else ""
            raise LabelcheckError(f"{self.name} has no approved copy under its header.{unfinished}")
        ids = [line.id for line in self.lines]
        if repeated := next((each for each in ids if ids.count(each) > 1), None):
            raise LabelcheckError(f"{self.name} uses the line id {repeated} twice. Give each line its own.")
        for name, requirement in requirements.items():
            named = [
                at
                for at, line in enumerate(self.lines)
                if plain(name) in (plain(line.id), plain(line.element))
            ]
            if not named:
                raise LabelcheckError(f"{self.name} has no line or element called {name}.")
            for at in named:
                self.lines[at] = self.lines[at].model_copy(update={"requirement": requirement})
        if self._inferred:
            self.notes.append(
                "Requirements were inferred from the elements. An unknown element must match in wording."
            )
        return Specification(
            lines=tuple(self.lines), notes=tuple(self.notes), unfinished=tuple(self.unfinished)
        )


def _is_not_final(heading: str, remark: str) -> bool:
    """In a column of statuses, only one that is known to mean approval does."""
    kinds = set(kinds_in(remark, "placeholders"))
    is_a_status = "status heading" in kinds_in(heading, "placeholders")
    return bool(kinds & {"unfinished", "rejected"}) or (is_a_status and not kinds & {"approved", "absent"})


def _is_band(row: Row, cells: dict[Role, Cell]) -> bool:
    """A row that only names the panel for the rows below it."""
    filled = [cell.text for cell in row.cells if cell.text]
    if len(filled) != 1 or cells[Role.COPY].struck:
        return False
    is_a_name = len(filled[0].split()) <= 6 and not re.search(r"\.$|: \S", filled[0])
    is_panel = is_a_name and "panel" in kinds_in(filled[0], "placeholders")
    spans = any(cell.merged_across for cell in row.cells)
    if cells[Role.COPY].text:
        return is_panel and row.cells[0].text == filled[0] and spans
    return is_a_name and (
        bool(cells[Role.PANEL].text) or spans or (is_panel and not element_named(filled[0]))
    )
