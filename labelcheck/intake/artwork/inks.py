"""Make a PDF draw on the screen what its inks would do on the press.

A technical spot colour prints nothing. White ink prints, though it is invisible on a white page. Overprinted ink can
only darken what is under it. Each is imitated with opacity or blending, so the result is for PDFium alone.
"""

from dataclasses import dataclass, replace
from enum import Enum
from typing import Any

from pikepdf import (
    Array,
    Dictionary,
    Name,
    Operator,
    Pdf,
    Stream,
    parse_content_stream,
    unparse_content_stream,
)

from labelcheck.intake.artwork.layers import entry, is_technical

_FILLS = frozenset({"f", "F", "f*"})
_STROKES = frozenset({"S", "s"})
_BOTH = frozenset({"B", "B*", "b", "b*"})
_TEXT = frozenset({"Tj", "TJ", "'", '"'})
_DEVICE = {"g": "/DeviceGray", "rg": "/DeviceRGB", "k": "/DeviceCMYK"}
_DEEPEST_FORM = 30
# White ink is shown as this grey, which stands out from white, black and most colours.
_WHITE_SHOWN, _WHITE_OVER = 0.8, 0.25


class Kind(Enum):
    PROCESS = "process"
    SPOT = "spot"
    SCREEN = "screen"
    TECHNICAL = "technical"
    WHITE = "white"


@dataclass(frozen=True)
class Paint:
    kind: Kind = Kind.PROCESS
    name: str = ""
    overprints: bool = False
    alpha: float = 1.0
    is_blank: bool = False
    """A tint of nothing, or white in process colours."""


@dataclass(frozen=True)
class State:
    fill: Paint = Paint()
    stroke: Paint = Paint()
    zeros_overprint: bool = False
    blend: str = "/Normal"
    text_strokes: bool = False


class Press:
    def __init__(self, document: Pdf) -> None:
        self.document = document
        self.notes: dict[str, None] = {}
        self.changed = False
        self._done: set[tuple[int, int]] = set()

    def imitate(self) -> None:
        for page in self.document.pages:
            resources = entry(page.obj, "/Resources")
            if _has_special_inks(resources, set()) and (
                content := self._rewritten(page, resources, State(), 0)
            ):
                page.obj.Contents = self.document.make_stream(content)

    def _rewritten(self, owner: Any, resources: Any, state: State, depth: int) -> bytes | None:
        written: list[Any] = []
        saved, changed = list[State](), False
        for step in parse_content_stream(owner):
            operator, operands = str(step.operator), step.operands
            if operator == "q":
                saved.append(state)
            elif operator == "Q":
                state = saved.pop() if saved else state
            elif operator == "Do" and operands:
                self._enter(entry(resources, "/XObject").get(str(operands[0])), resources, state, depth)
            elif operator in _FILLS | _STROKES | _BOTH | _TEXT:
                strokes = operator in _STROKES or (operator in _TEXT and state.text_strokes)
                if before := self._imitation(
                    state, state.stroke if strokes else state.fill, strokes, resources
                ):
                    plain = Dictionary(ca=state.fill.alpha, CA=state.stroke.alpha, BM=Name(state.blend))
                    written += [*before, step, _set_state(plain, resources)]
                    changed = True
                    continue
            else:
                state = _after(state, operator, operands, resources)
            written.append(step)
        self.changed |= changed
        return unparse_content_stream(written) if changed else None

    def _enter(self, form: Any, resources: Any, state: State, depth: int) -> None:
        is_form = isinstance(form, Stream) and form.get("/Subtype") == Name.Form
        if is_form and depth < _DEEPEST_FORM and form.objgen not in self._done:
            self._done.add(form.objgen)
            own = entry(form, "/Resources") if "/Resources" in form else resources
            if "/Group" in form:  # A group starts afresh, and is blended as a whole.
                fill, stroke = (replace(paint, alpha=1.0) for paint in (state.fill, state.stroke))
                state = replace(state, fill=fill, stroke=stroke, blend="/Normal")
            if content := self._rewritten(form, own, state, depth + 1):
                form.write(content)

    def _imitation(self, state: State, paint: Paint, strokes: bool, resources: Any) -> list[Any]:
        """What must be set before this paint is used, if anything."""
        unprinted = {
            key: 0
            for key, each in (("/ca", state.fill), ("/CA", state.stroke))
            if each.kind is Kind.TECHNICAL
        }
        overprints = paint.overprints and (
            paint.kind is not Kind.PROCESS or state.zeros_overprint or paint.is_blank
        )
        steps = []
        if paint.kind is Kind.TECHNICAL:
            self.notes[f"The spot colour “{paint.name}”, taken as not printed"] = None
        elif paint.kind is Kind.WHITE and not paint.is_blank:
            steps.append(([_WHITE_OVER if overprints else _WHITE_SHOWN], Operator("G" if strokes else "g")))
            steps += [_set_state(Dictionary(BM=Name.Difference), resources)] if overprints else []
        elif overprints and paint.kind is not Kind.SCREEN and state.blend == "/Normal":
            steps.append(_set_state(Dictionary(BM=Name.Darken), resources))
            if paint.is_blank:
                self.notes["White that is set to overprint, which prints nothing"] = None
        return steps + ([_set_state(Dictionary(unprinted), resources)] if unprinted else [])


