"""Search the graph for a line: exactly if it is there, and otherwise for what is most like it."""

import heapq
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

from rapidfuzz import fuzz, process
from rapidfuzz.distance import Levenshtein

from labelcheck.domain.page import Step
from labelcheck.matching.graph import Edge, Graph
from labelcheck.matching.wanted import Wanted

# Scores are in characters matched. A step that a reader is less likely to take costs a part of one.
STEP_COSTS = {
    None: 0.0,
    Step.SPACE: 0.0,
    Step.CELL: 0.0,
    Step.WRAP: 0.0,
    Step.NEXT_LINE: 0.1,
    Step.BELOW: 0.5,
    Step.BESIDE: 0.6,
    Step.COLUMN: 1.0,
    Step.NEAR: 1.2,
}
_ADDED, _LOST, _WRONG, _FIRST_EDIT = 0.35, 0.3, 1.6, 0.8
# OCR confuses these, so the search does too. A path that it finds still gives way to an exact one.
_TWINS, _INEXACT = str.maketrans("ilo", "110"), 0.2
_ASTRAY, _LONE_MARK = 3.0, 0.01
_FIRST_SETBACK, _GREATEST_SETBACK = 6.0, 45.0
_TRIES_AT_EACH_PLACE = 30
_OPENING_WORDS, _RARE_WORDS, _MOST_STARTS = 4, 6, 60
_LONG, _PHRASE, _FURTHEST_START, _NEARLY_ALL = 20, 18, 40, 0.9
_PATIENCE = 120
_RECENT = 60
_ALIKE = 60

IsFree = Callable[[int], bool]


class Path(NamedTuple):
    nodes: list[int]
    score: float


class _Trail(NamedTuple):
    node: int
    before: "_Trail | None"

    def back(self) -> Iterator[int]:
        trail: _Trail | None = self
        while trail:
            yield trail.node
            trail = trail.before


def exact_paths(graph: Graph, wanted: Wanted) -> list[Path]:
    """From each word that opens the line, the likeliest path whose key is the line's."""
    key = wanted.key
    starts = [at for end in range(1, min(len(key), 200) + 1) for at in graph.with_key.get(key[:end], ())]
    return [path for start in starts if (path := _exact_from(graph, key, start))]


def _exact_from(graph: Graph, key: str, start: int) -> Path | None:
    waiting, seen, order = [(0.0, -len(graph.nodes[start].key), 0, _Trail(start, None))], set(), 0
    while waiting:
        cost, behind, _, trail = heapq.heappop(waiting)
        if -behind == len(key):
            nodes = list(trail.back())[::-1]
            if len(set(nodes)) == len(nodes):
                return Path(nodes, len(key) - cost)
        elif (trail.node, behind) not in seen:
            seen.add((trail.node, behind))
            for edge in graph.onward[trail.node]:
                word = graph.nodes[edge.to].key
                if key.startswith(word, -behind) and _may_take(graph, trail, edge):
                    # A lone mark matches anything, so it must not be a stepping stone.
                    step = STEP_COSTS[edge.step] + (0 if word else _LONE_MARK + STEP_COSTS[edge.step])
                    heapq.heappush(
                        waiting, (cost + step, behind - len(word), order := order + 1, _Trail(edge.to, trail))
                    )
    return None


def _may_take(graph: Graph, trail: _Trail, edge: Edge) -> bool:
    if edge.step is None:
        return True
    recent = list(islice(trail.back(), _RECENT))
    return edge.to not in recent and (
        edge.after is None or any(graph.nodes[at].run == edge.after for at in recent)
    )


def nearest_paths(graph: Graph, wanted: Wanted, is_free: IsFree, least: float = 0) -> list[Path]:
    """Paths that are like the line, or like a long stretch of it, the best first. None need score under `least`."""
    found: list[Path] = []
    covered = set[int]()
    for start, offset in (_phrase_starts if len(wanted.words) > _LONG else _word_starts)(
        graph, wanted, is_free
    ):
        # A path that strayed in from other copy may have passed over the line's true start.
        is_new = start not in covered or (not offset and not graph.tight(start, False))
        is_possible = is_new and len(wanted.key) - offset >= least
        if is_possible and (path := _Search(graph, wanted, is_free).run(start, offset)):
            found.append(path)
            covered.update(path.nodes if path.score > len(graph.key(path.nodes)) / 2 else ())
            if len(wanted.words) > _LONG and path.score > _NEARLY_ALL * len(wanted.key):
                least = len(wanted.key)  # Any other printing starts as this one does.
    return sorted(found, key=lambda path: -path.score)


def _word_starts(graph: Graph, wanted: Wanted, is_free: IsFree) -> Iterator[tuple[int, int]]:
    """Words like the line's first few, and its longest words, each with its place in the line's key."""
    longest = sorted(wanted.words[_OPENING_WORDS:], key=lambda word: -len(word[1]))[:_RARE_WORDS]
    vocabulary = [key for key, places in graph.with_key.items() if any(map(is_free, places))]
    cutoff = _ALIKE - 10 * (len(wanted.words) < 3)
    for offset, word in [*wanted.words[:_OPENING_WORDS], *sorted(longest)]:
        alike = process.extract(word, vocabulary, scorer=fuzz.ratio, score_cutoff=cutoff, limit=6)
        # Words may be run together or broken on the page.
        joined = (wanted.key[offset:end] for end in range(offset + 3, min(len(wanted.key), offset + 40) + 1))
        keys = dict.fromkeys([*(key for key, _, _ in alike), *joined])
        places = (at for key in keys for at in graph.with_key.get(key, ()) if is_free(at))
        yield from ((at, offset) for at in islice(places, _MOST_STARTS))


