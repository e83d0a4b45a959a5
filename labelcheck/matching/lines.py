"""Make printed lines of paths, barcodes and unread ink."""

import re
from collections.abc import Callable, Container, Sequence

from labelcheck.domain.packet import (
    Box,
    PrintedLine,
    Source,
    SpecificationLine,
)
from labelcheck.domain.page import Barcode, MarkKind
from labelcheck.matching.barcodes import Scan
from labelcheck.matching.claims import Claim, Claims
from labelcheck.matching.composing import spaced, spellings, words_of
from labelcheck.matching.graph import Graph, key_of
from labelcheck.matching.unread import Patch, words_beside

PanelAt = Callable[[Box], str | None]
_LIST_MARKS = ",;"


class Lines:
    def __init__(self, graph: Graph, panel_at: PanelAt) -> None:
        self.graph, self.panel_at = graph, panel_at

    def box(self, path: Sequence[int]) -> Box:
        page = self.graph.nodes[path[0]].page
        return self.graph.pages[page].place(self.graph.box(path), page + 1, self.graph.run(path[0]).angle)

    def box_of(self, patch: Patch) -> Box:
        return (
            self.box(patch.nodes)
            if patch.nodes
            else self.graph.pages[patch.page].place(patch.box, patch.page + 1)
        )

    def of_words(self, path: list[int], approved: str, beside_unread: Container[int] = ()) -> PrintedLine:
        said, box = spellings(self.graph, path, approved), self.box(path)
        return PrintedLine(
            text=spaced(self.graph, path, said, approved),
            panel=self.panel_at(box),
            source=Source.OCR if self.graph.is_ocr(path) else Source.LIVE_TEXT,
            box=box,
            words=words_of(self.graph, path, said, beside_unread),
        )

    def of_claim(self, claim: Claim, claims: Claims, patches: list[Patch]) -> PrintedLine:
        graph, wanted, label = self.graph, claim.wanted, claim.wanted.label
        lacks_nothing = graph.key(claim.nodes) == wanted.key and key_of(wanted.text[-1])
        # A label may be set with a dash or bracket before it, and a colon after.
        dressed = re.match(
            rf"([-–•(]? ?){re.escape(label or '')}( ?:)?", graph.text(claim.nodes), re.IGNORECASE
        )
        label = f"{dressed[1]}{label}{dressed[2] or ''}" if label and dressed else label
        approved = wanted.line.labelled(label).text
        line = self.of_words(
            claim.nodes, approved, () if lacks_nothing else words_beside(graph, claim.nodes, patches)
        )
        line = line.model_copy(
            update={"line": wanted.line.id, "label": label, "doubt": claim.doubt, "fault": claim.fault}
        )
        return line if label is None else _without_list_marks(line, approved, claim, claims)

    def of_barcode(self, barcode: Barcode, box: Box, scan: Scan) -> PrintedLine:
        return PrintedLine(
            text=scan.text if scan.line else f"{scan.text} ({scan.fault})",
            panel=self.panel_at(box),
            source=barcode.caption.words[0].source if barcode.caption else Source.OCR,
            box=box,
            line=scan.line.id if scan.line else None,
            fault=scan.fault,
            doubt=scan.doubt,
            is_code=True,
        )

    def of_patch(self, patch: Patch, line: SpecificationLine) -> PrintedLine:
        """What OCR made of it, if anything, is gibberish and is not quoted."""
        place = "drawn in a logo or picture" if patch.kind is MarkKind.GRAPHIC else patch.kind.value
        box, doubt = self.box_of(patch), f"it was not found, and may be {place}"
        return PrintedLine(
            text="", panel=self.panel_at(box), source=Source.OCR, box=box, line=line.id, doubt=doubt
        )


def _without_list_marks(line: PrintedLine, approved: str, claim: Claim, claims: Claims) -> PrintedLine:
    """Where nutrition is run on as a sentence, the comma or bracket between two rows is neither's."""
    following = claims.graph.tight(claim.nodes[-1], True)
    closes = line.text.count(")") > approved.count(")") and "(" in claims.graph.run(claim.nodes[0]).text
    ending = re.search(rf"\){{{int(closes)}}}[{_LIST_MARKS}.]?$", line.text)
    runs_on = closes or (following and not claims.is_free(following.to))
    if not (runs_on and ending and ending[0]) or approved[-1] in _LIST_MARKS:
        return line
    last = line.words[-1].model_copy(update={"text": line.words[-1].text.removesuffix(ending[0])})
    return line.model_copy(update={"text": line.text[: ending.start()], "words": (*line.words[:-1], last)})
