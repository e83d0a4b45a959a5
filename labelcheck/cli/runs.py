"""`labelcheck run`, `rescore` and `compare`"""

from pathlib import Path
from typing import Annotated

import typer

from labelcheck.cli.console import (
    COULD_NOT_CHECK,
    Json,
    ReaderName,
    RulebookName,
    complain,
    progress_bar,
    show,
)
from labelcheck.domain.rulebook import load_rulebook
from labelcheck.evaluation import comparison, scoring
from labelcheck.evaluation.marking import Thresholds
from labelcheck.evaluation.runner import Job
from labelcheck.report.scores import comparison_json, comparison_text, scorecard_json, scorecard_text

RunName = Annotated[str, typer.Argument(metavar="RUN", help="A run's file, or its name.")]
_DEFAULT = Thresholds()


def run(
    corpus: Annotated[str, typer.Option(metavar="NAME_OR_DIR", help="A shipped corpus, or a folder.")],
    reader: ReaderName = None,
    out: Annotated[Path | None, typer.Option(metavar="DIR", help="Default: ~/.labelcheck/runs.")] = None,
    resume: Annotated[bool, typer.Option("--resume", help="Carry on a run that was stopped.")] = False,
    limit: Annotated[int | None, typer.Option(min=1, help="Take only the first so many packets.")] = None,
    rulebook: RulebookName = None,
    as_json: Json = False,
) -> None:
    """Run a reader over a corpus, save the record, and score it if there is an answer key."""
    book = load_rulebook(rulebook) if rulebook else None
    job = Job(corpus, reader, out=out, resume=resume, limit=limit, rulebook=book)
    with progress_bar("Checking") as progress:
        card = scoring.rescore(job.execute(progress))
    errors = [marked.error for marked in card.packets.values() if marked.error]
    for error in errors:
        complain(error)
    show(as_json, scorecard_json(card), scorecard_text(card))
    raise typer.Exit(COULD_NOT_CHECK if errors else 0)


def rescore(
    run: RunName,
    citation_coverage: Annotated[
        float, typer.Option(min=0, max=1, help="The share of the true line that a citation must cover.")
    ] = _DEFAULT.coverage,
    citation_precision: Annotated[
        float, typer.Option(min=0, max=1, help="The share of a citation that must be the true line.")
    ] = _DEFAULT.precision,
    as_json: Json = False,
) -> None:
    """Score a recorded run, field by field, without calling its reader."""
    card = scoring.rescore(run, Thresholds(citation_coverage, citation_precision))
    show(as_json, scorecard_json(card), scorecard_text(card, every_field=True))


def compare(first: RunName, second: RunName, as_json: Json = False) -> None:
    """Say whether one of two runs on the same corpus does better, by McNemar's exact test."""
    compared = comparison.compare(first, second)
    show(as_json, comparison_json(compared), comparison_text(compared))
