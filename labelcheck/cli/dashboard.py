"""`labelcheck dashboard`"""

import os
import runpy
import sys
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

import typer

from labelcheck.errors import LabelcheckError
from labelcheck.resources import bundled


def dashboard(
    port: Annotated[
        int | None, typer.Option(min=1, max=65535, help="Default: 8501, or the next free.")
    ] = None,
    runs: Annotated[Path | None, typer.Option(metavar="DIR", help="Show only this folder's runs.")] = None,
    browser: Annotated[bool, typer.Option(help="Open the page in a browser.")] = True,
) -> None:
    """Open the dashboard, which only this machine can reach."""
    if runs:
        if not runs.is_dir():
            raise LabelcheckError(f"{runs} is not a folder.")
        os.environ["LABELCHECK_RUNS"] = str(runs.resolve())
    # Streamlit looks for its settings in the working folder, which may be anywhere, so all are passed as flags.
    flags = list(_flags(tomllib.loads(bundled(".streamlit", "config.toml").read_text(encoding="utf-8"))))
    flags += [f"--server.port={port}"] if port else []
    flags += [] if browser else ["--server.headless=true"]
    # In this process, so that stopping the command stops the server.
    sys.argv = ["streamlit", "run", str(bundled("dashboard", "app.py")), *flags]
    runpy.run_module("streamlit", run_name="__main__")


def _flags(settings: dict[str, Any], prefix: str = "--") -> Iterator[str]:
    for name, value in settings.items():
        if isinstance(value, dict):
            yield from _flags(value, f"{prefix}{name}.")
        else:
            for each in value if isinstance(value, list) else [value]:
                yield f"{prefix}{name}={str(each).lower() if isinstance(each, bool) else each}"
