"""Whether copy is in English, the one language that the word lists and the local model know."""

import re
import unicodedata
from functools import cache

from labelcheck.resources import word_list
from labelcheck.wording.phrases import stem, stems, words

_LEAST_KNOWN = 1 / 3


def is_english(text: str) -> bool:
    """One foreign sentence is enough to say no, since a bilingual line can change in either half."""
    if any(
        c.isalpha() and not unicodedata.name(c, "").startswith(("LATIN", "MASCULINE", "MICRO")) for c in text
    ):
        return False
    known, foreign = _vocabulary()
    for sentence in re.split(r"[.;!?|]\s| / ", text):
        said = [word for word in words(sentence) if word.isalpha()]
        telling = [word for word in said if len(word) > 2 and word not in foreign]
        ours, theirs = sum(stem(word) in known for word in telling), sum(word in foreign for word in said)
        if (theirs and theirs >= ours) or (len(telling) > 1 and ours < _LEAST_KNOWN * len(telling)):
            return False
    return True


@cache
def _vocabulary() -> tuple[frozenset[str], frozenset[str]]:
    lists = word_list("language")
    # Every word in our own lists is English, whatever list it is in.
    english = " ".join(
        [lists["english"], *(str(word_list(name)) for name in ("meaning", "elements", "slots"))]
    )
    return frozenset(stems(english.replace("\\n", " "))), frozenset(lists["foreign"].split())
