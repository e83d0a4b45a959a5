"""Gather the words that are no approved line into statements, and say which of those are not copy."""

import re
from collections.abc import Callable, Iterator, Sequence

from labelcheck.domain.packet import Source, SpecificationLine
from labelcheck.domain.page import Rectangle, Step, apart
from labelcheck.domain.tolerances import TOLERANCES as T
from labelcheck.matching.graph import TIGHT, Graph, key_of
from labelcheck.matching.wanted import Wanted
from labelcheck.wording.elements import element_named, evidence
from labelcheck.wording.phrases import kinds_in, stems

_ENOUGH_EVIDENCE = 2
_LONGEST_HEADING = 60
_RELATED = ({"allergens", "precautionary"}, {"preparation", "serving"}, {"nutrition", "serving"})
_SCRAP, _RECENT = 4, 30
_MANY_DIMENSIONS = 4  # A pack may state its three sides. A dieline states more.
_BULLETS = re.compile(r"[•·|●○▪■□◆♦◦∙►▶▸»>_.–—/\- ]+")


def statements(graph: Graph, is_free: Callable[[int], bool]) -> Iterator[list[int]]:
    """Sentences stay together while they are about the same element, and paragraphs never do."""
    following, preceded = dict[int, int](), set[int]()
    for at in filter(is_free, range(len(graph.nodes))):
        edges = (edge for edge in graph.onward[at] if edge.step in TIGHT or edge.step is Step.NEXT_LINE)
        if (edge := next(edges, None)) and is_free(edge.to) and edge.to not in preceded:
            following[at] = edge.to
            preceded.add(edge.to)
    waiting = dict.fromkeys(sorted(filter(is_free, range(len(graph.nodes))), key=preceded.__contains__))
    for first in list(waiting):
        chain, place = [], first
        while place in waiting:
            del waiting[place]
            chain.append(place)
            place = following.get(place, -1)
        yield from _cut(graph, chain)


def _cut(graph: Graph, chain: list[int]) -> Iterator[list[int]]:
    sentences: list[list[int]] = []
    for place, at in enumerate(chain):
        before = chain[place - 1]
        if not place or graph.ends_a_sentence(before) or graph.step(before, at) is Step.NEXT_LINE:
            sentences.append([])
        sentences[-1].append(at)
    current, was = list[int](), None
    for sentence in sentences:
        now = subject(graph.text(sentence))
        if current and graph.step(current[-1], sentence[0]) is Step.NEXT_LINE:
            goes_on = graph.text(current[-1:]).endswith(":") or (was is not None and was == now)
        else:
            goes_on = not (was and now and was != now)
        if current and not goes_on:
            yield current
            current, was = [], None
        current += sentence
        was = was or now
    if current:
        yield current


def clustered(graph: Graph, pieces: list[list[int]]) -> list[list[int]]:
    """A few words here and there in one logo or stamp are one piece of copy."""
    found: list[list[int]] = []
    scraps: list[list[int]] = []
    for piece in pieces:
        box, page, size = graph.box(piece), graph.nodes[piece[0]].page, graph.run(piece[0]).size
        is_a_scrap = (
            len(piece) <= _SCRAP and not graph.ends_a_sentence(piece[-1]) and not subject(graph.text(piece))
        )
        near = (
            each
            for each in scraps[-_RECENT:]
            if graph.nodes[each[0]].page == page and apart(graph.box(each), box) < T.unread_reach * size
        )
        if is_a_scrap and (cluster := next(near, None)):
            cluster += piece
        else:
            found.append(piece := list(piece))
            scraps += [piece] if is_a_scrap else []
    return found


def subject(text: str) -> str | None:
    found = evidence(stems(text))
    return max(found, key=found.__getitem__) if found and max(found.values()) >= _ENOUGH_EVIDENCE else None


def is_heading(text: str, line: SpecificationLine) -> bool:
    """Whether it only names the line's element, in the usual words or in the sheet's own."""
    if len(text) > _LONGEST_HEADING or re.search(r"[^\w\s:'’-]", text):
        return False
    if "heading" in kinds_in(text, "artwork"):
        named, own = element_named(text), element_named(line.element)
        return None in (named, own) or named == own or {named, own} in _RELATED
    says_something = "statement" in kinds_in(line.element, "artwork") or line.text.lower().startswith(
        text.lower()
    )
    return not says_something and key_of(text) == key_of(line.element)


