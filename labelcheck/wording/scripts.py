"""Writing systems: which of them OCR can read, and which run from right to left."""

import unicodedata
from functools import lru_cache

# The recogniser has only unaccented Greek and no Vietnamese tone marks, so neither is listed.
_KNOWN = ("LATIN", "CJK", "HIRAGANA", "KATAKANA", "IDEOGRAPHIC", "FULLWIDTH", "HALFWIDTH")
_SYMBOLS = frozenset("µμαβγΩºª")


@lru_cache(maxsize=4096)
def is_known_to_ocr(character: str) -> bool:
    if character.isascii() or character in _SYMBOLS or unicodedata.category(character)[0] not in "LM":
        return True
    return (
        unicodedata.name(character, "").startswith((*_KNOWN, "COMBINING"))
        and not "\u1e00" <= character <= "\u1eff"
    )


def is_right_to_left(text: str) -> bool:
    return not text.isascii() and any(
        unicodedata.bidirectional(character) in ("R", "AL") for character in text
    )


def is_unspaced(character: str) -> bool:
    """Chinese, Japanese and Thai have no spaces between words, so a gap in them means nothing."""
    return unicodedata.east_asian_width(character) in "WF" or "\u0e00" <= character <= "\u0e7f"
