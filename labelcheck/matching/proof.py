"""From pages and a specification to a proof: every word ends in a line, in a finding, or set aside for a reason."""

import re
from collections.abc import Callable, Sequence

from labelcheck.domain.packet import (
    Box,
    PrintedLine,
    Proof,
    Requirement,
    Source,
    Specification,
    SpecificationLine,
    UnreadInk,
)
from labelcheck.domain.page import MarkKind, Page, Rectangle, Step, apart, around
from labelcheck.domain.tolerances import TOLERANCES as T
from labelcheck.matching import leftovers
from labelcheck.matching.attachment import attach
from labelcheck.matching.barcodes import gtin_of, scan
from labelcheck.matching.claims import Claim, Claims
from labelcheck.matching.composing import spaced, spellings, words_of
from labelcheck.matching.graph import Graph, key_of
from labelcheck.matching.likeness import take_likenesses
from labelcheck.matching.splices import doubt_splices, withdraw_spliced_repeats
from labelcheck.matching.tables import check_tables
from labelcheck.matching.ties import mark_broken_ties
from labelcheck.matching.unread import Patch, is_beyond_ocr, likely_places, words_beside
from labelcheck.wording.elements import element_named
from labelcheck.wording.phrases import kinds_in

PanelAt = Callable[[Box], str | None]
_UNSCANNED = "bars that do not scan"
_SAME_LINE = (None, Step.SPACE, Step.CELL, Step.BESIDE)
_LIST_MARKS = ",;"


def match(pages: Sequence[Page], specification: Specification, panel_at: PanelAt = lambda box: None) -> Proof:
    return _Matching(pages, specification.lines, panel_at).proof()


