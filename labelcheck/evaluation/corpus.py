"""A corpus: a folder of packets, with an answer key if it has one."""

import hashlib
from functools import cached_property
from pathlib import Path

from labelcheck.domain.packet import Packet
from labelcheck.errors import LabelcheckError
from labelcheck.evaluation.key import Truth, load_key
from labelcheck.evaluation.records import Purpose
from labelcheck.intake.folders import packet_files
from labelcheck.intake.packet_text import load_packet
from labelcheck.resources import bundled, data_file


def shipped_corpora() -> dict[str, Path]:
    return {path.name: path for path in sorted(bundled("data", "corpora").iterdir()) if path.is_dir()}


class Corpus:
    purpose = Purpose.SCORE

    def __init__(self, source: str | Path) -> None:
        """Open a shipped corpus by its name, or any other by its folder."""
        shipped = shipped_corpora()
        self.folder = shipped.get(source, Path(source)) if isinstance(source, str) else source
        if not self.folder.is_dir():
            raise LabelcheckError(f"{source} is neither a folder nor one of: {', '.join(shipped)}.")
        self.name = self.folder.resolve().name
        self._files = {path.stem: path for path in packet_files(self.folder)}
        self.names = list(self._files)
        self.key = load_key(self.folder)
        if self.key and (lost := self.key.packets.keys() - self._files.keys()):
            raise LabelcheckError(f"The answer key in {self.folder} names {min(lost)}, which is not there.")

    @property
    def sealed_readers(self) -> str | None:
        """The readers' fingerprint when this corpus was sealed. Any later readers may have been tuned against it."""
        seal = data_file("seals").get(self.digest)
        return str(seal["readers"]) if seal else None

    def load(self, name: str) -> Packet:
        return load_packet(self._files[name])

    def truth(self, name: str) -> Truth | None:
        return self.key.packets.get(name) if self.key else None

    @cached_property
    def digest(self) -> str:
        """A SHA-256 of every file and of the key: runs are comparable only where it is the same."""
        total = hashlib.sha256(self.key.digest().encode() if self.key else b"")
        for path in self._files.values():
            try:
                with path.open("rb") as stream:
                    total.update(path.name.encode() + hashlib.file_digest(stream, "sha256").digest())
            except OSError as error:
                raise LabelcheckError(f"{path} cannot be opened: {error.strerror}.") from None
        return total.hexdigest()
