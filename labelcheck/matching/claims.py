"""Settle which words are which line's. The longest and surest matches choose first, and no word serves twice."""

import heapq
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from rapidfuzz import fuzz

from labelcheck.domain.packet import SpecificationLine
from labelcheck.matching.graph import Graph, key_of
from labelcheck.matching.paths import Path, exact_paths, nearest_paths
from labelcheck.matching.wanted import Wanted, forms_of

# As shares of a line's length: the least score for its first printing, and for another.
_FIRST, _AGAIN = 0.4, 0.6
_EMBEDDED = 0.4
# These only break ties, so together they come to less than any step.
_SAME_MARKS, _DOUBTFUL, _SAME_PANEL, _SAME_CASE = 0.04, 0.03, 0.02, 0.01
_LABEL_ALIKE = 75
_LABEL_WORDS = 12
_FEW_WORDS = 6


@dataclass(eq=False)
class Claim:
    """One printing of a line."""

    wanted: Wanted
    nodes: list[int]
    is_exact: bool
    is_first: bool = True
    doubt: str | None = None
    fault: str | None = None


class Claims:
    def __init__(
        self, graph: Graph, lines: tuple[SpecificationLine, ...], panel_of: Callable[[list[int]], str | None]
    ) -> None:
        self.graph, self.lines, self._panel_of = graph, lines, panel_of
        self.made: list[Claim] = []
        self.owner: dict[int, Claim] = {}
        self._forms = [form for form in forms_of(lines) if form.key]
        self._printings = Counter[int]()
        self._labels = {key_of(form.label) for form in self._forms if form.label}
        self._second_lines = {form.place for form in self._forms if form.label == ""}

    def settle(self, found_elsewhere: set[int]) -> None:
        """`found_elsewhere` are the lines that already have a printing outside the graph, in a barcode."""
        self._printings.update(found_elsewhere)
        exact = [
            (form, path)
            for form in self._forms
            for path in exact_paths(self.graph, form)
            if self._fits(form, path)
        ]
        whole = [(form, path) for form, path in exact if not self._loose_ends(path.nodes)]
        self._first_printings(exact, whole)
        for form, path in sorted(exact, key=lambda each: -self._merit(*each)):
            if self._all_free(path.nodes) and not self._loose_ends(path.nodes, self.owner):
                self.grant(form, path.nodes, True)
        left = {node.key for at, node in enumerate(self.graph.nodes) if self.is_free(at)}
        room = sum(len(node.key) for at, node in enumerate(self.graph.nodes) if self.is_free(at))
        for form in sorted(self._forms, key=lambda form: -len(form.key)):
            least = _AGAIN * len(form.key)
            shared = sum(len(word) for _, word in form.words if word in left)
            is_possible = (
                self._printings[form.place]
                and room >= least
                and (len(form.words) < _FEW_WORDS or shared >= least)
            )
            for path in nearest_paths(self.graph, form, self.is_free, least) if is_possible else ():
                if path.score >= least and self._all_free(path.nodes) and self._fits(form, path):
                    self.grant(form, path.nodes, self.graph.key(path.nodes) == form.key)

    def _first_printings(self, exact: list[tuple[Wanted, Path]], whole: list[tuple[Wanted, Path]]) -> None:
        # Words that are plainly one line are not taken for a faulty printing of another, unless that is much longer.
        spoken_for: dict[int, int] = {}
        for form, path in sorted(whole, key=lambda each: len(each[0].key)):
            spoken_for.update(dict.fromkeys(path.nodes, len(form.key)))
        waiting = [(-self._merit(form, path), order, form, path) for order, (form, path) in enumerate(exact)]
        heapq.heapify(waiting)
        order, searched, plain = len(waiting), Counter[Wanted](), {form for form, _ in whole}

        def search(form: Wanted) -> None:
            nonlocal order
            searched[form] += 1
            found = nearest_paths(
                self.graph,
                form,
                lambda at: self.is_free(at) and spoken_for.get(at, 0) < _AGAIN * len(form.key),
            )
            for path in (path for path in found if self._is_enough(form, path) and self._fits(form, path)):
                heapq.heappush(waiting, (-self._merit(form, path), order := order + 1, form, path))

        for form in (form for form in self._forms if form not in plain and not self._printings[form.place]):
            search(form)
        for _ in range(2):
            while waiting:
                _, _, form, path = heapq.heappop(waiting)
                if not self._printings[form.place] and self._all_free(path.nodes):
                    self.grant(form, path.nodes, self.graph.key(path.nodes) == form.key)
            # What a line would have had may have gone to another, so it looks again among what is left.
            for form in (
                form for form in self._forms if not self._printings[form.place] and searched[form] < 2
            ):
                search(form)

    def _is_enough(self, form: Wanted, path: Path) -> bool:
        """A row is known by its label, whatever its figures."""
        label = key_of(form.label or "")
        has_its_label = label and fuzz.ratio(self.graph.key(path.nodes)[: len(label)], label) >= _LABEL_ALIKE
        return path.score >= _FIRST * len(form.key) or bool(has_its_label)

    def _fits(self, form: Wanted, path: Path) -> bool:
        if form.label == "":
            return self._is_a_second_line(form, path.nodes[0])
        is_optional = form.label is not None and form.line.text == form.line.labelled("").text
        return not is_optional or self._has_its_label(form, path.nodes)

    def _is_a_second_line(self, form: Wanted, first: int) -> bool:
        """Whether figures stand under those of a row that has the line's label."""
        graph, row = self.graph, self.graph.row(first)
        if not row or graph.nodes[first].run in row.label or graph.nodes[first].run == row.figures[0]:
            return False
        label = graph.key(at for run in row.label for at in graph.words_of[graph.nodes[first].page, run])
        return key_of(form.line.element).startswith(label)

    def _has_its_label(self, form: Wanted, nodes: list[int]) -> bool:
        """An element is taken as a label only where it is really printed, and before a figure."""
        graph, label = self.graph, key_of(form.label or "")
        counts = range(1, min(len(nodes), _LABEL_WORDS) + 1)
        count = max(counts, key=lambda count: fuzz.ratio(graph.key(nodes[:count]), label))
        following = graph.tight(nodes[-1], True)
        onward = nodes[count - 1 : count + 3] + ([following.to] if following else [])
        is_labelled = fuzz.ratio(graph.key(nodes[:count])[: len(label) + 1], label) >= _LABEL_ALIKE
        # "Serving size" is no misprint of "Servings" where it is another line's own label.
        opening = graph.key(nodes[:_LABEL_WORDS])
        is_labelled &= not any(
            len(other) > len(label) and opening.startswith(other) for other in self._labels
        )
        return is_labelled and any(map(str.isdecimal, graph.key(onward)))

    def _merit(self, form: Wanted, path: Path) -> float:
        """Between lines with one key, marks and capitals decide, then the panel, and then the order."""
        printed, approved = ("".join(text.split()) for text in (self.graph.text(path.nodes), form.text))
        bonus = _SAME_MARKS * (printed.lower() == approved.lower()) + _SAME_CASE * (printed == approved)
        bonus += _SAME_PANEL * (form.line.panel is not None and self._panel_of(path.nodes) == form.line.panel)
        bonus -= _DOUBTFUL * any(map(self.graph.is_doubtful, path.nodes))
        # Of two lines that may share a label, the first has the better claim to it.
        bonus -= len(key_of(form.label)) if form.label and form.place in self._second_lines else 0
        return path.score * (1 - _EMBEDDED * self._loose_ends(path.nodes) / 2) + bonus

    def _loose_ends(self, nodes: Sequence[int], taken: Sequence[int] | dict[int, Claim] = ()) -> int:
        """How many of the path's two ends are in the middle of a sentence or of a table's row."""
        graph, loose = self.graph, 0
        for end, forward in ((nodes[0], False), (nodes[-1], True)):
            edge, marks = graph.tight(end, forward), 0
            while (
                edge
                and marks < _LABEL_WORDS
                and not (graph.nodes[edge.to].key or graph.is_separator(edge.to))
            ):
                end, marks = edge.to, marks + 1
                edge = graph.tight(end, forward)
            if edge and edge.to not in taken and not graph.is_separator(edge.to):
                loose += not graph.ends_a_sentence(end if forward else edge.to)
        return loose

    def is_free(self, at: int) -> bool:
        return at not in self.owner

    def _all_free(self, nodes: list[int]) -> bool:
        return self.owner.keys().isdisjoint(nodes)

    def grant(self, form: Wanted, nodes: list[int], is_exact: bool) -> Claim:
        self.made.append(claim := Claim(form, [], is_exact, not self._printings[form.place]))
        self._printings[form.place] += 1
        self.extend(claim, nodes, True)
        return claim

    def extend(self, claim: Claim, nodes: list[int], forward: bool) -> None:
        claim.nodes = claim.nodes + nodes if forward else nodes + claim.nodes
        self.owner.update(dict.fromkeys(nodes, claim))

    def withdraw(self, claim: Claim) -> None:
        self.made.remove(claim)
        self._printings[claim.wanted.place] -= 1
        for at in claim.nodes:
            del self.owner[at]

    @property
    def unfound_forms(self) -> list[Wanted]:
        """The first form of each line that has no printing."""
        return list(
            {form.place: form for form in reversed(self._forms) if not self._printings[form.place]}.values()
        )

    @property
    def unfound(self) -> list[SpecificationLine]:
        return [line for place, line in enumerate(self.lines) if not self._printings[place]]
