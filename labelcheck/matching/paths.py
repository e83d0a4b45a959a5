"""Search the graph for a line: exactly if it is there, and otherwise for what is most like it."""

import heapq
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterator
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
_ADDED, _LOST, _WRONG = 0.35, 0.3, 1.6
# OCR confuses these, so the search does too. A path that it finds still gives way to an exact one.
_TWINS, _INEXACT = str.maketrans("ilo", "110"), 0.2
_ASTRAY = 3.0
_FIRST_SETBACK, _GREATEST_SETBACK = 6.0, 45.0
_TRIES_AT_EACH_PLACE = 30
_OPENING_WORDS, _RARE_WORDS, _MOST_STARTS = 4, 6, 60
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
                    step = STEP_COSTS[edge.step] + (0 if word else 0.01 + STEP_COSTS[edge.step])
                    heapq.heappush(
                        waiting, (cost + step, behind - len(word), order := order + 1, _Trail(edge.to, trail))
                    )
    return None


def _may_take(graph: Graph, trail: _Trail, edge: Edge) -> bool:
    if edge.step is None:
        return True
    recent = [at for at, _ in zip(trail.back(), range(_RECENT), strict=False)]
    return edge.to not in recent and (
        edge.after is None or any(graph.nodes[at].run == edge.after for at in recent)
    )


def nearest_paths(graph: Graph, wanted: Wanted, is_free: IsFree, least: float = 0) -> list[Path]:
    """Paths that are like the line, or like a long stretch of it, the best first. None need score under `least`."""
    found: list[Path] = []
    covered = set[int]()
    for start, offset in _starts(graph, wanted, is_free):
        if (
            start not in covered
            and len(wanted.key) - offset >= least
            and (path := _nearest_from(graph, wanted, start, offset, is_free))
        ):
            found.append(path)
            covered.update(path.nodes if path.score > len(graph.key(path.nodes)) / 2 else ())
    return sorted(found, key=lambda path: -path.score)


def _starts(graph: Graph, wanted: Wanted, is_free: IsFree) -> list[tuple[int, int]]:
    """Words like the line's first few, and its longest words, each with its place in the line's key."""
    longest = sorted(wanted.words[_OPENING_WORDS:], key=lambda word: -len(word[1]))[:_RARE_WORDS]
    starts, vocabulary = [], [key for key, places in graph.with_key.items() if any(map(is_free, places))]
    for offset, word in [*wanted.words[:_OPENING_WORDS], *sorted(longest)]:
        alike = process.extract(
            word, vocabulary, scorer=fuzz.ratio, score_cutoff=_ALIKE - 10 * (len(wanted.words) < 3), limit=6
        )
        # Words may be run together or broken on the page.
        joined = (wanted.key[offset:end] for end in range(offset + 3, min(len(wanted.key), offset + 40) + 1))
        keys = dict.fromkeys([*(key for key, _, _ in alike), *joined])
        starts += [(at, offset) for key in keys for at in graph.with_key.get(key, ()) if is_free(at)][
            :_MOST_STARTS
        ]
    return starts


def _nearest_from(graph: Graph, wanted: Wanted, start: int, offset: int, is_free: IsFree) -> Path | None:
    """Follow the words while they match. At a difference try each kind of edit, until the score falls too far."""
    key, ends = wanted.key.translate(_TWINS), [begin + len(word) for begin, word in wanted.words]
    waiting: list[tuple[int, float, int, _Trail]] = []
    best, best_trail, order = 0.0, None, 0
    seen, tries = set[tuple[int, int]](), Counter[int]()

    def offer(at: int, score: float, trail: _Trail) -> None:
        nonlocal best, best_trail, order
        if score > best:
            best, best_trail = score, trail
        if at < len(key) and score > best - min(_GREATEST_SETBACK, _FIRST_SETBACK + best):
            heapq.heappush(waiting, (at, -score, order := order + 1, trail))

    def take(word: str, at: int, score: float, trail: _Trail) -> None:
        if key.startswith(word, at):
            offer(at + len(word), score + len(word), trail)
            return
        first = bisect_right(ends, at)
        for end in {min(len(key), at + len(word)), *ends[first : first + 2]}:
            if end - at <= 2 * len(word) + 2:
                wrong = Levenshtein.distance(word, key[at:end])
                offer(end, score + max(end - at - _WRONG * wrong, -_ADDED * len(word)), trail)
        if trail.before:
            offer(at, score - _ADDED * len(word), trail)

    take(graph.nodes[start].key.translate(_TWINS), offset, 0.0, _Trail(start, None))
    while waiting:
        at, loss, _, trail = heapq.heappop(waiting)
        if (trail.node, at) in seen or tries[at] > _TRIES_AT_EACH_PLACE or -loss < best - _GREATEST_SETBACK:
            continue
        seen.add((trail.node, at))
        tries[at] += 1
        edges = [
            edge for edge in graph.onward[trail.node] if is_free(edge.to) and _may_take(graph, trail, edge)
        ]
        goes_on = False
        for edge in edges:
            word, cost = graph.nodes[edge.to].key.translate(_TWINS), STEP_COSTS[edge.step]
            matches = bool(word) and key.startswith(word, at)
            goes_on |= matches and cost < 0.5 and len(word) > 2
            # An unlikely step on to a word that does not match is most likely a step into other copy.
            if (
                matches
                or cost <= STEP_COSTS[Step.BELOW]
                or fuzz.ratio(word, key[at : at + len(word)]) >= _ALIKE - 10
            ):
                take(word, at, -loss - cost * (1 if matches else 1 + _ASTRAY), _Trail(edge.to, trail))
        if edges and not goes_on:
            end = ends[bisect_right(ends, at)]
            offer(end, -loss - _LOST * (end - at), trail)
    return Path(list(dict.fromkeys(list(best_trail.back())[::-1])), best - _INEXACT) if best_trail else None
