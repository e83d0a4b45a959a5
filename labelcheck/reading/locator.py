"""Find each specification line's counterpart (L-2), as one best assignment over the whole proof."""

import math
from collections import defaultdict
from collections.abc import Sequence
from itertools import product, takewhile

from labelcheck.domain.packet import Packet
from labelcheck.reading.affinity import Wanted, affinity, describe
from labelcheck.wording.comparison import canonical

# Added to a pair's affinity for where the printed line stands. A pair needs a positive total.
_SAME_PANEL = 0.12
_BETWEEN_ITS_NEIGHBOURS = 0.14
_IN_ITS_VERY_PLACE = 0.1
_THRESHOLD = 0.55
_FEW_WAYS = 1000


def locate(packet: Packet) -> list[int | None]:
    """For each specification line, the position of its counterpart in the proof, if it has one."""
    found = _pair_equal_wording(packet)
    if None in found and len(set(found) - {None}) < len(packet.proof.lines):
        _pair_by_element(packet, found)
    return found


def _pair_equal_wording(packet: Packet) -> list[int | None]:
    """Equal wording outweighs all else, so these pairs are settled before the assignment."""
    lines, printed = packet.specification.lines, packet.proof.lines
    printings: dict[str, list[int]] = defaultdict(list)
    for position, line in enumerate(printed):
        if line.line is None:
            printings[canonical(line.text)].append(position)
    options = [printings.get(canonical(line.text), []) for line in lines]
    # On artwork, most lines were found when the page was put in order.
    matched = {line.line: at for at, line in reversed(list(enumerate(printed))) if line.line}
    found = [matched.get(line.id) for line in lines]
    # Lines printed just once go first: they show which of two printings stands in the right place.
    order = sorted(range(len(lines)), key=lambda row: len(options[row]) > 1)
    for own_panel_only in (True, False):
        for row in order:
            if found[row] is not None:
                continue
            free = [at for at in options[row] if not own_panel_only or printed[at].panel == lines[row].panel]
            if len(free) > 1:
                gap = _gap(packet, found, row)
                free = [at for at in free if at in gap] or free
            if free:
                found[row] = free[0]
                options[row].remove(free[0])
    return found


def _pair_by_element(packet: Packet, found: list[int | None]) -> None:
    lines, printed = packet.specification.lines, packet.proof.lines
    rows = [row for row, at in enumerate(found) if at is None]
    columns = sorted(set(range(len(printed))) - set(found))
    # A second printing of a line that is already paired is about that line's element, and no other's.
    paired = {canonical(printed[at].text) for at in found if at is not None}
    candidates = [
        (at, describe(printed[at].text))
        for at in columns
        if canonical(printed[at].text) not in paired and printed[at].line is None
    ]
    gains = []
    for rank, row in enumerate(rows):
        wanted, gap = Wanted.of(lines[row]), _gap(packet, found, row)
        places = _expected_places(packet, found, row, gap)
        gains.append(
            [
                affinity(wanted, copy)
                + _SAME_PANEL * (printed[at].panel in (lines[row].panel, None))
                + _BETWEEN_ITS_NEIGHBOURS * (at in gap)
                + _IN_ITS_VERY_PLACE * sum(at == expected for expected in places) / 2
                - _THRESHOLD
                # Ties go to the earlier specification line, and then to print order.
                - 1e-6 * rank
                - 1e-9 * (place - rank) ** 2 / len(candidates)
                for place, (at, copy) in enumerate(candidates)
            ]
        )
    for rank, place in _best_assignment(gains) if candidates else ():
        found[rows[rank]] = candidates[place][0]


def _gap(packet: Packet, found: Sequence[int | None], row: int) -> range:
    """The stretch of the proof between the line's nearest paired neighbours on its own panel."""
    lines, printed = packet.specification.lines, packet.proof.lines
    panel = lines[row].panel

    def nearest(rows: range, default: int) -> int:
        for other in rows:
            if (at := found[other]) is not None and lines[other].panel == panel == printed[at].panel:
                return at
        return default

    above = nearest(range(row - 1, -1, -1), -1)
    below = nearest(range(row + 1, len(lines)), len(printed))
    return range(min(above, below) + 1, max(above, below))


def _expected_places(packet: Packet, found: Sequence[int | None], row: int, gap: range) -> tuple[int, int]:
    """Where the line would be if nothing were lost or added above it, and if nothing were below it."""
    lines = packet.specification.lines

    def unpaired(rows: range) -> int:
        return sum(
            1 for _ in takewhile(lambda x: found[x] is None and lines[x].panel == lines[row].panel, rows)
        )

    panel = [at for at in gap if packet.proof.lines[at].panel == lines[row].panel] or [-1]
    return panel[0] + unpaired(range(row - 1, -1, -1)), panel[-1] - unpaired(range(row + 1, len(lines)))


def _best_assignment(gains: list[list[float]]) -> list[tuple[int, int]]:
    """The pairs with the greatest total gain, no row or column used twice."""
    options = [[(row, at) for at, gain in enumerate(each) if gain > 0] for row, each in enumerate(gains)]
    favourites = [max(each, key=lambda pair: gains[pair[0]][pair[1]]) for each in options if each]
    if _is_one_to_one(favourites):
        return favourites
    # Importing SciPy takes longer than checking a thousand packets, so a small contest is simply tried every way.
    if math.prod(len(each) + 1 for each in options) <= _FEW_WAYS:
        ways = (list(filter(None, way)) for way in product(*([*each, None] for each in options)))
        return max(filter(_is_one_to_one, ways), key=lambda way: sum(gains[row][at] for row, at in way))
    from scipy.optimize import linear_sum_assignment

    rows, columns = linear_sum_assignment([[max(gain, 0) for gain in row] for row in gains], maximize=True)
    return [(int(r), int(c)) for r, c in zip(rows, columns, strict=True) if gains[r][c] > 0]


def _is_one_to_one(pairs: list[tuple[int, int]]) -> bool:
    return len({column for _, column in pairs}) == len(pairs)
