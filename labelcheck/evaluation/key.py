"""An answer key: the right result for each packet of a corpus."""

from pathlib import Path
from typing import Literal

from labelcheck.domain.base import Frozen
from labelcheck.domain.result import Finding, Recommendation
from labelcheck.errors import LabelcheckError, first_problem
from labelcheck.resources import write_file

KEY_FILE = "key.json"


class LineTruth(Frozen):
    line: str
    printed_line: str | None = None
    substance_carried: bool | None = None
    finding: Finding | None = None
    basis: str | None = None
    citation: str | None = None
    rewording: str | None = None
    """The kind of rewording, on an adaptable line that is printed in other words."""


class Truth(Frozen):
    """With no recommendation, only the meaning of the listed lines is known, and no proof is scored."""

    family: str
    lines: tuple[LineTruth, ...]
    recommendation: Recommendation | None = None
    hold_lines: tuple[str, ...] = ()
    unapproved_lines: tuple[str, ...] = ()


class Key(Frozen):
    version: Literal[1]
    origin: str
    packets: dict[str, Truth]
    in_sample: bool = False
    """Whether the readers were developed with this corpus's wording in view."""

    def save(self, folder: Path) -> None:
        text = self.model_dump_json(indent=1, exclude_defaults=True)
        write_file(folder / KEY_FILE, f"{text}\n".encode())


def load_key(folder: Path) -> Key | None:
    path = folder / KEY_FILE
    if not path.is_file():
        return None
    try:
        return Key.model_validate_json(path.read_text(encoding="utf-8-sig"))
    except (OSError, ValueError) as error:
        raise LabelcheckError(f"{path} is not a valid answer key ({first_problem(error)}).") from None
