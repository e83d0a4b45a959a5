"""Tell a table's figures from its words, in any language."""

import re
from functools import lru_cache

RAISED_DIGITS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
# A number, with a unit or two of a few letters: "4,2 mg α-TE", "12г", "(15% RI)".
_NUMBER = r"[<>~≤≥(]{0,2}\s?(?:\d|O(?=\s?(?:m?g|%))|[.,]\d)[\d.,/ ]{0,12}+"
_UNIT = r"(?:[^\W\d]{1,4}\b(?:-[^\W\d]{1,2}\b)?|[%*†‡°/().,|+-]|\s)"
_FIGURES = re.compile(rf"(?:{_NUMBER}{_UNIT}{{0,9}}+)++|[†‡*–—-]{{1,3}}|traces?|nil|n/a", re.IGNORECASE)
_LAST_FIGURE = re.compile(r"\d\s?(?:[^\W\d]{1,4}|%)?$")
_LONGEST = 60


@lru_cache(maxsize=4096)
def is_figures(text: str) -> bool:
    return len(text) <= _LONGEST and bool(_FIGURES.fullmatch(text))


def ends_in_a_figure(text: str) -> bool:
    return bool(_LAST_FIGURE.search(text[-8:]))
