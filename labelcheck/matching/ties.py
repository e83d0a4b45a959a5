"""Where a line stands is sometimes part of what it says: over a column, in a table's order, under a flavour."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations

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


def _check_sections(claims: Claims) -> None:
    """Two lines of one kind have changed places if each is printed under the heading that the other follows."""
    heading_of, last = {}, None
    for place, line in enumerate(claims.lines):
        if _is_a_heading(line):
            last = place
        elif last is not None:
            heading_of[place] = last
    headings, strays = set(heading_of.values()), defaultdict(list)
    for claim in claims.made:
        own = heading_of.get(claim.wanted.place)
        over = (
            next((x.wanted.place for x in _leading_to(claims, claim) if x.wanted.place in headings), own)
            if own is not None
            else None
        )
        if (
            own is not None
            and over is not None
            and key_of(claims.lines[own].text) != key_of(claims.lines[over].text)
        ):
            strays[_family(claim.wanted.line)].append((claim, own, over))
    for kind, family in strays.items():
        for claim, own, over in family:
            is_swapped = any(
                theirs == over and other.wanted.key != claim.wanted.key for other, theirs, _ in family
            )
            is_another_variety = {_family(claims.lines[own]), _family(claims.lines[over])} == {
                "flavour"
            } and any(
                _family(claims.lines[place]) == kind in _LISTS
                and key_of(claims.lines[place].text) != claim.wanted.key
                for place, heading in heading_of.items()
                if heading == over
            )
            if is_swapped or is_another_variety:
                wrong, right = claims.lines[over].text, claims.lines[own].text
                claim.fault = f"it is printed under “{wrong}”, and belongs under “{right}”"


def _is_a_heading(line: SpecificationLine) -> bool:
    kind, is_short = element_named(line.element), len(line.text.split()) <= _SHORT_HEADING
    names_a_way = (
        is_short
        and kind in (None, "preparation", "storage", "serving")
        and not re.search(r"[.\d]", line.text)
    )
    return (
        kind in ("flavour", "identity")
        or line.text.endswith(":")
        or (bool(_HEADING.search(line.element)) and is_short)
        or names_a_way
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
