"""Give each line the unclaimed words that are part of its statement. Finding it as a substring proves nothing."""

import re

from rapidfuzz import fuzz

from labelcheck.domain.packet import Requirement
from labelcheck.domain.page import Step, apart
from labelcheck.matching.claims import Claim, Claims
from labelcheck.matching.graph import SAME_LINE, Graph, key_of
from labelcheck.matching.leftovers import is_heading, is_part_of_a_word, subject
from labelcheck.wording.elements import element_named

_STILL_THE_LINE, _STILL_A_REPEAT = 40, 70


def attach(claims: Claims) -> list[list[int]]:
    """Returns the headings that stand before lines, which are set aside."""
    headings: list[list[int]] = []
    for claim in claims.made:
        _take_its_own_marks(claims, claim)
    for across_sentences in (False, True):
        for claim in sorted(claims.made, key=lambda claim: claim.is_exact):
            for forward in (True, False):
                while stretch := _stretch(claims, claim, forward, across_sentences, headings):
                    claims.extend(claim, stretch, forward)
    for claim in list(claims.made):
        _take_its_row(claims, claim)
        alike = fuzz.ratio(
            *(re.sub(r"\d", "0", key) for key in (claims.graph.key(claim.nodes), claim.wanted.key))
        )
        if alike < (_STILL_THE_LINE if claim.is_first else _STILL_A_REPEAT) and not (
            claim.is_first and claim.wanted.label
        ):
            claims.withdraw(claim)
    return headings


def _take_its_own_marks(claims: Claims, claim: Claim) -> None:
    """A dagger, bullet or ℮ that the approved copy starts or ends with may stand well apart from the words."""
    for forward in (True, False):
        while mark := _next_own_mark(claims, claim, forward):
            claims.extend(claim, mark, forward)


def _next_own_mark(claims: Claims, claim: Claim, forward: bool) -> list[int]:
    graph, end = claims.graph, claim.nodes[-1 if forward else 0]
    approved, printed = (
        _outer_marks("".join(x.split()), forward) for x in (claim.wanted.text, graph.text(claim.nodes))
    )
    lacking = approved[len(printed) :]
    for at, _, _ in (graph.onward if forward else graph.backward)[end] if lacking else ():
        outward = graph.nodes[at].word.text[:: 1 if forward else -1]
        if claims.is_free(at) and lacking.startswith(outward) and _is_nearest(graph, end, at, forward):
            return [at]
    return []


def _is_nearest(graph: Graph, word: int, mark: int, forward: bool) -> bool:
    """A mark belongs to the word that it stands closest to."""
    beyond = graph.tight(mark, forward)
    if not beyond or beyond.step is Step.WRAP:
        return True
    is_on_its_line = graph.step(*((word, mark) if forward else (mark, word))) in SAME_LINE
    return is_on_its_line and apart(graph.box([word]), graph.box([mark])) <= apart(
        graph.box([mark]), graph.box([beyond.to])
    )


def _outer_marks(text: str, at_the_end: bool) -> str:
    """The marks after the last letter or digit, or before the first, from the inside outward."""
    inward = text[::-1] if at_the_end else text
    return inward[: next((at for at, each in enumerate(inward) if key_of(each)), len(inward))][::-1]


def _stretch(
    claims: Claims, claim: Claim, forward: bool, across_sentences: bool, headings: list[list[int]]
) -> list[int]:
    """The free words that go on from one end of a claim, as far as the end of their sentence."""
    graph, found = claims.graph, list[int]()
    end = at = claim.nodes[-1 if forward else 0]
    first = graph.tight(at, forward)
    while (edge := graph.tight(at, forward)) and claims.is_free(edge.to) and edge.to not in found[-50:]:
        if (graph.is_separator(edge.to) and not _is_within(claims, edge.to, forward)) or (
            found and graph.ends_a_sentence(at if forward else edge.to)
        ):
            break
        found.append(at := edge.to)
    if not (found and first):
        return []
    if len(found) == 1 and not graph.key(found) and not _is_nearest(graph, end, found[0], forward):
        return []
    found = found if forward else found[::-1]
    if first.step is not None and all(map(graph.is_doubtful, found)):
        return []  # An ornament beside the line. It is held as unread.
    if _is_cut_off(claims, claim, found):
        return []
    if not forward and is_heading(graph.text(found), claim.wanted.line) and claim.is_exact:
        headings += [found] if found not in headings else []
        return []
    if graph.key(found) and graph.ends_a_sentence(end if forward else first.to):
        return found if across_sentences and not _may_be_another_line(claims, claim, found) else []
    return found


def _is_within(claims: Claims, separator: int, forward: bool) -> bool:
    """A dash or a slash with unclaimed words beyond it joins them on. A bullet or a bar does not."""
    beyond = claims.graph.tight(separator, forward)
    return (
        claims.graph.nodes[separator].word.text in "-/–—" and beyond is not None and claims.is_free(beyond.to)
    )


def _may_be_another_line(claims: Claims, claim: Claim, words: list[int]) -> bool:
    """A sentence next to a line may be a rewording of one that has not been found."""
    about, own = subject(claims.graph.text(words)), element_named(claim.wanted.line.element)
    return any(
        element_named(line.element) == about != own
        or (claim.is_exact and line.requirement is Requirement.ADAPTABLE)
        for line in claims.unfound
    )


def _take_its_row(claims: Claims, claim: Claim) -> None:
    graph = claims.graph
    page = graph.nodes[claim.nodes[0]].page
    for row in dict.fromkeys(filter(None, map(graph.row, claim.nodes))):
        rest = (at for run in row.figures for at in graph.words_of[page, run])
        claims.extend(claim, [at for at in rest if claims.is_free(at) and not graph.is_doubtful(at)], True)


def _is_cut_off(claims: Claims, claim: Claim, words: list[int]) -> bool:
    key, printings = claims.graph.key(words), sum(each.wanted is claim.wanted for each in claims.made)
    return printings > 2 and claims.graph.is_ocr(words) and is_part_of_a_word(key, claim.wanted)
