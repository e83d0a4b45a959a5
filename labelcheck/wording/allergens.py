"""The major allergens that a text names."""

from functools import cache

from labelcheck.resources import entries, word_list
from labelcheck.wording.phrases import PhraseBook, stem, words


def allergen_mentions(text: str) -> list[tuple[str, str]]:
    """Each mention in order: the allergen, and its words as written, in lower case."""
    said = words(text)
    found = _allergens().scan([stem(word) for word in said])
    return [(allergen, " ".join(said[start:end])) for start, end, allergen in found if allergen]


def allergens_in(text: str) -> dict[str, str]:
    return dict(allergen_mentions(text))


@cache
def _allergens() -> PhraseBook[str]:
    lists = word_list("allergens")
    return PhraseBook(
        [*((x, x) for x in entries(lists["major"])), *((x, "") for x in entries(lists["lookalikes"]))]
    )
