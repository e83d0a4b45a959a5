"""Find the rows of dots that lead the eye across a table. OCR would take some of them for points."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from labelcheck.domain.tolerances import TOLERANCES as T
from labelcheck.intake.artwork.fragment import LEADER_DOTS

Dot = tuple[int, int, int, int]


def leader_dots(shapes: NDArray[np.float32], edges: NDArray[np.uint8]) -> Iterator[Dot]:
    """Dots that follow each other at an even pitch, with nothing between them, across the page or down it."""
    short, long = np.sort(shapes[:, 2:] - shapes[:, :2], axis=1).T
    dots = shapes[(short > 1) & (long <= T.largest_dot) & (long <= short + 2)].astype(int).tolist()
    yield from (dot for row in _rows([(a, b, c, d) for a, b, c, d in dots], edges) for dot in row)
    yield from (
        (b, a, d, c) for row in _rows([(b, a, d, c) for a, b, c, d in dots], edges.T) for a, b, c, d in row
    )


def _rows(dots: list[Dot], edges: NDArray[np.uint8]) -> Iterator[list[Dot]]:
    level: dict[int, list[Dot]] = defaultdict(list)
    for dot in dots:
        # A row's dots may differ by a pixel, so each is tried in two bands.
        for band in {(dot[1] + dot[3]) // 4, (dot[1] + dot[3] + 2) // 4}:
            level[band].append(dot)
    for found in level.values():
        row: list[Dot] = []
        for before, after in pairwise([*sorted(found), None]) if len(found) >= LEADER_DOTS else ():
            assert before
            row.append(before)
            if not (after and _follows(row, after, edges)):
                yield from [row] if len(row) >= LEADER_DOTS and _stands_alone(row, edges) else []
                # The gap before the first dot may be the uneven one.
                row = row[-1:] if after and len(row) == 2 and _follows(row[-1:], after, edges) else []


def _follows(row: list[Dot], dot: Dot, edges: NDArray[np.uint8]) -> bool:
    x0, y0, x1, y1 = row[-1]
    pitch, usual = dot[0] - x0, (x0 - row[0][0]) / (len(row) - 1) if len(row) > 1 else dot[0] - x0
    is_even = (
        abs(pitch - usual) <= T.uneven_pitch
        and pitch <= T.widest_leader * (x1 - x0)
        and abs(dot[3] - dot[1] - (y1 - y0)) <= 2
    )
    return is_even and not edges[y0:y1, x1 : dot[0]].any()


def _stands_alone(row: list[Dot], edges: NDArray[np.uint8]) -> bool:
    """A letter printed in dots has more of them just above or below."""
    (x0, y0, _, y1), x1 = row[1], row[-2][2]
    return bool(
        max(
            edges[max(0, 2 * y0 - y1) : max(0, y0 - 1), x0:x1].sum(), edges[y1 + 1 : 2 * y1 - y0, x0:x1].sum()
        )
        < edges[y0:y1, x0:x1].sum() / 2
    )
