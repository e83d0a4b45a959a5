"""Find tables from where their figures stand, whether or not they are ruled."""

from collections import defaultdict

from labelcheck.domain.page import Table, TableRow
from labelcheck.domain.tolerances import TOLERANCES as T
from labelcheck.intake.artwork.neighbours import Neighbours
from labelcheck.wording.figures import is_figures

_HEADING_LINES = 4


def find_tables(page: Neighbours) -> list[Table]:
    """A table is rows that each have a label with figures to its right, and whose figures stand in columns."""
    figures = {at for at, run in enumerate(page.runs) if is_figures(run.text) and not run.curved}
    labels = {at: label for at in sorted(figures) if (label := _label_of(at, page, figures)) is not None}
    _adopt_second_lines(labels, page, figures)
    rows: dict[int, list[int]] = defaultdict(list)
    for at, label in labels.items():
        rows[label].append(at)
    tables = []
    for members in _stacked(rows, labels, page):
        ordered = sorted(members, key=lambda label: page.runs[label].baseline)
        made = [TableRow(label=(label,), figures=tuple(rows[label])) for label in ordered]
        tables.append(Table(rows=tuple(made), headings=_headings(made, page, labels)))
    return tables


def _label_of(figure: int, page: Neighbours, figures: set[int]) -> int | None:
    """The nearest words to the left that are level with it, if the figure is in a column and not in a sentence."""
    row = list(page.leftward(figure))
    label = next((at for at in row if at not in figures), None)
    if label is None or len(page.runs[label].words) > T.longest_label:
        return None
    if page.runs[label].size > T.sizes_alike * page.runs[figure].size:
        return None
    return label if any(character.isalpha() for character in page.runs[label].text) else None


def _adopt_second_lines(labels: dict[int, int], page: Neighbours, figures: set[int]) -> None:
    """Figures with no label of their own, such as kcal under kJ, belong to the row that they stand closest to."""
    for at in sorted(figures, key=lambda at: page.runs[at].baseline):
        beside = [other for other in (*page.above[at], *page.below[at]) if other in labels and other != at]
        own = labels.get(at)
        # A label far to the left of those above and below is some other column's text.
        is_foreign = (
            own is not None
            and beside
            and all(
                page.runs[own].end < page.runs[labels[other]].start
                and page.runs[labels[other]].end < page.runs[at].start
                for other in beside
            )
        )
        near = [
            (
                page.is_ruled_between(at, other),
                abs(page.drop(at, other)) * (T.row_above if other in page.below[at] else 1),
                other,
            )
            for other in beside
            if abs(page.drop(at, other)) < T.row_pitch * page.runs[at].size
        ]
        if (own is None or is_foreign) and near:
            labels[at] = labels[min(near)[2]]


def _stacked(rows: dict[int, list[int]], labels: dict[int, int], page: Neighbours) -> list[list[int]]:
    """The rows' labels, grouped where a figure of one stands over a figure of the next."""
    group = {label: [label] for label in rows}
    for at, label in labels.items():
        for other in (labels[each] for each in page.below[at] if each in labels):
            if (
                group[other] is not group[label]
                and page.overlap(label, other) > -T.overhang * page.runs[label].size
            ):
                group[label].extend(group[other])
                group.update(dict.fromkeys(group[other], group[label]))
    return [
        members
        for label, members in group.items()
        if members[0] == label and sum(len(rows[each]) for each in members) > 1
    ]


def _headings(rows: list[TableRow], page: Neighbours, labels: dict[int, int]) -> tuple[int, ...]:
    """The runs straight above the first figures of each column, that keep clear of the labels' column."""
    edge = min(page.runs[row.label[0]].end for row in rows)
    found, line = list[int](), [at for row in rows[:2] for at in row.figures]
    for _ in range(_HEADING_LINES):
        line = [
            other
            for at in line
            for other in page.above[at]
            if other not in labels
            and page.runs[other].start > edge
            and page.drop(other, at) < T.row_pitch * page.runs[at].size
        ]
        found += line
    return tuple(dict.fromkeys(found))
