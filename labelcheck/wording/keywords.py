"""The concepts of an instruction, without their order."""

from functools import lru_cache

from labelcheck.wording.terms import Kind, terms

# Connectives that come and go with the grammar of a sentence.
_UNTELLING = frozenset({"then", "can", "should", "must", "while", "see"})


@lru_cache(maxsize=2048)
def keywords(text: str, only: Kind | None = None) -> dict[tuple[str, str, int], str]:
    """Each concept, its unit and a count, with the words that said it. Only numbers and negations count twice."""
    found: dict[tuple[str, str, int], str] = {}
    listed = [term for term in terms(text) if only in (None, term.kind)]
    untelling = _UNTELLING | {"date"} if any(term.kind is Kind.DATE for term in listed) else _UNTELLING
    for term in listed:
        if term.kind not in {Kind.FILLER, Kind.BOUNDARY} and term.concept not in untelling:
            count = 0
            while term.kind in {Kind.NUMBER, Kind.NEGATION} and (term.concept, term.unit, count) in found:
                count += 1
            found[term.concept, term.unit, count] = term.said
    return found
