"""Check one proof, or many."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from labelcheck.domain.packet import Packet
from labelcheck.domain.result import Result
from labelcheck.domain.rulebook import DEFAULT_RULEBOOK, Rulebook, load_rulebook
from labelcheck.errors import LabelcheckError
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


def check_all(
    paths: Iterable[str | Path], reader: str | Reader | None = None, rulebook: Rulebook | None = None
) -> Iterator[Result | LabelcheckError]:
    """Check files and folders one proof at a time. What cannot be checked yields its error, in its place."""
    reader, rulebook = get_reader(reader), rulebook or load_rulebook(DEFAULT_RULEBOOK)
    for path in paths:
        try:
            for file in packet_files(Path(path)):
                try:
                    yield check(file, reader, rulebook)
                except LabelcheckError as error:
                    yield error
        except LabelcheckError as error:
            yield error
