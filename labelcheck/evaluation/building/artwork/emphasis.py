"""The words of an ingredient list that are set in bold or in capitals."""

import re
from itertools import groupby

from labelcheck.resources import entries, word_list

_WORD = re.compile(r"([^\W\d]+)")


def allergens_in(text: str) -> list[str]:
    """Each word that names an allergen, as written and as often as it occurs."""
    lists = word_list("allergens")
    for lookalike in entries(lists["lookalikes"]):
        text = re.sub(re.escape(lookalike), "", text, flags=re.IGNORECASE)
    major = set(entries(lists["major"]))
    return [word for word in _WORD.findall(text) if {word.lower(), word.lower().removesuffix("s")} & major]


def capitalised(text: str, words: frozenset[str]) -> str:
    return "".join(run.upper() if marked else run for run, marked in runs(text, words))


def runs(text: str, words: frozenset[str]) -> list[tuple[str, bool]]:
    """The text in stretches, each with whether it is one of the words."""
    parts = filter(None, _WORD.split(text))
    return [("".join(run), marked) for marked, run in groupby(parts, key=words.__contains__)]
