"""Arrange a label's blocks as a carton or as a stepped sheet, and draw the proof."""

from collections.abc import Sequence
from typing import NamedTuple

from labelcheck.evaluation.building.artwork.design import Colours
from labelcheck.evaluation.building.artwork.labels.label import Feature, Label
from labelcheck.evaluation.building.artwork.labels.setting import MEASURE, Look, Setting, choose_look
from labelcheck.evaluation.building.artwork.layout import END, SIDE, Filled, Panel, draw_panel
from labelcheck.evaluation.building.artwork.pen import MM, Box, Pen
from labelcheck.evaluation.building.artwork.typesetting import Block, depth

_GAP, _STEP_GAP = 7, 4 * MM
_ACROSS = 2


class _Face(NamedTuple):
    blocks: Sequence[Block]
    measure: float
    colours: Colours

    @property
    def width(self) -> float:
        return self.measure + 2 * SIDE

    @property
    def height(self) -> float:
        return depth(self.blocks, self.measure, _GAP) + 2 * END

    def placed(self, x: float, y: float, height: float) -> Filled:
        return Filled(Panel(Box(x, y, self.width, height)), self.colours, [self.blocks], _GAP)


def draw_label(label: Label, outlined: bool) -> bytes:
    """The page is made to fit the copy, so no type has to shrink."""
    look, stepped = choose_look(label, label.draft.random), Feature.STEPPED in label.features
    parts, margin = (_stepped(label, look), _STEP_GAP) if stepped else (_carton(label, look), 0)
    boxes, pen = [part.panel.box for part in parts], Pen(outlined)
    with pen.page(max(b.x + b.width for b in boxes) + margin, max(b.y + b.height for b in boxes) + margin):
        for part in parts:
            draw_panel(pen, part, look.design.ornament)
    return pen.finish()


def _carton(label: Label, look: Look) -> list[Filled]:
    setting, design = Setting(label, look, printing=0), look.design
    faces = [_Face([*setting.front()], MEASURE, design.front), _Face([*setting.back()], MEASURE, design.back)]
    if Feature.TABLE in label.features:
        faces.append(_Face(*setting.side(), design.back))
    height = max(face.height for face in faces)
    return [face.placed(sum(other.width for other in faces[:at]), 0, height) for at, face in enumerate(faces)]


def _stepped(label: Label, look: Look) -> list[Filled]:
    settings = [Setting(label, look, printing) for printing in range(label.printings)]
    faces = [_Face([*each.front(), *each.back()], MEASURE, look.design.front) for each in settings]
    height = max(face.height for face in faces)
    return [
        face.placed(
            _STEP_GAP + at % _ACROSS * (face.width + _STEP_GAP),
            _STEP_GAP + at // _ACROSS * (height + _STEP_GAP),
            height,
        )
        for at, face in enumerate(faces)
    ]
