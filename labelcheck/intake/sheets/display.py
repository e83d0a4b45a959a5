"""A number or a date as Excel shows it, since what a cell displays is the copy."""

import re
from datetime import date, time, timedelta
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction

_TOKEN = re.compile(
    r'"[^"]*"|\\.|[_*].|\[[^\]]*\]|General|[#0?]+ \?+/[?\d]+|[#0?][#0?,]*(?:\.[#0?]+)?|\.[#0?]+|y+|m+|d+|.',
    re.IGNORECASE,
)


def displayed(value: float | date | time | timedelta, number_format: str) -> str:
    if isinstance(value, bool | time | timedelta):
        return str(value).upper()
    sections = re.findall(r'(?:"[^"]*"|\\.|[^;])+', number_format) or ["General"]
    if isinstance(value, date):
        return "".join(_date_part(value, token) for token in _TOKEN.findall(sections[0]))
    choice = 1 if value < 0 and len(sections) > 1 else 2 if value == 0 and len(sections) > 2 else 0
    tokens = _TOKEN.findall(sections[choice].replace("@", "General"))
    number = abs(Decimal(f"{value:.15g}")) * 100 ** tokens.count("%")
    return ("-" if value < 0 and choice == 0 else "") + _number(number, tokens).strip()


def _number(number: Decimal, tokens: list[str]) -> str:
    places = [token for token in tokens if token[0] in "#0?" or re.match(r"\.[#0?]", token)]
    # In a format such as 0 00000 00000 0, the digits are dealt out from the right.
    digits = f"{number:.0f}".zfill(sum(token.count("0") for token in places)) if len(places) > 1 else None
    shown = []
    for token in reversed(tokens):
        if token in places and digits is not None:
            places.pop()
            cut = max(0, len(digits) - len(token)) if places else 0
            digits, token = digits[:cut], digits[cut:]
        elif token in places:
            token = _figure(number, token)
        else:
            token = f"{number.normalize():f}" if token.lower() == "general" else _literal(token)
        shown.append(token)
    return "".join(reversed(shown))


def _figure(number: Decimal, pattern: str) -> str:
    if "/" in pattern:
        whole, part = divmod(Fraction(number).limit_denominator(99), 1)
        return " ".join(str(piece) for piece in (whole, part) if piece) or "0"
    before, _, after = pattern.partition(".")
    rounded = number.scaleb(len(after)).to_integral_value(ROUND_HALF_UP).scaleb(-len(after))
    units, _, decimals = f"{rounded:{',' if ',' in before else ''}.{len(after)}f}".partition(".")
    decimals = decimals.rstrip("0").ljust(after.count("0"), "0")
    return units.lstrip("0").zfill(before.count("0")) + (f".{decimals}" if after else "")


def _date_part(value: date, token: str) -> str:
    parts = {"d": str(value.day), "dd": "%d", "ddd": "%a", "dddd": "%A", "yy": "%y", "yyyy": "%Y"}
    parts |= {"m": str(value.month), "mm": "%m", "mmm": "%b", "mmmm": "%B"}
    return value.strftime(parts[token.lower()]) if token.lower() in parts else _literal(token)


def _literal(token: str) -> str:
    if token[0] == "[":
        return token[2:-1].partition("-")[0] if token.startswith("[$") else ""
    return {'"': token[1:-1], "\\": token[1:], "_": "", "*": ""}.get(token[0], token)
