"""Check one proof, or many."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from labelcheck.domain.packet import Packet
from labelcheck.domain.result import Result
from labelcheck.domain.rulebook import DEFAULT_RULEBOOK, Rulebook, load_rulebook
from labelcheck.errors import Halt, LabelcheckError
from labelcheck.intake.folders import packet_files
from labelcheck.intake.packet_text import load_packet
from labelcheck.reading.reader import Reader
from labelcheck.reading.readers import get_reader


def check(
    packet: Packet | str | Path, reader: str | Reader | None = None, rulebook: Rulebook | None = None
) -> Result:
    """Check a packet, or the packet file at a path."""
    if not isinstance(packet, Packet):
        packet = load_packet(packet)
    return get_reader(reader).answer(packet, rulebook or load_rulebook(DEFAULT_RULEBOOK)).result


class Checked(NamedTuple):
    """A file, and its result or the reason why it has none."""

    path: Path
    result: Result | None = None
    error: str | None = None


def check_all(
    paths: Iterable[str | Path], reader: str | Reader | None = None, rulebook: Rulebook | None = None
) -> Iterator[Checked]:
    """Check files and folders one proof at a time. One that cannot be checked does not stop the rest."""
    reader, rulebook = get_reader(reader), rulebook or load_rulebook(DEFAULT_RULEBOOK)
    for path in map(Path, paths):
        try:
            files = packet_files(path)
        except LabelcheckError as error:
            yield Checked(path, error=str(error))
            continue
        for file in files:
            try:
                result = check(file, reader, rulebook)
            except Halt as error:
                raise Halt(f"{file} was not checked, nor any after it. {error}") from None
            except LabelcheckError as error:
                yield Checked(file, error=str(error))
            else:
                yield Checked(file, result, result.failure and f"{file} is held unchecked: {result.failure}.")
