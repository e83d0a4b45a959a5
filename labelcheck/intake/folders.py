"""List the packets that a user points at."""

import os
from collections.abc import Iterator
from pathlib import Path

from labelcheck.errors import LabelcheckError


def packet_files(path: Path) -> Iterator[Path]:
    """The file itself, or a folder's `.txt` files in name order."""
    if not path.is_dir():
        return iter([path])
    try:
        with os.scandir(path) as listing:
            names = sorted(entry.name for entry in listing if _is_packet(entry))
    except OSError as error:
        raise LabelcheckError(f"{path} cannot be opened: {error.strerror}.") from None
    if not names:
        raise LabelcheckError(f"{path} holds no packets (.txt files).")
    return (path / name for name in names)


def _is_packet(entry: os.DirEntry[str]) -> bool:
    return entry.name.lower().endswith(".txt") and not entry.name.startswith(".") and not entry.is_dir()
