"""Copy says something about the heading or flavour that it stands under."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from labelcheck.domain.packet import SpecificationLine
from labelcheck.domain.page import Step, apart
from labelcheck.domain.tolerances import TOLERANCES as T
from labelcheck.matching.claims import Claim, Claims
from labelcheck.matching.graph import Graph, key_of
from labelcheck.matching.splices import LISTS
from labelcheck.wording.elements import element_named
from labelcheck.wording.phrases import kinds_in

_HEADING = re.compile(r"head(ing|er)|title|method|appliance", re.IGNORECASE)

_SHORT_HEADING = 4
_FURTHEST_UP = 40


class _Stray(NamedTuple):
    """A printing, the heading that it follows in the sheet, and the other heading that it is printed under."""

    claim: Claim
    own: int
    over: int


def mark_broken_ties(claims: Claims) -> None:
    """A sheet's order is not a layout, so a line is out of place only under a rival of its own heading."""
    lines, heading_of, last = claims.lines, {}, None
    for place, line in enumerate(lines):
        if _heading_kind(line):
            last = place
        elif last is not None:
            heading_of[place] = last
    strays = list(_strays(claims, heading_of))
    for claim, own, over in strays:
        kind = _family(claim.wanted.line)
        rivals = [
            place
            for place, heading in heading_of.items()
            if heading == over and _family(lines[place]) == kind
        ]
        rivals = [place for place in rivals if key_of(lines[place].text) != claim.wanted.key]
        has_changed_places = any(other.claim.wanted.place in rivals for other in strays)
        reason = f"it is printed under “{lines[over].text}”, and belongs under “{lines[own].text}”"
        if has_changed_places or (rivals and kind in LISTS and _heading_kind(lines[own]) == "flavour"):
            claim.fault = reason
        elif rivals and _heading_kind(lines[own]) == "heading" and _is_straight_under(claims, claim, over):
            claim.doubt = claim.doubt or reason


def _is_straight_under(claims: Claims, claim: Claim, heading: int) -> bool:
    return any(each.wanted.place == heading for each in islice(leading_to(claims, claim), 1))


def _strays(claims: Claims, heading_of: dict[int, int]) -> Iterator[_Stray]:
    lines, headings = claims.lines, set(heading_of.values())
    for claim in claims.made:
        own, kind = heading_of.get(claim.wanted.place), _family(claim.wanted.line)
        if own is None or kind == "nutrition" or claims.graph.row(claim.nodes[0]):
            continue
        # An instruction is as close to its heading on the proof as in the sheet. A list may be further down.
        passed = islice(
            leading_to(claims, claim), _FURTHEST_UP if kind in LISTS else claim.wanted.place - own
        )
        over = next((each.wanted.place for each in passed if each.wanted.place in headings), None)
        if over is None:
            # A page that has just one such heading is all under it.
            page = claims.graph.nodes[claim.nodes[0]].page
            there = (
                each.wanted.place for each in claims.made if claims.graph.nodes[each.nodes[0]].page == page
            )
            rivals = {
                place
                for place in there
                if place in headings and _heading_kind(lines[place]) == _heading_kind(lines[own])
            }
            over = rivals.pop() if len(rivals) == 1 else own
        if _heading_kind(lines[own]) == _heading_kind(lines[over]) and key_of(lines[own].text) != key_of(
            lines[over].text
        ):
            yield _Stray(claim, own, over)


def _heading_kind(line: SpecificationLine) -> str | None:
    kind, is_short = element_named(line.element), len(line.text.split()) <= _SHORT_HEADING
    if "heads a list" in kinds_in(line.text, "artwork"):
        return "heading"
    if kind in ("flavour", "identity"):
        return kind
    names_a_way = kind in (None, "preparation", "storage", "serving") and not re.search(r"[.\d]", line.text)
    return (
        "heading"
        if line.text.endswith(":") or (is_short and (names_a_way or _HEADING.search(line.element)))
        else None
    )


def _family(line: SpecificationLine) -> str:
    return element_named(line.element) or key_of(re.sub(r"\(.*|\d+", "", line.element))


def leading_to(claims: Claims, claim: Claim) -> Iterator[Claim]:
    """The lines that the eye passes on its way back from this one: at each step, the closest to its left or above."""
    graph, passed = claims.graph, {claim}
    at: int | None = claim.nodes[0]
    for _ in range(_FURTHEST_UP):
        if at is None or (at := _before(claims, at, passed)) is None:
            return
        if owner := claims.owner.get(at):
            passed.add(owner)
            yield owner
        at = owner.nodes[0] if owner else graph.words_of[graph.nodes[at].page, graph.nodes[at].run][0]


def _before(claims: Claims, at: int, passed: set[Claim]) -> int | None:
    graph, run = claims.graph, claims.graph.run(at)
    edges = [
        edge
        for edge in graph.backward[at]
        if edge.after is None
        and edge.step not in (Step.COLUMN, Step.NEAR)
        and claims.owner.get(edge.to) not in passed
    ]

    def is_a_heading(word: int) -> bool:
        return word in claims.owner and bool(_heading_kind(claims.owner[word].wanted.line))

    edges = [edge for edge in edges if edge.step is not Step.BESIDE or is_a_heading(edge.to)]
    closest = min(edges, key=lambda edge: apart(run.box, graph.run(edge.to).box), default=None)
    # Headings may stand down the left, as in a table. Then what is above is only the row before.
    on_the_left = [edge.to for edge in edges if edge.step is Step.BESIDE and is_a_heading(edge.to)]
    if (
        on_the_left
        and not (closest and is_a_heading(closest.to))
        and graph.run(on_the_left[0]).size < T.sizes_alike * run.size
    ):
        return on_the_left[0]
    return closest.to if closest else _far_above(graph, at)


def _far_above(graph: Graph, at: int) -> int | None:
    """The last word of the nearest run that stands over this one, at any distance."""
    page, run = graph.nodes[at].page, graph.run(at)
    above = [
        (other.baseline, place)
        for place, other in enumerate(graph.pages[page].runs)
        if other.angle == run.angle
        and other.baseline < run.baseline - run.size
        and other.start < run.end
        and run.start < other.end
    ]
    return graph.words_of[page, max(above)[1]][-1] if above else None
