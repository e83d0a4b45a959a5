"""A report to keep or to send to the artwork house."""

from collections.abc import Iterable, Sequence
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from labelcheck.domain.packet import Packet
from labelcheck.domain.result import Result
from labelcheck.errors import LabelcheckError
from labelcheck.intake.pairs import File
from labelcheck.resources import write_file

if TYPE_CHECKING:
    from labelcheck.report.pictures import Pictures


class Section(NamedTuple):
    """One proof's part of a report."""

    packet: Packet
    result: Result
    pictures: "Pictures | None"

    @property
    def facts(self) -> dict[str, str]:
        files = {f"SHA-256 of {name}": digest for name, digest in self.packet.files.items()}
        return {
            "Reader": self.result.reader,
            "Rulebook": self.result.rulebook,
            "Not checked": ", ".join(self.result.not_checked)
            or "the artwork itself, since only typed copy was given",
            **(files or {"SHA-256 of the packet as read": self.packet.digest()}),
            "Made by": f"labelcheck {version('labelcheck')}, which reports and does not approve",
        }


def section(packet: Packet, result: Result, artwork: Iterable[File] = ()) -> Section:
    from labelcheck.report.pictures import mark_up

    return Section(packet, result, mark_up(result, artwork) if packet.proof.pages else None)


def check_report_name(path: Path) -> None:
    if path.suffix.lower() not in {".html", ".htm", ".pdf"}:
        raise LabelcheckError(f"The report {path} should end in .html or .pdf.")


def save_report(path: str | Path, sections: Sequence[Section], problems: Sequence[str] = ()) -> None:
    """Write HTML or a marked-up PDF, by the file's ending. `problems` are the proofs that could not be checked."""
    from labelcheck.report.html import report_html
    from labelcheck.report.pdf import report_pdf

    check_report_name(path := Path(path))
    is_pdf = path.suffix.lower() == ".pdf"
    write_file(path, report_pdf(sections, problems) if is_pdf else report_html(sections, problems).encode())
