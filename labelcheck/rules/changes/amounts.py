"""How a declared quantity changed, and whether its ounces and grams agree."""

import math
import re
import unicodedata
from fractions import Fraction
from functools import cache, lru_cache
from typing import NamedTuple

from labelcheck.resources import entries, word_list

_STATEMENTS = re.compile(r";|\b(?=drained|total|each\b|net\b)", re.IGNORECASE)
_NUMBER = (
    r"(?<![\d.,])(?:(?:\d{1,6} )?\d{1,2}/[1-9]\d?|(?:\d{1,6} ?)?[¼-¾⅐-⅞]"
    r"|\d{1,3}(?:,\d{3}){1,3}(?!\d)|\d{0,9}[.,]\d{1,6}|\d{1,9})"
)
_FOLLOWS = {("lb", "oz"), ("qt", "fl oz"), ("pt", "fl oz")}


class Amount(NamedTuple):
    said: str
    value: float
    unit: str
    step: float
    """One in the last place printed."""
    compound: bool = False

    @property
    def form(self) -> tuple[float, str, bool]:
        return self.value, self.unit, self.compound


def amount_changes(approved: str, printed: str) -> list[str]:
    old, new = _amounts(approved), _amounts(printed)
    lost, gained = ([x for x in a if all(x.form != y.form for y in b)] for a, b in ((old, new), (new, old)))
    changes = []
    for was in lost:
        if now := min(
            gained, key=lambda x: (x.unit != was.unit, not _agree(was, x), x.value != was.value), default=None
        ):
            gained.remove(now)
            changes.append(f"{_kind_of_change(was, now)}: {was.said}, {now.said}")
        else:
            changes.append(f"quantity dropped: {was.said}")
    return changes + [f"quantity added: {now.said}" for now in gained]


@lru_cache(maxsize=1024)
def disagreements(text: str) -> tuple[str, ...]:
    """Where one statement gives a metric and a customary amount that no rounding could make the same."""
    found = []
    for statement in _STATEMENTS.split(text):
        amounts = _amounts(statement)
        metric = [x for x in amounts if _units()[x.unit].metric]
        for other in amounts if len(metric) == 1 and not re.search(r"\d ?[x×] ?\d", statement) else ():
            if _units()[other.unit].measures == _units()[metric[0].unit].measures and not _agree(
                other, metric[0]
            ):
                found.append(f"the printed amounts disagree: {other.said} is not {metric[0].said}")
    return tuple(found)


class _Unit(NamedTuple):
    measures: str
    metric: bool
    sizes: list[float]
    spellings: str


def _kind_of_change(was: Amount, now: Amount) -> str:
    if was.unit == now.unit and was.value != now.value:
        shift = math.log10(now.value / was.value) if was.value and now.value else 0.5
        return "slipped decimal" if math.isclose(shift, round(shift), abs_tol=1e-9) else "another value"
    if was.value == now.value and was.unit != now.unit:
        return "another unit"
    return "the same amount restated" if _agree(was, now) else "another value and unit"


def _agree(first: Amount, second: Amount) -> bool:
    a, b = _units()[first.unit], _units()[second.unit]
    # Within one system a conversion is exact. Across two, each side was rounded, and a metric one may be cut short.
    slack = (
        [0.0, 0.0]
        if a.metric == b.metric
        else [x.step * (1 if u.metric and u.sizes == [1] else 0.5) for x, u in ((first, a), (second, b))]
    )
    return a.measures == b.measures and any(
        abs(first.value * x - second.value * y) <= slack[0] * x + slack[1] * y + 1e-4 * first.value * x
        for x in a.sizes
        for y in b.sizes
    )


def _amounts(text: str) -> list[Amount]:
    amounts: list[Amount] = []
    last_end = 0
    for match in _pattern().finditer(text):
        value, step = _number(match["number"])
        amount = Amount(
            match[0].strip(), value, _spellings()[re.sub(r"[\s.]", "", match["unit"].lower())], step
        )
        if (
            amounts
            and (amounts[-1].unit, amount.unit) in _FOLLOWS
            and not text[last_end : match.start()].strip(" .")
        ):
            whole = amounts.pop()  # "1 lb 2 oz"
            value += whole.value * _units()[whole.unit].sizes[0] / _units()[amount.unit].sizes[0]
            amount = Amount(f"{whole.said} {amount.said}", round(value, 3), amount.unit, step, compound=True)
        amounts.append(amount)
        last_end = match.end()
    return amounts


def _number(digits: str) -> tuple[float, float]:
    if not digits[-1].isdecimal():
        return int(digits[:-1].strip() or 0) + unicodedata.numeric(digits[-1]), 0.1
    if "/" in digits:
        return float(sum(map(Fraction, digits.split()))), 0.1
    plain = re.sub(r",(?=\d{3}(?!\d))", "", digits).replace(",", ".")
    return float(plain), 10.0 ** -len(plain.partition(".")[2])


@cache
def _units() -> dict[str, _Unit]:
    return {name: _Unit(**unit) for name, unit in word_list("units").items()}


@cache
def _spellings() -> dict[str, str]:
    return {
        word.replace(" ", ""): name
        for name, unit in _units().items()
        for word in (name, *entries(unit.spellings))
    }


@cache
def _pattern() -> re.Pattern[str]:
    spellings = [word for name, unit in _units().items() for word in (name, *entries(unit.spellings))]
    units = "|".join(
        re.escape(word).replace("\\ ", r"\.?\s?") for word in sorted(spellings, key=len, reverse=True)
    )
    return re.compile(rf"(?P<number>{_NUMBER})\s?(?P<unit>(?a:{units}))(?![^\W\d])", re.IGNORECASE)
