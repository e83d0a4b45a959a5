"""The faults that only these layouts can have."""

import re
from collections.abc import Callable
from itertools import combinations
from typing import NamedTuple

from labelcheck.evaluation.building.artwork.faults import with_wrong_digit
from labelcheck.evaluation.building.artwork.labels.barcode import another_number
from labelcheck.evaluation.building.artwork.labels.label import MARKS, Element, Feature, Label
from labelcheck.evaluation.building.artwork.labels.nutrition import Nutrient
from labelcheck.evaluation.building.catalogue import Variant

_DECIMAL = re.compile(r"[.,]")


class LabelFault(NamedTuple):
    needs: Feature
    plant: Callable[[Label], None]


def _record(label: Label, *rows: Nutrient) -> None:
    for row in rows:
        label.draft.change(label.piece_for(row), Variant(text=row.text))


def _swapped_columns(label: Label) -> None:
    row = label.draft.random.choice([row for row in label.nutrition.rows if len(set(row.figures)) > 1])
    row.figures.reverse()
    _record(label, row)


def _swapped_rows(label: Label) -> None:
    random = label.draft.random
    columns = random.choice(((0,), (1,), (0, 1)))
    pairs = combinations(label.nutrition.weights, 2)
    a, b = random.choice([(a, b) for a, b in pairs if all(a.figures[at] != b.figures[at] for at in columns)])
    for at in columns:
        a.figures[at], b.figures[at] = b.figures[at], a.figures[at]
    _record(label, a, b)


def _lost_decimal_point(label: Label) -> None:
    cells = [
        (row, at)
        for row in label.nutrition.weights
        for at, text in enumerate(row.figures)
        if _DECIMAL.search(text)
    ]
    row, at = label.draft.random.choice(cells)
    row.figures[at] = _DECIMAL.sub("", row.figures[at])
    _record(label, row)


def _swapped_headings(label: Label) -> None:
    label.nutrition.headings.reverse()
    (piece,) = label.pieces(Element.COLUMNS)
    label.draft.change(piece, Variant(text=label.nutrition.heading))


def _swapped_allergens(label: Label) -> None:
    a, b = label.pieces(Element.VARIETY_ALLERGENS)
    for piece, text in (a, b.text), (b, a.text):
        label.draft.change(piece, Variant(text=text))


def _lost_mark(label: Label) -> None:
    (piece,) = label.pieces(label.draft.random.choice((Element.CLAIM, Element.FOOTNOTE)))
    label.draft.change(piece, Variant(text=piece.text.strip("".join(MARKS))))


def _wrong_bars(label: Label) -> None:
    (piece,) = label.pieces(Element.BARCODE)
    label.encoded = another_number(piece.text, label.draft.random)
    # The digits stay as they were approved: the change is all in the bars.
    label.draft.change(piece, Variant(text=piece.text))


def _one_wrong_printing(label: Label) -> None:
    random = label.draft.random
    piece = next(piece for piece in label.draft.specified if piece.element == "net-quantity")
    label.odd_printing = random.randrange(label.printings)
    label.draft.change(piece, Variant(text=with_wrong_digit(piece.text, random)))


LABEL_FAULTS = (
    LabelFault(Feature.TABLE, _swapped_columns),
    LabelFault(Feature.TABLE, _swapped_rows),
    LabelFault(Feature.TABLE, _lost_decimal_point),
    LabelFault(Feature.TABLE, _swapped_headings),
    LabelFault(Feature.VARIETIES, _swapped_allergens),
    LabelFault(Feature.FOOTNOTE, _lost_mark),
    LabelFault(Feature.BARCODE, _wrong_bars),
    LabelFault(Feature.STEPPED, _one_wrong_printing),
)
