"""Find a copy sheet's header, and work out what each column holds."""

import re
import unicodedata
from enum import StrEnum
from functools import cache
from typing import NamedTuple

from labelcheck.domain.packet import Requirement
from labelcheck.errors import LabelcheckError
from labelcheck.intake.sheets.grid import ROWS_ABOVE_HEADER, Grid, Row
from labelcheck.resources import entries, word_list
from labelcheck.wording.elements import element_named


class Role(StrEnum):
    COPY = "copy"
    ELEMENT = "element"
    PANEL = "panel"
    REQUIREMENT = "requirement"
    ID = "id"


class Header(NamedTuple):
    row: Row
    columns: dict[Role, int]

    def describe(self) -> str:
        roles = {column: role for role, column in self.columns.items()}
        named = [(at, cell.text) for at, cell in enumerate(self.row.cells) if cell.text]
        used = ", ".join(f"“{text}” is the {roles[at]}" for at, text in named if at in roles)
        unused = ", ".join(f"“{text}”" for at, text in named if at not in roles)
        return f"Header on row {self.row.number}: {used}." + (f" Not used: {unused}." if unused else "")


class AmbiguousSheet(LabelcheckError):
    """The user must choose. `option` is "sheet" or "copy"."""

    def __init__(self, message: str, option: str, choices: list[str]) -> None:
        super().__init__(message)
        self.option, self.choices = option, choices


def plain(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+|#", unicodedata.normalize("NFKC", text).lower()))


def role_of(heading: str) -> Role | None:
    """A heading's role, with or without a language: "Copy (FR)" and "French" are both copy."""
    said = plain(heading).split()
    bare = " ".join(word for word in said if word not in _words("languages"))
    if said and not bare:
        return Role.COPY
    return _roles().get(bare) or _roles().get(plain(re.sub(r"\(.*?\)", "", heading)))


def requirement_named(text: str) -> Requirement | None:
    return next((each for each in Requirement if plain(text) in _words(each.value)), None)


def find_header(grid: Grid, named: dict[Role, str], file: str) -> Header | None:
    """`named` holds the headings that the user has chosen for some roles."""
    chosen = {plain(heading): role for role, heading in named.items()}

    def roles(row: Row) -> list[Role | None]:
        return [chosen.get(plain(cell.text)) or role_of(cell.text) for cell in row.cells]

    rows = [row for row in grid.rows[:ROWS_ABOVE_HEADER] if Role.COPY in roles(row)]
    row = max(rows, key=lambda row: len(set(filter(None, roles(row)))), default=None)
    if row is None:
        return None
    below = [each for each in grid.rows if each.number > row.number]
    columns: dict[Role, int] = {}
    for role in Role:
        found = [at for at, each in enumerate(roles(row)) if each is role]
        if role in named:
            found = [at for at in found if plain(row.cells[at].text) == plain(named[role])]
            if not found:
                headings = ", ".join(cell.text for cell in row.cells if cell.text)
                raise LabelcheckError(
                    f"{file} has no column called {named[role]}. Its columns are: {headings}."
                )
        found = [at for at in found if any(each.cell(at).text for each in below)] or found[:1]
        if role is Role.COPY and len(found) > 1:
            found = _one_copy_column(row, found, file)
        if found:
            columns[role] = found[0]
    _check_requirement_column(columns, below, named)
    return Header(row, columns)


def _one_copy_column(row: Row, found: list[int], file: str) -> list[int]:
    strong = [at for at in found if plain(row.cells[at].text) not in _words("weak-copy")] or found
    if len(strong) > 1:
        choices = [row.cells[at].text for at in strong]
        raise AmbiguousSheet(
            f"{file} has several columns that could be the copy: {', '.join(choices)}. Choose one with --copy-column.",
            "copy",
            choices,
        )
    return strong


def _check_requirement_column(columns: dict[Role, int], rows: list[Row], named: dict[Role, str]) -> None:
    """A column called Requirement sometimes holds the elements' names, so its values decide."""
    if Role.REQUIREMENT in columns and Role.REQUIREMENT not in named:
        values = [text for row in rows if (text := row.cell(columns[Role.REQUIREMENT]).text)]
        if sum(bool(requirement_named(value)) for value in values) * 2 < len(values):
            column = columns.pop(Role.REQUIREMENT)
            if any(map(element_named, values)):
                columns.setdefault(Role.ELEMENT, column)


@cache
def _words(name: str) -> frozenset[str]:
    return frozenset(map(plain, entries(word_list("sheets")[name])))


@cache
def _roles() -> dict[str, Role]:
    return dict.fromkeys(_words("weak-copy"), Role.COPY) | {
        word: role for role in Role for word in _words(role.value)
    }