def is_part_of_a_word(key: str, wanted: Wanted) -> bool:
    """A logo that is repeated as a pattern runs off its panel, and leaves such parts."""
    return (
        len(wanted.words) <= T.longest_logo
        and key in wanted.key
        and all(key != word for _, word in wanted.words)
    )


def is_bullet(text: str) -> bool:
    return bool(_BULLETS.fullmatch(text))


def is_illegible(graph: Graph, words: list[int]) -> bool:
    """Whether quoting it as copy would be quoting gibberish."""
    read = [graph.nodes[at].word for at in words]
    if all(word.source is Source.LIVE_TEXT for word in read):
        return all(word.confidence < T.legible for word in read)
    sure = key_of("".join(word.text for word in read if word.confidence >= T.sure))
    # Rings and strokes in an ornament are read, with confidence, as these.
    return len(sure) < max(2, len(graph.key(words)) / 2) or not set(sure) - set("oil01")


def is_rings_and_strokes(graph: Graph, words: list[int]) -> bool:
    """The outline of an icon reads as OOO or II. Anything that could be a word or an amount is left for a person."""
    shapes = set("".join(graph.nodes[at].word.text for at in words)) - set("\"'`-—_()[]■□●")
    x0, y0, x1, y1 = graph.box(words)
    is_round = min(x1 - x0, y1 - y0) * len(graph.key(words)) > T.round * max(x1 - x0, y1 - y0)
    is_nought = (
        "0" in shapes and not is_round and any(graph.nodes[at].word.confidence >= T.sure for at in words)
    )
    return graph.is_ocr(words) and ((shapes <= set("Oo0○") and not is_nought) or shapes <= set("Il|"))


def technical(graph: Graph, pieces: Sequence[list[int]], copy: Sequence[int]) -> dict[int, str]:
    """The pieces that belong to the dieline and not to the pack, by their places, each with the evidence.

    A dimension stands by a ruled line, outside the copy. A note such as "glue area" is in the dimensions' own ink.
    """
    reasons, inks, used = {}, [], {graph.nodes[at].word.colour for at in copy}
    texts = [graph.text(piece) for piece in pieces]
    dimensions = [at for at, text in enumerate(texts) if "dimension" in kinds_in(text, "artwork")]
    for at in dimensions if len(dimensions) > 1 else ():
        node, box = graph.nodes[pieces[at][0]], graph.box(pieces[at])
        reach = T.dimension_reach * graph.run(pieces[at][0]).size
        is_by_a_line = any(apart(box, rule) < reach for rule in graph.pages[node.page].ruled_lines)
        is_set_apart = (
            len(dimensions) >= _MANY_DIMENSIONS
            or not any(_same_ink(node.word.colour, ink) for ink in used)
            or _is_outside(graph, box, copy, node.page)
        )
        if (
            is_by_a_line
            and is_set_apart
            and not any(
                graph.nodes[x].page == node.page and apart(box, graph.nodes[x].word.box) < reach for x in copy
            )
        ):
            reasons[at] = "A dimension beside its line"
            inks.append(node.word.colour)

    inks = [ink for ink in inks if not any(_same_ink(ink, other) for other in used)]
    for at, text in enumerate(texts):
        in_its_ink = any(_same_ink(graph.nodes[pieces[at][0]].word.colour, ink) for ink in inks)
        if in_its_ink and "technical note" in kinds_in(text, "artwork"):
            reasons.setdefault(at, "A note in the dieline's own ink")
    return reasons


def _is_outside(graph: Graph, box: Rectangle, copy: Sequence[int], page: int) -> bool:
    """Whether a ruled frame holds the page's copy, and not the box."""
    own = [at for at in copy if graph.nodes[at].page == page]
    x0, y0, x1, y1 = graph.box(own) if own else box
    across = [
        (rule[1], box[1], box[3], y0, y1)
        for rule in graph.pages[page].ruled_lines
        if rule[0] < x0 and x1 < rule[2]
    ]
    down = [
        (rule[0], box[0], box[2], x0, x1)
        for rule in graph.pages[page].ruled_lines
        if rule[1] < y0 and y1 < rule[3]
    ]
    return len(down) > 1 and any(
        end < at < first or last < at < start for at, start, end, first, last in across + down
    )


def _same_ink(a: tuple[int, int, int] | None, b: tuple[int, int, int] | None) -> bool:
    return bool(a and b and max(abs(x - y) for x, y in zip(a, b, strict=True)) < T.same_colour)
