"""Whether two pieces of copy have the same wording (L-5), and where they part."""

import re
import unicodedata
from collections.abc import Collection
from typing import NamedTuple

from rapidfuzz.distance import Indel

from labelcheck.domain.rulebook import Tolerance

_ALL_TOLERANCES = frozenset(Tolerance)
_STRAIGHT_QUOTES = str.maketrans("‘’‚‛“”„‟", "''''\"\"\"\"")
# The space must come before a word or symbol: closing it in "1 1/2" or "1 .5" would make another number.
_SPACE_AFTER_NUMBER = re.compile(r"(?<=[\d¼-¾⅐-⅞]) (?![.,/⁄]?\d)")
_TOKEN = re.compile(r"\s*(?:\d+(?:[.,/]\d+)*|[^\W\d]+|\S)")


class Span(NamedTuple):
    text: str
    differs: bool


def canonical(text: str, tolerances: Collection[Tolerance] = _ALL_TOLERANCES) -> str:
    """The form in which two pieces of copy are equal exactly when their wording is."""
    text = " ".join(text.split())
    if not text.isascii():
        # NFKC and casefold() would each make different copy equal: 10² and 102, Maße and Masse.
        text = unicodedata.normalize("NFC", text)
        if Tolerance.CURLY_QUOTES in tolerances:
            text = text.translate(_STRAIGHT_QUOTES)
    if Tolerance.LETTER_CASE in tolerances:
        text = text.lower()
    if Tolerance.FINAL_FULL_STOP in tolerances:
        text = text.removesuffix(".").rstrip()
    if Tolerance.SPACE_AFTER_NUMBER in tolerances:
        text = _SPACE_AFTER_NUMBER.sub("", text)
    return text


def same_wording(approved: str, printed: str, tolerances: Collection[Tolerance] = _ALL_TOLERANCES) -> bool:
    return approved == printed or canonical(approved, tolerances) == canonical(printed, tolerances)


def word_differences(approved: str, printed: str) -> tuple[list[Span], list[Span]]:
    """Each text cut into spans, those that the other lacks marked. For showing, never for deciding."""
    old, new = _TOKEN.findall(approved), _TOKEN.findall(printed)
    kept_old, kept_new = set[int](), set[int]()
    for block in Indel.opcodes(_comparable(old), _comparable(new)).as_matching_blocks():
        kept_old.update(range(block.a, block.a + block.size))
        kept_new.update(range(block.b, block.b + block.size))
    return _spans(old, kept_old), _spans(new, kept_new)


def odd_characters(approved: str, printed: str) -> list[str]:
    """Name the characters in only one text that the eye would miss: look-alikes and invisible ones."""
    if approved.isascii() and printed.isascii():
        return []
    return [
        f"the {side} copy has {unicodedata.name(character, 'a control character')} (U+{ord(character):04X})"
        for side, text, other in (("printed", printed, approved), ("approved", approved, printed))
        for character in dict.fromkeys(" ".join(text.split()))
        if not character.isascii() and character.lower() not in other.lower() and _deceptive(character)
    ]


def _deceptive(character: str) -> bool:
    return (
        unicodedata.category(character) in {"Cf", "Cc", "Pd"}
        or unicodedata.name(character, "").startswith(("CYRILLIC", "GREEK"))
        or unicodedata.normalize("NFKC", character) != character
    )


def _comparable(tokens: list[str]) -> list[str]:
    words = [token.strip().lower().translate(_STRAIGHT_QUOTES) for token in tokens]
    return words[:-1] if words[-1:] == ["."] else words


def _spans(tokens: list[str], kept: set[int]) -> list[Span]:
    spans: list[Span] = []
    for position, token in enumerate(tokens):
        differs = position not in kept and not (token == "." and position == len(tokens) - 1)
        if spans and spans[-1].differs == differs:
            spans[-1] = Span(spans[-1].text + token, differs)
        elif spans and differs:
            word = token.lstrip()
            spans[-1] = Span(spans[-1].text + token.removesuffix(word), False)
            spans.append(Span(word, True))
        else:
            spans.append(Span(token, differs))
    return spans
