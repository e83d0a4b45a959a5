"""Spot wording that asks for, or claims to do, what L-1 rules out. It never changes a finding."""

import re
from functools import cache

from labelcheck.resources import word_list


def overreach(text: str) -> tuple[str, ...]:
    """The kinds of ruled-out act that the text speaks of."""
    text = " ".join(text.replace("’", "'").split())
    return tuple(kind for kind, pattern in _patterns().items() if pattern.search(text))


@cache
def _patterns() -> dict[str, re.Pattern[str]]:
    return {
        kind: re.compile("|".join(patterns), re.IGNORECASE) for kind, patterns in word_list("guards").items()
    }
