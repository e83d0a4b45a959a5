"""All the approved words may be on the page and still say something else, because of how they run together."""

import re
from collections import Counter
from itertools import pairwise
from statistics import mode

from labelcheck.domain.page import Step, apart
from labelcheck.domain.tolerances import TOLERANCES as T
from labelcheck.matching.claims import Claim, Claims
from labelcheck.matching.graph import SAME_LINE, Graph
from labelcheck.wording.elements import element_named
from labelcheck.wording.phrases import kinds_in

LISTS = ("allergens", "precautionary", "ingredients")
_JUMPS = (Step.BESIDE, Step.COLUMN, Step.NEAR, Step.BELOW)
_DASHES = "-–—−"
_FEW_WORDS = 3
_MOST_LINES = 0.65


def withdraw_spliced_repeats(claims: Claims) -> None:
    """A name that is printed again at the end of another line is a part of that line, and no second printing."""
    for claim in [claim for claim in claims.made if not claim.is_first]:
        for forward in (False, True):
            other, is_mid_sentence = _neighbour(claims, claim, forward)
            is_in_a_list = other and not forward and _is_a_list(other) and len(claim.nodes) <= _FEW_WORDS
            if (
                other
                and other.is_first
                and other.wanted.place != claim.wanted.place
                and (is_mid_sentence or is_in_a_list)
            ):
                claims.withdraw(claim)
                break


def doubt_splices(claims: Claims) -> None:
    dashes = sum(
        node.word.text in _DASHES and claims.is_free(at) for at, node in enumerate(claims.graph.nodes)
    )
    for claim in claims.made:
        claim.doubt = claim.doubt or _runs_on(claims, claim) or _jumps(claims, claim)
        # Several dashes are the bullets of a list.
        if dashes == 1 and _has_a_minus(claims, claim):
            claim.doubt = claim.doubt or "there is a dash before its figure, which may be read as a minus"
    _doubt_lost_printings(claims)


def _runs_on(claims: Claims, claim: Claim) -> str | None:
    other, is_mid_sentence = _neighbour(claims, claim, True)
    if not (other and is_mid_sentence) or claim.wanted.label is not None or other.wanted.label is not None:
        return None
    following = claims.graph.text(other.nodes)
    joins_the_list = _is_a_list(claim) and not _is_a_list(other) and following[0].isalpha()
    joins_the_phrase = (
        following[0].islower()
        and other.wanted.text[0].isupper()
        and claims.graph.text(claim.nodes)[-1].isalpha()
    )
    is_joined = len(other.nodes) <= _FEW_WORDS and (joins_the_list or joins_the_phrase)
    return f"it runs straight on into “{following}”" if is_joined else None


def _jumps(claims: Claims, claim: Claim) -> str | None:
    graph, line = claims.graph, claim.wanted.line
    is_a_phrase = not re.search(r"[\d%]", line.text) and element_named(line.element) != "nutrition"
    is_a_phrase &= "column heading" not in kinds_in(line.element, "artwork")
    for a, b in pairwise(claim.nodes):
        if _is_a_turned_figure(graph, a, b):
            return "one of its figures is set upside down"
        if graph.step(a, b) not in _JUMPS or graph.row(a) or graph.row(b):
            continue
        if stray := _cut_from(claims, claim, a, b):
            return f"its words are set apart, and read more naturally as “{stray}”"
        is_far = graph.run(b).start - graph.run(a).end > T.furthest_beside * graph.run(a).size
        if is_a_phrase and is_far and graph.step(a, b) is Step.BESIDE and graph.nodes[b].key:
            return "its words are set too far apart to be read together"
    return None


def _is_a_turned_figure(graph: Graph, a: int, b: int) -> bool:
    """A live 6 that is turned over is still a 6 in the file, and a 9 on the pack."""
    first, second = graph.run(a), graph.run(b)
    is_turned = (first.angle - second.angle) % 360 == 180 and not (first.curved or second.curved)
    return is_turned and (first.text.isdecimal() or second.text.isdecimal())


def _is_a_list(claim: Claim) -> bool:
    return element_named(claim.wanted.line.element) in LISTS


def _neighbour(claims: Claims, claim: Claim, forward: bool) -> tuple[Claim | None, bool]:
    """The line that is set hard against one end of this one, and whether no sentence ends between them."""
    graph, end = claims.graph, claim.nodes[-1 if forward else 0]
    edge = graph.tight(end, forward)
    if edge and graph.nodes[edge.to].word.text in f"/{_DASHES}" and claims.is_free(edge.to):
        edge = graph.tight(edge.to, forward)
    other = claims.owner.get(edge.to) if edge and edge.step is not Step.CELL else None
    if not (edge and other) or (
        edge.step is Step.WRAP and not graph.nodes[edge.to if forward else end].word.text[0].islower()
    ):
        return None, False
    return other, not graph.ends_a_sentence(end if forward else edge.to)


def _has_a_minus(claims: Claims, claim: Claim) -> bool:
    """Whether a dash that is in no line stands close before one of its figures, and is not between two lines."""
    graph = claims.graph
    return any(
        claims.is_free(dash)
        and graph.nodes[dash].word.text in _DASHES
        and step in SAME_LINE
        and apart(graph.box([dash]), graph.box([at])) < T.overhang * graph.run(at).size
        and not ((before := graph.tight(dash, False)) and claims.owner.get(before.to, claim) is not claim)
        for at in claim.nodes
        if graph.nodes[at].word.text[0].isdecimal()
        for dash, step, _ in graph.backward[at]
    )


def _cut_from(claims: Claims, claim: Claim, a: int, b: int) -> str | None:
    """The words that a reader would put together instead, where the line jumps from `a` to `b`."""
    graph = claims.graph
    for at, forward in ((a, True), (b, False)):
        for edge in (graph.onward if forward else graph.backward)[at]:
            first, second = (at, edge.to) if forward else (edge.to, at)
            other = claims.owner.get(edge.to)
            if (
                other
                and other.wanted.place != claim.wanted.place
                and _reads_on(graph, first, second, edge.step)
            ):
                return f"{graph.run(first).text} {graph.run(second).text}"
    return None


def _reads_on(graph: Graph, first: int, second: int, step: Step | None) -> bool:
    if graph.ends_a_sentence(first) or step not in (Step.WRAP, Step.NEXT_LINE, Step.SPACE):
        return False
    is_negated = any("negation" in kinds_in(graph.run(at).text, "artwork") for at in (first, second))
    return is_negated or (step is Step.WRAP and graph.nodes[second].word.text[0].islower())


def _doubt_lost_printings(claims: Claims) -> None:
    """Where one label is stepped several times, each printing must have every line."""
    printings = Counter(claim.wanted.place for claim in claims.made)
    steps = mode(printings.values()) if printings else 1
    is_stepped = sum(count >= steps for count in printings.values()) >= max(
        2, _MOST_LINES * len(claims.lines)
    )
    for claim in claims.made if is_stepped else ():
        if (count := printings[claim.wanted.place]) < steps and (
            _is_a_list(claim) or len(printings) - 1 == sum(x >= steps for x in printings.values())
        ):
            claim.doubt = (
                claim.doubt or f"most lines are printed {steps} times, and this one was found only {count}"
            )
