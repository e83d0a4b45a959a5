"""`labelcheck build-corpus`"""

from pathlib import Path
from typing import Annotated

import typer

from labelcheck.errors import LabelcheckError
from labelcheck.evaluation.building import builder
from labelcheck.evaluation.building.hard import HARD_CORPORA, build_hard_corpus
from labelcheck.evaluation.corpus import ARTWORK_CORPUS


def build_corpus(
    folder: Annotated[Path, typer.Argument(help="A new folder for the packets and their key.")],
    seed: int = builder.STANDARD_SEED,
    family: Annotated[
        list[str] | None, typer.Option(metavar="NAME=COUNT", help="Repeat it to replace the standard mix.")
    ] = None,
    catalogue: Annotated[
        str, typer.Option(metavar="NAME_OR_FILE", help="A shipped corpus's name, or your own catalogue.")
    ] = "standard",
) -> None:
    """Build a test corpus with its answer key. With no options, it is the standard corpus."""
    mix = dict(map(_family_count, family)) if family else builder.STANDARD_MIX
    if catalogue == ARTWORK_CORPUS:
        from labelcheck.evaluation.building.artwork import build_artwork_corpus

        key = build_artwork_corpus(folder, seed)
    elif catalogue in HARD_CORPORA:
        key = build_hard_corpus(folder, catalogue, seed)
    else:
        key = builder.build_corpus(folder, seed, mix, catalogue)
    typer.echo(f"Wrote {len(key.packets):,} packets and their key to {folder}")


def _family_count(option: str) -> tuple[str, int]:
    name, _, count = option.partition("=")
    if not count.isdecimal():
        raise LabelcheckError(f"--family {option} should be a name and a count, such as clean=8.")
    return name, int(count)
