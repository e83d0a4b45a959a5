"""`labelcheck label`"""

from pathlib import Path
from typing import Annotated

import typer

from labelcheck.cli.console import Json, show
from labelcheck.evaluation.labelling import QUESTION, label_rows, read_labels
from labelcheck.report.spreadsheet import save_sheet


def label(
    corpus: Annotated[str, typer.Argument(metavar="NAME_OR_DIR", help="A folder of packets.")],
    out: Annotated[Path, typer.Option(metavar="FILE", help="The sheet to write, .xlsx or .csv.")] = Path(
        "labels.xlsx"
    ),
    filled: Annotated[
        list[Path] | None, typer.Option(metavar="FILE", help="A filled sheet to read. Give one or two.")
    ] = None,
    replace: Annotated[
        bool, typer.Option("--replace", help="Write over a key made from earlier sheets.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Write a corpus's reworded lines to a sheet for people to label, or read filled sheets into a key."""
    if not filled:
        rows = label_rows(corpus)
        save_sheet(out, rows)
        show(
            as_json,
            {"sheet": str(out), "lines": len(rows)},
            [f"Wrote {len(rows):,} rewordings to {out}. Fill in “{QUESTION}”."],
        )
        return
    found = read_labels(corpus, filled, replace)
    text = [f"{found.labelled:,} of {found.total:,} rewordings have an undisputed label."]
    if found.agreement.total:
        text.append(
            f"Agreement: {found.agreement}. Cohen's kappa: {'–' if found.kappa is None else f'{found.kappa:.3f}'}."
        )
    text += [
        f"Disputed, {name}: “{line.text}” printed as “{printed}”"
        for name, (line, printed) in found.disputes.items()
    ]
    text.append(
        f"Key: {found.key}" if found.key else "The corpus's own key was the first rating, and is unchanged."
    )
    summary = {
        "labelled": found.labelled,
        "total": found.total,
        "agreement": found.agreement.value,
        "kappa": found.kappa,
    }
    show(as_json, summary | {"disputes": list(found.disputes), "key": found.key and str(found.key)}, text)
