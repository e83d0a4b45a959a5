"""Have people say which rewordings keep their meaning, and turn their answers into a key."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from labelcheck.domain.rulebook import load_rulebook
from labelcheck.errors import LabelcheckError
from labelcheck.evaluation.corpus import Corpus
from labelcheck.evaluation.key import KEY_FILE, Key, LineTruth, Truth
from labelcheck.evaluation.statistics import Rate, cohens_kappa
from labelcheck.intake.sheets.opening import read_grids
from labelcheck.reading.locator import locate
from labelcheck.reading.reader import Rewording, find_rewordings

QUESTION = "Same meaning? (yes/no)"
_ANSWERS = dict.fromkeys(("yes", "y", "true", "1", "same"), True) | dict.fromkeys(
    ("no", "n", "false", "0", "changed"), False
)
Labels = dict[str, bool]


class Item(NamedTuple):
    """One rewording, and every packet and line where it occurs."""

    rewording: Rewording
    places: list[tuple[str, str]]


class Labelled(NamedTuple):
    labelled: int
    total: int
    agreement: Rate
    kappa: float | None
    disputes: dict[str, Rewording]
    key: Path | None
    """None where the corpus has a full key, which then served as the first rating and was left alone."""


def label_rows(corpus: str | Path) -> list[dict[str, str]]:
    """The sheet to fill in. Its rows are in hash order, and nothing in them hints at an answer."""
    return [
        {
            "ID": name,
            "Element": line.element,
            "Approved copy": line.text,
            "Printed copy": printed,
            QUESTION: "",
        }
        for name, ((line, printed), _) in _items(Corpus(corpus)).items()
    ]


def read_labels(corpus: str | Path, sheets: Sequence[str | Path], replace: bool = False) -> Labelled:
    """Write the key from one or two filled sheets. Lines that are blank or disputed are left out of it."""
    source = Corpus(corpus)
    items = _items(source)
    ratings = [_read_sheet(sheet, items) for sheet in sheets]
    full_key = source.key and any(truth.recommendation for truth in source.key.packets.values())
    if full_key:
        ratings.insert(0, _keyed(source, items))
    if len(ratings) not in (1, 2):
        raise LabelcheckError("Give one or two filled sheets, or just one for a corpus that has a full key.")
    first, second = ratings[0], ratings[-1]
    both = [(first[name], second[name]) for name in first.keys() & second.keys()] if len(ratings) == 2 else []
    disputes = {
        name: items[name].rewording
        for name in items
        if first.get(name, second.get(name)) != second.get(name, first.get(name))
    }
    agreed = {name: label for name, label in (first | second).items() if name not in disputes}
    if source.key and not (full_key or replace):
        raise LabelcheckError(
            f"{source.folder} already has a {KEY_FILE}. Add --replace to write a new one over it."
        )
    key = None if full_key else _save(source, items, agreed, len(ratings))
    return Labelled(
        len(agreed),
        len(items),
        Rate(sum(a == b for a, b in both), len(both)),
        cohens_kappa(both),
        disputes,
        key,
    )


def _items(corpus: Corpus) -> dict[str, Item]:
    items: dict[str, Item] = {}
    rulebook = load_rulebook()
    for name in corpus.names:
        packet, truth = corpus.load(name), corpus.truth(name)
        if truth and truth.recommendation:
            printed = {line.line: line.printed_line or "" for line in truth.lines if line.rewording}
            found = [
                Rewording(line, printed[line.id]) for line in packet.specification.lines if line.id in printed
            ]
        else:
            found = find_rewordings(packet, locate(packet), rulebook)
        for each in found:
            # The letter keeps a spreadsheet from taking the hash for a number.
            digest = "r" + hashlib.sha256(f"{each.line.text}\n{each.printed}".encode()).hexdigest()[:10]
            items.setdefault(digest, Item(each, [])).places.append((name, each.line.id))
    if not items:
        raise LabelcheckError(f"{corpus.folder} has no reworded lines to label.")
    return dict(sorted(items.items()))


def _keyed(corpus: Corpus, items: dict[str, Item]) -> Labels:
    packets = corpus.key.packets if corpus.key else {}
    carried = {
        (name, x.line): bool(x.substance_carried) for name, truth in packets.items() for x in truth.lines
    }
    return {name: carried[item.places[0]] for name, item in items.items() if item.places[0] in carried}


def _heading(text: str) -> str | None:
    letters = re.sub("[^a-z]", "", text.lower())
    return "id" if letters == "id" else "answer" if letters.startswith("samemeaning") else None


def _read_sheet(sheet: str | Path, items: dict[str, Item]) -> Labels:
    labels: Labels = {}
    for grid in read_grids(sheet, lambda text: bool(_heading(text))):
        columns: dict[str | None, int] = {}
        for row in grid.rows:
            headings = {_heading(cell.text): at for at, cell in enumerate(row.cells)}
            if headings.keys() >= {"id", "answer"}:
                columns = headings
            elif columns and (answer := row.cell(columns["answer"]).text.lower().rstrip(".")):
                name, place = row.cell(columns["id"]).text.lower(), f"{sheet}, row {row.number}"
                if name not in items:
                    raise LabelcheckError(f"{place}: the ID {name!r} is not one of this corpus's rewordings.")
                if answer not in _ANSWERS:
                    raise LabelcheckError(f"{place}: the answer {answer!r} should be yes, no or blank.")
                if labels.setdefault(name, _ANSWERS[answer]) != _ANSWERS[answer]:
                    raise LabelcheckError(f"{place}: {name} is answered twice, once each way.")
    if not labels:
        raise LabelcheckError(f"{sheet} has no answers under the headings ID and {QUESTION}.")
    return labels


def _save(corpus: Corpus, items: dict[str, Item], labels: Labels, sheets: int) -> Path:
    lines = defaultdict(list)
    for name, carried in sorted(labels.items()):
        printed = items[name].rewording.printed
        for packet, line in items[name].places:
            lines[packet].append(
                LineTruth(line=line, printed_line=printed, substance_carried=carried, rewording="labelled")
            )
    packets = {name: Truth(family="labelled", lines=tuple(lines[name])) for name in sorted(lines)}
    Key(
        version=1,
        origin=f"Reworded lines only, labelled on {('one sheet', 'two sheets')[sheets - 1]}.",
        packets=packets,
    ).save(corpus.folder)
    return corpus.folder / KEY_FILE
