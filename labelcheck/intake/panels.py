"""Where the user says that each panel is."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from labelcheck.domain.packet import Box, Specification
from labelcheck.errors import LabelcheckError

_FRACTION = r"\s*(\d?\.\d+|\d)\s*"
_FORM = re.compile(rf"(.+)=\s*([1-9]\d{{0,3}})\s*(?::{_FRACTION},{_FRACTION},{_FRACTION},{_FRACTION})?")


class PanelArea(NamedTuple):
    name: str
    area: Box


def parse_panel(text: str, specification: Specification) -> PanelArea:
    """`NAME=PAGE` or `NAME=PAGE:x0,y0,x1,y1`, in fractions of the trimmed page from its top left."""
    match = _FORM.fullmatch(text.strip())
    x0, y0, x1, y1 = map(float, match.groups()[2:]) if match and match[3] else (0.0, 0.0, 1.0, 1.0)
    if not (match and x0 < x1 <= 1 and y0 < y1 <= 1):
        raise LabelcheckError(f"The panel {text} should look like Front=1 or Back=1:0.5,0,1,1.")
    known = {line.panel.lower(): line.panel for line in specification.lines if line.panel}
    if (name := match[1].strip()).lower() not in known:
        raise LabelcheckError(
            f"The sheet has no panel called {name}. It has: {', '.join(known.values()) or 'none'}."
        )
    return PanelArea(known[name.lower()], Box(int(match[2]), x0, y0, x1, y1))


def panel_at(box: Box, panels: Sequence[PanelArea]) -> str | None:
    """The smallest panel that holds the middle of the box."""
    x, y = (box.x0 + box.x1) / 2, (box.y0 + box.y1) / 2
    holding = [
        ((area.x1 - area.x0) * (area.y1 - area.y0), name)
        for name, area in panels
        if area.page == box.page and area.x0 <= x <= area.x1 and area.y0 <= y <= area.y1
    ]
    return min(holding)[1] if holding else None
