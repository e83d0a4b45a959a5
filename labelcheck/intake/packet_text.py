"""Read and write the plain-text packet format (docs/packets.md)."""

import re
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from labelcheck.domain.packet import Packet, PrintedLine, Proof, Requirement, Specification, SpecificationLine
from labelcheck.errors import LabelcheckError
from labelcheck.intake.files import MEGABYTE, Upload, decode, read_file

MAX_BYTES = 1 * MEGABYTE
MAX_LINES = 2_500
MAX_LINE_LENGTH = 10_000

_TITLE = "LABEL COPY CONFORMANCE PACKET"
_COLUMNS = ("Line", "Panel", "Requirement", "Element", "Approved copy")
_PANELS = {"PRINCIPAL DISPLAY PANEL": "PDP", "INFORMATION PANEL": "INFO"}
_COLUMN_GAP = re.compile(r"\s{2,}|\t")


class _Section(StrEnum):
    HEADER = "PACKET HEADER"
    SPECIFICATION = "APPROVED COPY SPECIFICATION"
    PROOF = "PRESS PROOF COPY"
    NOTES = "PROOF ROUTING NOTES"
    SIGN_OFF = "SIGN-OFF"
    END = "END OF PACKET"


_HEADINGS = {section.value: section for section in _Section}


class _Row(NamedTuple):
    number: int
    indent: int
    text: str


class _Unreadable(Exception):
    def __init__(self, line: int, cause: str) -> None:
        super().__init__(f"line {line}: {cause}")


def load_packet(source: str | Path | Upload) -> Packet:
    """Read a packet file."""
    file = read_file(source, MAX_BYTES)
    return parse_packet(decode(file), file.name)


def parse_packet(text: str, name: str = "packet") -> Packet:
    """Read a packet's text. `name` appears in errors, and is the id where the header gives none."""
    if len(text) > MAX_BYTES:
        raise LabelcheckError(f"{name} is larger than the limit of {MAX_BYTES // MEGABYTE} MB.")
    if not text.strip():
        raise LabelcheckError(f"{name} is empty.")
    try:
        sections = _sections(text)
        header = _header(sections.get(_Section.HEADER, []))
        rows = _specification(sections[_Section.SPECIFICATION])
        printed, panels = _proof(sections[_Section.PROOF], {line.panel for _, line in rows})
        for row, line in rows:
            if line.panel not in panels:
                raise _Unreadable(
                    row.number, f"panel {line.panel} is not PDP, INFO or a heading on the proof."
                )
    except _Unreadable as problem:
        raise LabelcheckError(f"{name}, {problem}") from None
    return Packet(
        id=header.get("Packet") or Path(name).stem,
        header=header,
        specification=Specification(lines=tuple(line for _, line in rows)),
        proof=Proof(lines=tuple(printed)),
        notes=tuple(row.text for row in sections.get(_Section.NOTES, [])),
    )


def render_packet(packet: Packet) -> str:
    """The packet as text that `parse_packet` reads back."""
    rows = [(x.id, x.panel or "", x.requirement, x.element, x.text) for x in packet.specification.lines]
    text = [_TITLE, "", _Section.HEADER, *_table(list(({"Packet": packet.id} | packet.header).items()))]
    text += ["", _Section.SPECIFICATION, *_table([_COLUMNS, *rows]), "", _Section.PROOF]
    headings = {panel: heading for heading, panel in _PANELS.items()}
    printed = packet.proof.lines
    for panel in dict.fromkeys([x.panel for x in printed] + [x.panel for x in packet.specification.lines]):
        text.append(f"  {headings.get(panel or '', panel or 'PANEL NOT KNOWN')}")
        text += [f"    {line.text}" for line in printed if line.panel == panel]
    if packet.notes:
        text += ["", _Section.NOTES, *(f"  {note}" for note in packet.notes)]
    return "\n".join([*text, "", _Section.END, ""])


