"""Where the shipped files and the user's own files live."""

import os
import shutil
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from labelcheck.errors import LabelcheckError


def bundled(*parts: str) -> Path:
    """A path under `data`, `runs`, `dashboard` or `.streamlit`, in a checkout or in an installed wheel."""
    package = Path(__file__).resolve().parent
    in_wheel = package / "bundled"
    return (in_wheel if in_wheel.is_dir() else package.parent).joinpath(*parts)


def user_folder(*parts: str) -> Path:
    """A path in the user's own folder: `LABELCHECK_HOME`, or else `~/.labelcheck`."""
    return Path(os.environ.get("LABELCHECK_HOME") or Path.home() / ".labelcheck").joinpath(*parts)


@contextmanager
def scratch_beside(path: Path) -> Iterator[Path]:
    """Where to make a file or folder that will be renamed to `path`. Whatever is left there is removed."""
    with TemporaryDirectory(dir=path.parent, prefix=".labelcheck-") as folder:
        yield Path(folder, path.name)


def write_file(path: Path, data: bytes) -> None:
    """The file appears whole or not at all, and a failed write leaves the old one."""
    try:
        if path.exists() and not path.is_file():
            path.write_bytes(data)  # A pipe or a device cannot be replaced.
            return
        target = Path(os.path.realpath(path))
        with scratch_beside(target) as scratch:
            with scratch.open("wb") as stream:
                stream.write(data)
                stream.flush()
                os.fsync(stream.fileno())
            if target.exists():
                shutil.copymode(target, scratch)
            scratch.replace(target)
    except OSError as error:
        raise LabelcheckError(f"{path} cannot be written: {error.strerror}.") from None


@cache
def data_file(name: str) -> dict[str, Any]:
    """One of the TOML files under `data`."""
    return tomllib.loads(bundled("data", f"{name}.toml").read_text(encoding="utf-8"))


def word_list(name: str) -> dict[str, Any]:
    return data_file(f"words/{name}")


def entries(listed: str) -> list[str]:
    """The entries of a comma-separated list in a data file."""
    return [entry.strip() for entry in listed.split(",") if entry.strip()]