def _set_state(settings: Any, resources: Any) -> Any:
    name = "/Press" + "".join(f"{key[1:]}{value}" for key, value in sorted(settings.items())).replace("/", "")
    if not isinstance(resources.get("/ExtGState"), Dictionary):
        resources.ExtGState = Dictionary()
    resources.ExtGState[name] = settings
    return [Name(name)], Operator("gs")


def _after(state: State, operator: str, operands: Any, resources: Any) -> State:
    side, lowered = "stroke" if operator.isupper() else "fill", operator.lower()
    paint: Paint = getattr(state, side)
    if operator == "gs" and operands:
        return _with_settings(state, entry(entry(resources, "/ExtGState"), str(operands[0])))
    if operator == "Tr" and operands:
        return replace(state, text_strokes=operands[0] in (1, 5))
    if lowered == "cs" and operands:
        kind, name = _ink_of(entry(resources, "/ColorSpace").get(str(operands[0]), operands[0]))
        paint = replace(paint, kind=kind, name=name, is_blank=False)
    elif lowered in _DEVICE:
        paint = replace(paint, kind=_ink_of(Name(_DEVICE[lowered]))[0], name="")
    elif lowered not in ("sc", "scn"):
        return state
    if lowered != "cs":
        is_grey = paint.kind is Kind.PROCESS and len(operands) == 1
        paint = replace(paint, is_blank=all(each == is_grey * 1 for each in operands))
    return replace(state, fill=paint) if side == "fill" else replace(state, stroke=paint)


def _with_settings(state: State, settings: Any) -> State:
    fill_overprints = settings.get("/op", settings.get("/OP", state.fill.overprints))
    blend = settings.get("/BM", state.blend)
    return replace(
        state,
        fill=replace(
            state.fill, overprints=fill_overprints is True, alpha=float(settings.get("/ca", state.fill.alpha))
        ),
        stroke=replace(
            state.stroke,
            overprints=settings.get("/OP", state.stroke.overprints) is True,
            alpha=float(settings.get("/CA", state.stroke.alpha)),
        ),
        zeros_overprint=settings.get("/OPM", int(state.zeros_overprint)) == 1,
        blend=str(blend[0] if isinstance(blend, Array) and len(blend) else blend).replace(
            "/Compatible", "/Normal"
        ),
    )


def _ink_of(space: Any) -> tuple[Kind, str]:
    if not isinstance(space, Array) or len(space) < 2:
        return (Kind.PROCESS if space in (Name.DeviceCMYK, Name.DeviceGray) else Kind.SCREEN), ""
    if space[0] == Name.ICCBased:
        return (Kind.PROCESS if space[1].get("/N") == 4 else Kind.SCREEN), ""
    if space[0] not in (Name.Separation, Name.DeviceN):
        return Kind.SCREEN, ""
    listed = space[1].as_list() if isinstance(space[1], Array) else [space[1]]
    names = [bytes(name)[1:].decode(errors="replace") for name in listed]
    for kind, test in ((Kind.TECHNICAL, "technical ink"), (Kind.WHITE, "white ink")):
        if all(
            is_technical(name, test) or (kind is Kind.TECHNICAL and is_technical(name, "technical layer"))
            for name in names
        ):
            return kind, ", ".join(names)
    return Kind.SPOT, ""


def _has_special_inks(resources: Any, seen: set[tuple[int, int]]) -> bool:
    """Most files have none, and then their content need not be parsed."""
    settings = (each for each in entry(resources, "/ExtGState").values() if isinstance(each, Dictionary))
    if any(each.get("/op") or each.get("/OP") for each in settings):
        return True
    if any(
        _ink_of(space)[0] in (Kind.TECHNICAL, Kind.WHITE)
        for space in entry(resources, "/ColorSpace").values()
    ):
        return True
    forms = [
        x for x in entry(resources, "/XObject").values() if isinstance(x, Stream) and x.objgen not in seen
    ]
    seen.update(form.objgen for form in forms)
    return any(_has_special_inks(entry(form, "/Resources"), seen) for form in forms)