def _table(rows: list[tuple[str, ...]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  " + "  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]


def _heading(text: str) -> str:
    return " ".join(text.upper().split()).removesuffix(":")


def _sections(text: str) -> dict[_Section, list[_Row]]:
    sections: dict[_Section, list[_Row]] = {}
    current, count, last = None, 0, 1
    # Not splitlines(), which also breaks at characters that can stand inside copy.
    lines = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n").split("\n")
    for number, line in enumerate(lines, 1):
        if not (content := line.strip()):
            continue
        count, last = count + 1, number
        if count > MAX_LINES:
            raise _Unreadable(number, f"the packet goes past the limit of {MAX_LINES:,} lines.")
        if len(content) > MAX_LINE_LENGTH:
            raise _Unreadable(number, f"it is longer than the limit of {MAX_LINE_LENGTH:,} characters.")
        indent = line.expandtabs(4).index(content[0])
        if not indent and (section := _HEADINGS.get(_heading(content))):
            if current is _Section.END:
                raise _Unreadable(number, f"{section} comes after END OF PACKET. A file holds one packet.")
            if section in sections:
                raise _Unreadable(number, f"{section} appears twice. Indent it if it is printed copy.")
            current, sections[section] = section, []
        elif current:
            sections[current].append(_Row(number, indent, content))
    if not sections:
        raise _Unreadable(
            1, f"this is not a packet: no line starts with a heading such as {_Section.HEADER}."
        )
    if current is not _Section.END:
        raise _Unreadable(last, "the file stops before END OF PACKET, so copy may have been lost.")
    for needed in (_Section.SPECIFICATION, _Section.PROOF):
        if needed not in sections:
            raise _Unreadable(last, f"the packet has no {needed} heading at the start of a line.")
    if not any(not _is_column_header(row) for row in sections[_Section.SPECIFICATION]):
        raise _Unreadable(last, "the packet's specification has no lines.")
    return sections


def _header(rows: list[_Row]) -> dict[str, str]:
    header = {}
    for row in rows:
        field, *value = _COLUMN_GAP.split(row.text, maxsplit=1)
        field = field.removesuffix(":")
        header["Packet" if field.lower() == "packet" else field] = "".join(value)
    return header


def _is_column_header(row: _Row) -> bool:
    return row.text[:4].lower() == "line" and _heading(row.text) == " ".join(_COLUMNS).upper()


def _specification(rows: list[_Row]) -> list[tuple[_Row, SpecificationLine]]:
    lines, seen = [], dict[str, int]()
    for row in rows:
        if _is_column_header(row):
            continue
        cells = _COLUMN_GAP.split(row.text, maxsplit=4)
        if len(cells) < len(_COLUMNS):
            raise _Unreadable(
                row.number,
                f"a specification row needs five columns ({', '.join(_COLUMNS)}) set apart by "
                f"two spaces or a tab, and this one has {len(cells)}.",
            )
        line_id, panel, requirement = (cell.upper() for cell in cells[:3])
        if requirement not in Requirement.__members__:
            raise _Unreadable(
                row.number, f"the requirement {cells[2]!r} is not one of {', '.join(Requirement)}."
            )
        if seen.setdefault(line_id, row.number) != row.number:
            raise _Unreadable(row.number, f"the id {line_id} is already used on line {seen[line_id]}.")
        line = SpecificationLine(
            id=line_id,
            panel=_PANELS.get(panel, panel),
            requirement=Requirement(requirement),
            element=cells[3],
            text=cells[4],
        )
        lines.append((row, line))
    return lines


def _proof(rows: list[_Row], specified: set[str | None]) -> tuple[list[PrintedLine], set[str | None]]:
    """The printed lines, and the panels that a specification row may name."""
    printed = []
    panel, panels = None, set[str | None](_PANELS.values())
    for row in rows:
        # The first row is a panel heading. Any row indented further is copy, however it reads.
        if row.indent <= rows[0].indent:
            name = _PANELS.get(heading := _heading(row.text), heading)
            short = name.removesuffix(" PANEL")
            if name in panels | specified or (short != name and (row.text.isupper() or short in specified)):
                panels.add(panel := name if name in specified else short)
                continue
        if panel is None:
            raise _Unreadable(
                row.number, "printed copy must stand under a panel heading such as INFORMATION PANEL."
            )
        printed.append(PrintedLine(text=row.text, panel=panel))
    return printed, panels
