"""Check each barcode's bars against its own digits, and give it to the line that specifies it."""

from collections.abc import Sequence
from typing import NamedTuple

from biip import ParseError
from biip.gtin import Gtin
from rapidfuzz import fuzz

from labelcheck.domain.packet import SpecificationLine
from labelcheck.domain.page import Barcode
from labelcheck.domain.tolerances import TOLERANCES as T
from labelcheck.matching.graph import key_of
from labelcheck.wording.confusables import skeleton
from labelcheck.wording.phrases import kinds_in

_ALIKE = 60


class Scan(NamedTuple):
    text: str
    line: SpecificationLine | None
    fault: str | None = None
    doubt: str | None = None


def scan(barcode: Barcode, lines: Sequence[SpecificationLine]) -> Scan:
    caption = "".join(word.text for word in barcode.caption.words).strip("<>*") if barcode.caption else ""
    line = _line_for(barcode, caption, lines)
    if barcode.value is None:
        is_unsure = barcode.caption and min(word.confidence for word in barcode.caption.words) < T.sure
        differs = line and key_of(line.text) != key_of(caption)
        return Scan(
            caption,
            line if caption else None,
            doubt="OCR could not be sure of its digits" if is_unsure and differs else None,
        )
    if not barcode.caption or _same_code(barcode.value, caption) or _misread(barcode.value, caption, barcode):
        # A UPC is an EAN with a nought before it, so the bars are both.
        return Scan(line.text if line and _same_code(barcode.value, line.text) else barcode.value, line)
    problem = f"the bars scan as {barcode.value}, and the digits with them read {caption}"
    is_sure = (
        min(word.confidence for word in barcode.caption.words) >= T.sure
        and len(caption) >= len(barcode.value) - 1
    )
    return Scan(caption, line, fault=problem) if is_sure else Scan(caption, line, doubt=problem)


def _misread(value: str, caption: str, barcode: Barcode) -> bool:
    """The bars say which of two characters with one shape was printed."""
    return skeleton(value) == skeleton(caption) and not value.isdecimal() and barcode.linear


def _line_for(barcode: Barcode, caption: str, lines: Sequence[SpecificationLine]) -> SpecificationLine | None:
    kind = "barcode" if barcode.linear else "matrix code"
    codes = [code for code in (barcode.value, caption) if code]

    def likeness(line: SpecificationLine) -> float:
        named = kind in kinds_in(line.element, "artwork") and len(line.text.split()) <= (
            13 if barcode.linear else 1
        )
        if not (named or (barcode.linear and (caption or gtin_of(line.text)))):
            return 0
        if any(_same_code(code, line.text) for code in codes):
            return 300 + named
        alike = max((fuzz.ratio(key_of(code), key_of(line.text)) for code in codes), default=0)
        is_a_code = key_of(line.text).isdecimal() or not barcode.linear or alike >= _ALIKE
        return 100 + alike if named and is_a_code else alike * bool(gtin_of(line.text))

    best = max(lines, key=likeness)
    return best if codes and likeness(best) >= _ALIKE else None


def gtin_of(text: str) -> str | None:
    """The 14-digit form of a GTIN whose check digit is right."""
    try:
        return Gtin.parse(key_of(text)).as_gtin_14() if key_of(text).isdecimal() else None
    except ParseError:
        return None


def _same_code(a: str, b: str) -> bool:
    if not key_of(a).isdecimal():
        return a.replace(" ", "") == b.replace(" ", "")
    return key_of(a) == key_of(b) or (gtin_of(a) is not None and gtin_of(a) == gtin_of(b))
