"""However a command fails, it exits 2. Scripts read 1 as HOLD."""

import errno
import os
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from typing import Any

import typer

from labelcheck.cli.console import COULD_NOT_CHECK, complain
from labelcheck.errors import LabelcheckError, our_fault

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def guarded(command: Callable[..., None]) -> Callable[..., None]:
    @wraps(command)
    def run(**options: Any) -> None:
        try:
            command(**options)
        except (typer.Exit, typer.Abort, typer.BadParameter, LabelcheckError):
            raise
        except Exception as error:
            with suppress(OSError):
                _explain(error)
            raise typer.Exit(COULD_NOT_CHECK) from None

    return run


def _explain(error: Exception) -> None:
    if isinstance(error, OSError) and error.errno in (errno.EPIPE, *_NO_ROOM):
        # Python would try the unwritten output again as it exits, and then exit 120.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if error.errno != errno.EPIPE:
            complain(f"The output cannot be written: {error.strerror}.")
    elif os.environ.get("LABELCHECK_TRACEBACK"):
        traceback.print_exception(error)
    else:
        complain(our_fault("The command did not finish", error))