class _Matching:
    def __init__(
        self, pages: Sequence[Page], lines: tuple[SpecificationLine, ...], panel_at: PanelAt
    ) -> None:
        self.graph, self.lines, self.panel_at = Graph(pages), lines, panel_at
        self.claims = Claims(self.graph, lines, lambda path: panel_at(self._box(path)))
        self.printed: list[PrintedLine] = []
        self.ignored = [note for page in pages for note in page.set_aside]
        self.unread: list[UnreadInk] = []

    def proof(self) -> Proof:
        self._scan_barcodes()
        scanned = {each.line for each in self.printed}
        self.claims.settle({place for place, line in enumerate(self.lines) if line.id in scanned})
        withdraw_spliced_repeats(self.claims)
        headings = attach(self.claims)
        take_likenesses(self.claims)
        mark_broken_ties(self.claims)
        check_tables(self.claims)
        doubt_splices(self.claims)
        self._doubt_barcodes_without_bars()
        copy, patches = self._sort_leftovers(headings)
        self.printed += [self._claimed(claim, patches) for claim in self.claims.made]
        self._place_missing(copy, patches)
        return Proof(
            lines=tuple(sorted(self.printed, key=_reading_order)),
            pages=len(self.graph.pages),
            ignored=tuple(dict.fromkeys(self.ignored)),
            unread=tuple(self.unread),
        )

    def _place(self, page: int, box: Rectangle, angle: int = 0) -> Box:
        return self.graph.pages[page].place(box, page + 1, angle)

    def _box(self, path: list[int]) -> Box:
        return self._place(
            self.graph.nodes[path[0]].page, self.graph.box(path), self.graph.run(path[0]).angle
        )

    def _scan_barcodes(self) -> None:
        found = [
            (n, each, scan(each, self.lines))
            for n, page in enumerate(self.graph.pages)
            for each in page.barcodes
        ]
        for number, barcode, (text, line, fault, doubt) in found:
            boxes = [barcode.box, *([barcode.caption.box] if barcode.caption else [])]
            box = self._place(number, around(boxes), barcode.caption.angle if barcode.caption else 0)
            if barcode.value is None:
                wrong = (
                    " (its check digit is wrong)"
                    if len(text) in (8, 12, 13) and text.isdecimal() and not gtin_of(text)
                    else ""
                )
                self.unread.append(UnreadInk(reason=_UNSCANNED, box=box, text=text + wrong))
            if line or fault:
                source = Source.OCR if not barcode.caption else barcode.caption.words[0].source
                shown = text if line else f"{text} ({fault})"
                self.printed.append(
                    PrintedLine(
                        text=shown,
                        panel=self.panel_at(box),
                        source=source,
                        box=box,
                        line=line and line.id,
                        fault=fault,
                        doubt=doubt,
                        is_code=True,
                    )
                )
            elif doubt:
                self.unread.append(
                    UnreadInk(reason="a barcode whose digits could not be confirmed", box=box, text=doubt)
                )
            elif barcode.value is not None:
                self.ignored.append(f"A barcode that the sheet does not give ({barcode.kind}): “{text}”")

    def _doubt_barcodes_without_bars(self) -> None:
        has_bars = any(barcode.linear for page in self.graph.pages for barcode in page.barcodes)
        for claim in self.claims.made if not has_bars else ():
            if "barcode" in kinds_in(claim.wanted.line.element, "artwork") and gtin_of(claim.wanted.text):
                claim.doubt = claim.doubt or "its digits are printed, and no bars were found"

    def _sort_leftovers(self, headings: list[list[int]]) -> tuple[list[list[int]], list[Patch]]:
        """What is left is unapproved copy or unread ink, unless there is evidence that it is neither."""
        graph, claims = self.graph, self.claims
        in_headings = {at for heading in headings for at in heading}
        pieces = list(leftovers.statements(graph, lambda at: claims.is_free(at) and at not in in_headings))
        self.ignored += [
            f"A heading: “{graph.text(each)}”" for each in headings if all(map(claims.is_free, each))
        ]
        reasons = leftovers.technical(graph, pieces, list(claims.owner))
        other_script = any(is_beyond_ocr(line.text) for line in claims.unfound)
        copy = []
        patches = [
            Patch(number, mark.box, mark.kind, mark.text, mark.shapes)
            for number, page in enumerate(graph.pages)
            for mark in page.marks
        ]
        for at, piece in enumerate(pieces):
            text = graph.text(piece)
            if reason := reasons.get(at) or self._is_not_copy(piece, text):
                self.ignored.append(f"{reason}: “{text}”")
            elif leftovers.is_rings_and_strokes(graph, piece) and not self._is_by_copy(piece):
                self.ignored.append("Plain rings or strokes in a graphic, standing apart from the copy")
                patches.append(
                    Patch(graph.nodes[piece[0]].page, graph.box(piece), MarkKind.GRAPHIC, "", len(text))
                )
            elif leftovers.is_illegible(graph, piece) or (
                graph.is_ocr(piece) and (other_script or self._is_cut_off(piece))
            ):
                size = len(text.replace(" ", ""))
                patches.append(
                    Patch(
                        graph.nodes[piece[0]].page,
                        graph.box(piece),
                        MarkKind.LETTERING,
                        text,
                        size,
                        tuple(piece),
                    )
                )
            else:
                copy.append(piece)
        return leftovers.clustered(graph, copy), patches

    def _is_not_copy(self, piece: list[int], text: str) -> str | None:
        if leftovers.is_bullet(text) and self._stands_by_copy(piece):
            return "A bullet or separator"
        below = (
            self.claims.owner.get(edge.to) for edge in self.graph.onward[piece[-1]] if edge.after is None
        )
        # A line that has not been found yet may be under it in other words.
        lines = [*(claim.wanted.line for claim in below if claim), *self.claims.unfound]
        return "A heading" if any(leftovers.is_heading(text, line) for line in lines) else None

    def _stands_by_copy(self, piece: list[int]) -> bool:
        """A dash hard against a figure would be a minus sign, but then it is part of that word."""
        return (
            len(piece) > 1
            or not self.graph.is_ocr(piece)
            or bool(self.graph.onward[piece[0]] or self.graph.backward[piece[0]])
        )

    def _is_by_copy(self, piece: list[int]) -> bool:
        """A lone 0 or 1 on the same line as other words may well be a figure."""
        graph, reach = self.graph, T.column_gap * self.graph.run(piece[0]).size
        beside = (
            edge.to
            for edge in (*graph.backward[piece[0]], *graph.onward[piece[-1]])
            if edge.step in _SAME_LINE
        )
        return any(
            graph.row(at) or (at in self.claims.owner and apart(graph.box(piece), graph.box([at])) < reach)
            for at in beside
        )

    def _is_cut_off(self, piece: list[int]) -> bool:
        repeated = {claim.wanted for claim in self.claims.made if not claim.is_first}
        return any(leftovers.is_part_of_a_word(self.graph.key(piece), wanted) for wanted in repeated)

    def _line(
        self, path: list[int], approved: str, beside_unread: set[int], **more: str | None
    ) -> PrintedLine:
        said, box = spellings(self.graph, path, approved), self._box(path)
        return PrintedLine(
            text=spaced(self.graph, path, said, approved),
            panel=self.panel_at(box),
            source=Source.OCR if self.graph.is_ocr(path) else Source.LIVE_TEXT,
            box=box,
            words=words_of(self.graph, path, said, beside_unread),
        ).model_copy(update=more)

    def _claimed(self, claim: Claim, patches: list[Patch]) -> PrintedLine:
        wanted, label = claim.wanted, claim.wanted.label
        beside = (
            set()
            if self.graph.key(claim.nodes) == wanted.key and key_of(wanted.text[-1])
            else words_beside(self.graph, claim.nodes, patches)
        )
        if label and (
            found := re.match(
                rf"([-–•(]? ?){re.escape(label)}( ?:)?", self.graph.text(claim.nodes), re.IGNORECASE
            )
        ):
            label = f"{found[1]}{label}{found[2] or ''}"
        line = self._line(
            claim.nodes,
            wanted.line.labelled(label).text,
            beside,
            line=wanted.line.id,
            label=label,
            doubt=claim.doubt,
            fault=claim.fault,
        )
        return self._without_list_marks(line, claim) if label is not None else line

    def _without_list_marks(self, line: PrintedLine, claim: Claim) -> PrintedLine:
        """Where nutrition is run on as a sentence, the comma between two rows is neither's."""
        following = self.graph.tight(claim.nodes[-1], True)
        surplus = ")" * (line.text.count(")") > claim.wanted.line.labelled(line.label).text.count(")"))
        if (
            not (surplus or (following and not self.claims.is_free(following.to)))
            or claim.wanted.text[-1] in _LIST_MARKS
        ):
            return line
        ending = re.search(rf"{re.escape(surplus)}[{_LIST_MARKS}.]?$", line.text)
        if not (ending and ending[0]) or (surplus and "(" not in self.graph.run(claim.nodes[0]).text):
            return line
        last = line.words[-1].model_copy(update={"text": line.words[-1].text.removesuffix(ending[0])})
        return line.model_copy(
            update={"text": line.text[: ending.start()], "words": (*line.words[:-1], last)}
        )

    def _place_missing(self, copy: list[list[int]], patches: list[Patch]) -> None:
        everything = " ".join(line.text for line in self.lines)
        unclaimed = [self._line(piece, everything, set()) for piece in copy]
        placed = set()
        # A reworded line is among the unclaimed copy, and it is for the reader to find.
        missing = [line for line in self.claims.unfound if not any(_may_be(line, each) for each in unclaimed)]
        for line, patch in likely_places(missing, patches):
            box = self._box(list(patch.nodes)) if patch.nodes else self._place(patch.page, patch.box)
            doubt = (
                f"it was not found, and may be {patch.kind.value}"
                if patch.kind is not MarkKind.GRAPHIC
                else "it was not found, and may be drawn in a logo or picture"
            )
            self.printed.append(
                PrintedLine(
                    text="", panel=self.panel_at(box), source=Source.OCR, box=box, line=line.id, doubt=doubt
                )
            )
            placed.add(patch)
        self.printed += unclaimed
        self.unread += [
            UnreadInk(
                reason=patch.kind.value,
                box=self._box(list(patch.nodes)) if patch.nodes else self._place(patch.page, patch.box),
                text=patch.text,
            )
            for patch in patches
            if patch.kind is not MarkKind.GRAPHIC and patch not in placed
        ]


def _may_be(line: SpecificationLine, printed: PrintedLine) -> bool:
    return (
        line.requirement is not Requirement.MANDATORY
        and leftovers.subject(printed.text) == element_named(line.element) is not None
    )


def _reading_order(line: PrintedLine) -> tuple[float, ...]:
    assert line.box
    return line.box.page, line.box.y0, line.box.x0
