"""`labelcheck check`"""

from pathlib import Path
from typing import Annotated

import typer

from labelcheck.checking import check_all
from labelcheck.cli.console import COULD_NOT_CHECK, Json, ReaderName, RulebookName, complain
from labelcheck.domain.result import Recommendation
from labelcheck.domain.rulebook import load_rulebook
from labelcheck.reading.readers import READERS, get_reader
from labelcheck.report.terminal import terminal_report


def check(
    paths: Annotated[list[Path], typer.Argument(metavar="PACKET_OR_FOLDER...", readable=False)],
    reader_name: ReaderName = None,
    rulebook: RulebookName = None,
    as_json: Json = False,
) -> None:
    """Check proofs against their approved copy.

    Exits 0 when all are CONSISTENT, 1 when any is HOLD, and 2 when any could not be checked.
    """
    reader = get_reader(reader_name)
    if READERS[reader.name].yardstick:
        complain(f"Warning: {reader.name} is a yardstick for other readers, and passes changed copy.")
    status = 0
    for _, result, error in check_all(paths, reader, load_rulebook(rulebook) if rulebook else None):
        if result:
            typer.echo(result.model_dump_json(ensure_ascii=True) if as_json else terminal_report(result))
            status = max(status, int(result.recommendation is Recommendation.HOLD))
        if error:
            complain(error)
            status = COULD_NOT_CHECK
    raise typer.Exit(status)
