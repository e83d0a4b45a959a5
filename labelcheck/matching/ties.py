"""Where a line stands is sometimes part of what it says: over a column, in a table's order, under a flavour."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from itertools import combinations, islice
from typing import NamedTuple

from labelcheck.domain.packet import SpecificationLine
from labelcheck.domain.page import Step, Table, apart
from labelcheck.matching.claims import Claim, Claims
from labelcheck.matching.graph import key_of
from labelcheck.wording.elements import element_named

_HEADING = re.compile(r"head(ing|er)|title|method|appliance", re.IGNORECASE)
_LISTS = ("allergens", "precautionary", "ingredients")
_SHORT_HEADING = 4
_FURTHEST_UP = 40


def mark_broken_ties(claims: Claims) -> None:
    for number, page in enumerate(claims.graph.pages):
        for table in page.tables:
            _check_table(claims, number, table)
    _check_sections(claims)


def _check_table(claims: Claims, page: int, table: Table) -> None:
    graph = claims.graph

    def owners(runs: tuple[int, ...]) -> list[Claim]:
        found = (claims.owner.get(at) for run in runs for at in graph.words_of[page, run])
        return [claim for claim in dict.fromkeys(found) if claim]

    rows = list(dict.fromkeys(claim for row in table.rows for claim in owners(row.figures)[:1]))
    for claim in _out_of_order(rows):
        claim.fault = "its row is not in the order that the sheet gives"
    headings = [claim for claim in owners(table.headings) if claim not in rows]
    for a, b in combinations(headings, 2):
        left, right = sorted((a, b), key=lambda claim: graph.run(claim.nodes[0]).start)
        is_beside = max(graph.run(at).end for at in left.nodes) < min(
            graph.run(at).start for at in right.nodes
        )
        is_level = any(
            abs(graph.run(x).baseline - graph.run(y).baseline) < graph.run(x).size
            for x in a.nodes
            for y in b.nodes
        )
        if (
            is_beside
            and is_level
            and left.wanted.place > right.wanted.place
            and left.wanted.key != right.wanted.key
        ):
            a.fault = b.fault = "it stands over another heading's column"


def _out_of_order(rows: list[Claim]) -> list[Claim]:
    """The fewest rows that would have to move. A table that is printed again lower down starts afresh."""
    rows = [claim for claim in rows if claim.is_first == rows[0].is_first]
    if len({claim.wanted.key for claim in rows}) < len(rows):
        return []
    chains: list[list[Claim]] = []
    for claim in rows:
        length = bisect_left(chains, claim.wanted.place, key=lambda chain: chain[-1].wanted.place)
        chains[length : length + 1] = [[*(chains[length - 1] if length else ()), claim]]
    return [claim for claim in rows if claim not in chains[-1]]


class _Stray(NamedTuple):
    """A printing, the heading that it follows in the sheet, and the other heading that it is printed under."""

    claim: Claim
    own: int
    over: int


def _check_sections(claims: Claims) -> None:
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
        if has_changed_places or (rivals and kind in _LISTS and _heading_kind(lines[own]) == "flavour"):
            claim.fault = f"it is printed under “{lines[over].text}”, and belongs under “{lines[own].text}”"


def _strays(claims: Claims, heading_of: dict[int, int]) -> Iterator[_Stray]:
    lines, headings = claims.lines, set(heading_of.values())
    for claim in claims.made:
        own, kind = heading_of.get(claim.wanted.place), _family(claim.wanted.line)
        if own is None or kind == "nutrition" or claims.graph.row(claim.nodes[0]):
            continue
        # An instruction is as close to its heading on the proof as in the sheet. A list may be further down.
        passed = islice(
            _leading_to(claims, claim), _FURTHEST_UP if kind in _LISTS else claim.wanted.place - own
        )
        over = next((each.wanted.place for each in passed if each.wanted.place in headings), own)
        if _heading_kind(lines[own]) == _heading_kind(lines[over]) and key_of(lines[own].text) != key_of(
            lines[over].text
        ):
            yield _Stray(claim, own, over)


def _heading_kind(line: SpecificationLine) -> str | None:
    kind, is_short = element_named(line.element), len(line.text.split()) <= _SHORT_HEADING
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


def _leading_to(claims: Claims, claim: Claim) -> Iterator[Claim]:
    """The lines that the eye passes on its way back from this one: at each step, the closest to its left or above."""
    graph, at = claims.graph, claim.nodes[0]
    for _ in range(_FURTHEST_UP):
        run = graph.run(at)
        edges = [
            edge
            for edge in graph.backward[at]
            if edge.after is None
            and edge.step not in (Step.COLUMN, Step.NEAR)
            and claims.owner.get(edge.to) is not claim
        ]
        edges.sort(key=lambda edge: apart(run.box, graph.run(edge.to).box))
        if not edges:
            return
        at = edges[0].to
        if owner := claims.owner.get(at):
            yield (claim := owner)
            at = owner.nodes[0]
