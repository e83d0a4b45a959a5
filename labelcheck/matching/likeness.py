"""Lines that no path matched: they may be much like a statement that is left over, or be a logo read in pieces."""

from rapidfuzz import fuzz

from labelcheck.domain.page import apart
from labelcheck.domain.tolerances import TOLERANCES as T
from labelcheck.matching.claims import Claim, Claims
from labelcheck.matching.leftovers import is_illegible, statements

_ALIKE, _PART_ALIKE = 50, 75
_SHORTEST_PART = 4


def take_likenesses(claims: Claims) -> None:
    graph = claims.graph
    pieces = list(statements(graph, claims.is_free))
    forms = claims.unfound_forms
    pairs = (
        (fuzz.ratio(form.key, graph.key(piece)), at, piece)
        for at, form in enumerate(forms)
        for piece in pieces
    )
    for alike, at, piece in sorted((pair for pair in pairs if pair[0] >= _ALIKE), reverse=True):
        is_open = forms[at].line in claims.unfound and all(map(claims.is_free, piece))
        if is_open and (alike > _ALIKE or len(piece) > 1) and not is_illegible(graph, piece):
            claims.grant(forms[at], piece, False)
    for form in (form for form in claims.unfound_forms if len(form.words) <= T.longest_logo):
        parts = [
            words
            for words in _loose_runs(claims)
            if graph.is_ocr(words) and _is_a_part(graph.key(words), form.key, "")
        ]
        if words := max(parts, key=lambda words: len(graph.key(words)), default=None):
            claims.grant(form, list(words), False).doubt = "only a part of it could be read"
    for claim in claims.made:
        if not claim.is_exact and len(claim.wanted.words) <= T.longest_logo:
            _take_scattered_words(claims, claim)


def _loose_runs(claims: Claims) -> list[range]:
    return [
        words
        for words in claims.graph.words_of.values()
        if all(map(claims.is_free, words)) and not claims.graph.row(words[0])
    ]


def _is_a_part(key: str, line: str, found: str) -> bool:
    if key.isdecimal() or len(key) < _SHORTEST_PART:
        return len(key) > 1 and line.count(key) > found.count(key)
    return (
        len(key) < len(line)
        and fuzz.partial_ratio(key, line) >= _PART_ALIKE
        and not (key in found and line.count(key) <= found.count(key))
    )


def _take_scattered_words(claims: Claims, claim: Claim) -> None:
    """The words of a logo or a flash may all be there, in no order that can be followed."""
    graph, page = claims.graph, claims.graph.nodes[claim.nodes[0]].page
    for words in [words for words in _loose_runs(claims) if graph.nodes[words[0]].page == page] * 2:
        if claims.is_free(words[0]) and _is_a_part(
            graph.key(words), claim.wanted.key, graph.key(claim.nodes)
        ):
            reach = T.logo_reach * max(graph.run(words[0]).size, graph.run(claim.nodes[0]).size)
            if apart(graph.box(words), graph.box(claim.nodes)) < reach:
                claims.extend(claim, list(words), not claim.wanted.key.startswith(graph.key(words)))
                claim.doubt = "its words are there, but not in an order that could be followed"
