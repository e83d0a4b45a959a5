"""What is in no line is unapproved copy or unread ink, unless there is evidence that it is neither."""

from typing import NamedTuple

from labelcheck.domain.page import MarkKind, apart
from labelcheck.domain.tolerances import TOLERANCES as T
from labelcheck.matching import leftovers
from labelcheck.matching.claims import Claims
from labelcheck.matching.graph import SAME_LINE
from labelcheck.matching.unread import Patch, is_beyond_ocr


class Account(NamedTuple):
    copy: list[list[int]]
    patches: list[Patch]
    set_aside: list[str]


def account_for_the_rest(claims: Claims, headings: list[list[int]]) -> Account:
    graph, in_headings = claims.graph, {at for heading in headings for at in heading}
    pieces = list(leftovers.statements(graph, lambda at: claims.is_free(at) and at not in in_headings))
    set_aside = [f"A heading: “{graph.text(each)}”" for each in headings if all(map(claims.is_free, each))]
    technical = leftovers.technical(graph, pieces, list(claims.owner))
    other_script = any(is_beyond_ocr(line.text) for line in claims.unfound)
    repeated = {claim.wanted for claim in claims.made if not claim.is_first}
    copy = []
    patches = [
        Patch(at, x.box, x.kind, x.text, x.shapes) for at, page in enumerate(graph.pages) for x in page.marks
    ]
    for at, piece in enumerate(pieces):
        text, page, box = graph.text(piece), graph.nodes[piece[0]].page, graph.box(piece)
        is_cut_off = any(leftovers.is_part_of_a_word(graph.key(piece), wanted) for wanted in repeated)
        if reason := technical.get(at) or _why_not_copy(claims, piece, text):
            set_aside.append(f"{reason}: “{text}”")
        elif leftovers.is_rings_and_strokes(graph, piece) and not _is_by_copy(claims, piece):
            set_aside.append("Plain rings or strokes in a graphic, standing apart from the copy")
            patches.append(Patch(page, box, MarkKind.GRAPHIC, "", len(text)))
        elif leftovers.is_illegible(graph, piece) or (graph.is_ocr(piece) and (other_script or is_cut_off)):
            patches.append(
                Patch(page, box, MarkKind.LETTERING, text, len(text.replace(" ", "")), tuple(piece))
            )
        else:
            copy.append(piece)
    return Account(leftovers.clustered(graph, copy), patches, set_aside)


def _why_not_copy(claims: Claims, piece: list[int], text: str) -> str | None:
    if leftovers.is_bullet(text):
        return "A bullet or separator"
    after = (claims.owner.get(edge.to) for edge in claims.graph.onward[piece[-1]] if edge.after is None)
    # A line that has not been found yet may be under it in other words.
    lines = [*(claim.wanted.line for claim in after if claim), *claims.unfound]
    return "A heading" if any(leftovers.is_heading(text, line) for line in lines) else None


def _is_by_copy(claims: Claims, piece: list[int]) -> bool:
    """A lone 0 or 1 on the same line as other words may well be a figure."""
    graph, reach = claims.graph, T.column_gap * claims.graph.run(piece[0]).size
    beside = (
        edge.to for edge in (*graph.backward[piece[0]], *graph.onward[piece[-1]]) if edge.step in SAME_LINE
    )
    smallest = graph.run(piece[0]).size / T.icon
    return any(
        graph.row(at) or (at in claims.owner and apart(graph.box(piece), graph.box([at])) < reach)
        for at in beside
        if graph.run(at).size > smallest
    )
