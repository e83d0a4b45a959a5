"""Every word of a proof, and which may be read after which."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from labelcheck.domain.packet import Source
from labelcheck.domain.page import Page, PageWord, Rectangle, Run, Step, TableRow, around
from labelcheck.domain.tolerances import TOLERANCES as T

SEPARATORS = frozenset("•·|●▪■◆♦–—/-∙◦")
SAME_LINE = frozenset({None, Step.SPACE, Step.CELL, Step.BESIDE})
TIGHT = frozenset({None, Step.SPACE, Step.CELL, Step.WRAP})
_SENTENCE_END = re.compile(r"[.!?。][)\"”*]?$")


class Node(NamedTuple):
    word: PageWord
    key: str
    page: int
    """From 0."""
    run: int
    """Its run's place on the page."""


class Edge(NamedTuple):
    to: int
    step: Step | None
    """None between the words of one run."""
    after: int | None = None


def key_of(text: str) -> str:
    """Letters and digits alone, with no accents. Copy is found by its key, and judged by all its characters."""
    return "".join(
        filter(
            str.isalnum,
            text.lower() if text.isascii() else unicodedata.normalize("NFKD", text.replace("™", "")).lower(),
        )
    )


class Graph:
    """Words are named by their places in `nodes`."""

    def __init__(self, pages: Sequence[Page]) -> None:
        self.pages = pages
        self.nodes: list[Node] = []
        self.words_of: dict[tuple[int, int], range] = {}
        for number, page in enumerate(pages):
            for place, run in enumerate(page.runs):
                self.words_of[number, place] = range(len(self.nodes), len(self.nodes) + len(run.words))
                self.nodes += [Node(word, key_of(word.text), number, place) for word in run.words]
        self.onward: list[list[Edge]] = [[] for _ in self.nodes]
        self.backward: list[list[Edge]] = [[] for _ in self.nodes]
        for words in self.words_of.values():
            for a, b in pairwise(words):
                self._join(a, b, None, None)
        for number, page in enumerate(pages):
            for source, target, step, after in page.links:
                self._join(self.words_of[number, source][-1], self.words_of[number, target][0], step, after)
        self.with_key: dict[str, list[int]] = defaultdict(list)
        for at, node in enumerate(self.nodes):
            self.with_key[node.key].append(at)
        self._rows = {
            (number, run): row
            for number, page in enumerate(pages)
            for table in page.tables
            for row in table.rows
            for run in (*row.label, *row.figures)
        }

    def _join(self, a: int, b: int, step: Step | None, after: int | None) -> None:
        self.onward[a].append(Edge(b, step, after))
        self.backward[b].append(Edge(a, step, after))

    def text(self, path: Iterable[int]) -> str:
        return " ".join(self.nodes[at].word.text for at in path)

    def key(self, path: Iterable[int]) -> str:
        return "".join(self.nodes[at].key for at in path)

    def box(self, path: Iterable[int]) -> Rectangle:
        return around([self.nodes[at].word.box for at in path])

    def run(self, at: int) -> Run:
        return self.pages[self.nodes[at].page].runs[self.nodes[at].run]

    def row(self, at: int) -> TableRow | None:
        return self._rows.get((self.nodes[at].page, self.nodes[at].run))

    def step(self, a: int, b: int) -> Step | None:
        return next((edge.step for edge in self.onward[a] if edge.to == b), Step.NEAR)

    def tight(self, at: int, forward: bool) -> Edge | None:
        """The word that goes on from this one, or leads up to it, in the same line, row or paragraph."""
        return next(
            (edge for edge in (self.onward if forward else self.backward)[at] if edge.step in TIGHT), None
        )

    def is_separator(self, at: int) -> bool:
        return self.nodes[at].word.text in SEPARATORS

    def ends_a_sentence(self, at: int) -> bool:
        return bool(_SENTENCE_END.search(self.nodes[at].word.text))

    def is_doubtful(self, at: int) -> bool:
        return self.nodes[at].word.confidence < T.legible

    def is_ocr(self, path: Iterable[int]) -> bool:
        return any(self.nodes[at].word.source is Source.OCR for at in path)