def _phrase_starts(graph: Graph, wanted: Wanted, is_free: IsFree) -> Iterator[tuple[int, int]]:
    """In a long line single words are everywhere, so a start must go on to match a whole phrase."""
    found = 0
    for offset, word in wanted.words[: _FURTHEST_START * 2]:
        phrase = wanted.key[offset : offset + _PHRASE]
        for start in filter(is_free, graph.with_key.get(word, ())):
            said, edge = word, graph.tight(start, True)
            while edge and phrase.startswith(said) and len(said) < len(phrase):
                said += graph.nodes[edge.to].key or " "
                edge = graph.tight(edge.to, True)
            # Words that stand one to a line have no tight phrase, so the very first is always tried.
            if said.startswith(phrase) or (not offset and not edge):
                found += 1
                yield start, offset
        if found > _FURTHEST_START:
            return


class _State(NamedTuple):
    at: int
    """How much of the line's key has been accounted for."""
    loss: float
    order: int
    streak: int
    """How many characters have matched since the last difference."""
    trail: _Trail


class _Search:
    """Follow the words while they match. At a difference try each kind of edit, until the score falls too far."""

    def __init__(self, graph: Graph, wanted: Wanted, is_free: IsFree) -> None:
        self.graph, self.is_free = graph, is_free
        self.key, self.ends = wanted.key.translate(_TWINS), wanted.word_ends
        self.waiting: list[_State] = []
        self.best = 0.0
        self.best_trail: _Trail | None = None
        self.order = self.improved = 0

    def run(self, start: int, offset: int) -> Path | None:
        seen, tries = set[tuple[int, int]](), Counter[int]()
        self._take(_State(offset, 0, 0, 0, _Trail(start, None)), _Trail(start, None), 0)
        while self.waiting and self.order - self.improved < _PATIENCE * min(_GREATEST_SETBACK, self.best + 2):
            state = heapq.heappop(self.waiting)
            if (state.trail.node, state.at) not in seen and tries[state.at] < _TRIES_AT_EACH_PLACE:
                seen.add((state.trail.node, state.at))
                tries[state.at] += 1
                self._expand(state)
        if not self.best_trail:
            return None
        return Path(list(dict.fromkeys(list(self.best_trail.back())[::-1])), self.best - _INEXACT)

    def _expand(self, state: _State) -> None:
        graph, trail, goes_on = self.graph, state.trail, False
        edges = [
            edge
            for edge in graph.onward[trail.node]
            if self.is_free(edge.to) and _may_take(graph, trail, edge)
        ]
        for edge in edges:
            word, cost = graph.nodes[edge.to].key.translate(_TWINS), STEP_COSTS[edge.step]
            matches = bool(word) and self.key.startswith(word, state.at)
            goes_on |= matches and cost < STEP_COSTS[Step.BELOW] and len(word) > 2
            # An unlikely step on to a word that does not match is most likely a step into other copy.
            is_alike = matches or fuzz.ratio(word, self.key[state.at : state.at + len(word)]) >= _ALIKE - 10
            if is_alike or cost <= STEP_COSTS[Step.BELOW]:
                self._take(state, _Trail(edge.to, trail), cost * (1 if matches else 1 + _ASTRAY))
        if edges and not goes_on:
            end = self.ends[bisect_right(self.ends, state.at)]
            self._offer(
                end, -state.loss - _LOST * (end - state.at) - _FIRST_EDIT * bool(state.streak), 0, trail
            )

    def _take(self, state: _State, trail: _Trail, cost: float) -> None:
        """Account for one more printed word: as the next of the line, as a wrong one in its place, or as an extra."""
        word, at, score = self.graph.nodes[trail.node].key.translate(_TWINS), state.at, -state.loss - cost
        if self.key.startswith(word, at):
            self._offer(at + len(word), score + len(word), state.streak + len(word), trail)
            return
        first, extra = bisect_right(self.ends, at), -_ADDED * len(word) - _FIRST_EDIT * bool(state.streak)
        for end in {min(len(self.key), at + len(word)), *self.ends[first : first + 2]}:
            if end - at <= 2 * len(word) + 2:
                wrong = Levenshtein.distance(word, self.key[at:end])
                self._offer(end, score + max(end - at - _WRONG * wrong, extra), 0, trail)
        if trail.before:
            self._offer(at, score + extra, 0, trail)

    def _offer(self, at: int, score: float, streak: int, trail: _Trail) -> None:
        self.order += 1
        if score > self.best:
            self.best, self.best_trail, self.improved = score, trail, self.order
            if streak > _PHRASE and trail.before and self.graph.step(trail.before.node, trail.node) is None:
                self.waiting.clear()  # It is back on the line, and the other tries can be forgotten.
        if at < len(self.key) and score > self.best - min(_GREATEST_SETBACK, _FIRST_SETBACK + self.best):
            heapq.heappush(self.waiting, _State(at, -score, self.order, streak, trail))
