"""Characters that OCR cannot be trusted to tell apart."""

import re
import unicodedata

_TWINS = str.maketrans("ilosbøłđı", "1105801d1")


def skeleton(text: str) -> str:
    """Letters and digits alone, with look-alikes merged. Only for doubting a reading, never for passing one."""
    plain = unicodedata.normalize("NFKD", text.lower()).replace("rn", "m").translate(_TWINS)
    return "".join(filter(str.isalnum, plain))


def settle_twins(text: str) -> str:
    """In many typefaces I, l and 1 are one shape. What stands beside it says which it is."""

    def settle(match: re.Match[str]) -> str:
        word = match[0]
        others = re.sub("[Il]", "", word)
        if len(others) > 1 and others.isupper():
            return word.replace("l", "I")
        if others[1:].islower() or others.islower():
            first = "I" if re.match("l[cdfgmnrst][a-z]", word) else word[0]
            return first + word[1:].replace("I", "l")
        return word

    if re.fullmatch(r"[lI\d]{2,4}(m?g|%)?", text) and (not text.isalpha() or text.endswith("g")):
        return re.sub("[lI](?!$)", "1", text)
    return re.sub(r"(?<![A-Za-z])Ib(?=s?\b)", "lb", re.sub(r"[^\W\d_]+", settle, text))
