"""How one printing of a line stands against its approved copy."""

import re
from itertools import product
from typing import NamedTuple

from rapidfuzz.distance import DamerauLevenshtein

from labelcheck.domain.packet import PrintedLine, Source, SpecificationLine, Word
from labelcheck.domain.rulebook import Rulebook
from labelcheck.wording.comparison import canonical, same_wording
from labelcheck.wording.confusables import skeleton
from labelcheck.wording.elements import element_named
from labelcheck.wording.phrases import stem, words

# Between two digits a space changes the number. Elsewhere OCR cannot be sure that it is there.
_UNSURE_SPACE = re.compile(r"(?<!\d) | (?!\d)")
_BARCODE = re.compile(r"[\d ]{8,}")


class Standing(NamedTuple):
    differs: bool
    unemphasised: tuple[str, ...] = ()
    doubt: str | None = None
    """Why the reading cannot be relied on, either to pass the line or to fault it."""


def same_copy(line: SpecificationLine, printed: PrintedLine, rulebook: Rulebook) -> bool:
    if same_wording(line.text, printed.text, rulebook.overlooked):
        return True
    if printed.source is Source.TYPED:
        return False
    if _BARCODE.fullmatch(line.text):
        return line.text.replace(" ", "") == printed.text.replace(" ", "")
    approved, read = (
        _UNSURE_SPACE.sub("", canonical(text, rulebook.overlooked)) for text in (line.text, printed.text)
    )
    return printed.source is Source.OCR and approved == read


def standing(line: SpecificationLine, printed: PrintedLine, rulebook: Rulebook) -> Standing:
    differs = not same_copy(line, printed, rulebook)
    if not printed.words:
        return Standing(differs)
    doubt = _doubt(line, printed, differs) if printed.source is Source.OCR else None
    if differs or not rulebook.emphasis_checked:
        return Standing(differs, doubt=doubt)
    if plain := _unemphasised(line, printed, unsure_counts=True):
        return Standing(False, plain)
    if unsure := _unemphasised(line, printed, unsure_counts=False):
        doubt = doubt or f"OCR could not tell whether this is in bold: {', '.join(unsure)}"
    return Standing(False, doubt=doubt)


def misprint(approved: str, printed: str) -> str | None:
    """A word that is one letter out. A reader of meaning would look straight past it."""
    old, new = ([word for word in words(text) if word.isalpha()] for text in (approved, printed))
    lost, gained = [word for word in old if word not in new], [word for word in new if word not in old]
    alone = DamerauLevenshtein.distance("".join(old), "".join(new), score_cutoff=1) == 1
    for was, now in product(lost[:50], gained[:50]):
        if DamerauLevenshtein.distance(was, now) == 1 and (
            alone or (len(was) > 3 and stem(was) != stem(now))
        ):
            return f"one letter differs: {was}, {now}"
    return None


def _doubt(line: SpecificationLine, printed: PrintedLine, differs: bool) -> str | None:
    approved = skeleton(line.text)
    if differs and approved == skeleton(printed.text):
        return "it differs only in punctuation or in shapes that OCR confuses"
    doubtful = [word.text for word in printed.words if word.doubtful]
    surely_other = any(not word.doubtful and skeleton(word.text) not in approved for word in printed.words)
    if doubtful and not (differs and surely_other and len(doubtful) * 3 < len(printed.words)):
        return f"OCR could not be sure of: {', '.join(doubtful)}"
    return None


def _unemphasised(line: SpecificationLine, printed: PrintedLine, unsure_counts: bool) -> tuple[str, ...]:
    """The emphasised allergens that the proof sets plainly, or that it emphasises fewer times."""
    body = [word for word in printed.words if sum(map(str.isalpha, word.text)) > 2]
    # In a list that is all capitals or all bold, neither makes a word stand out.
    capitals_tell = sum(word.text.isupper() for word in body) < 0.9 * len(body)
    bold_tells = element_named(line.element) != "ingredients" or not all(word.bold for word in body)

    def stands_out(word: Word) -> bool:
        bold = unsure_counts if word.bold is None else word.bold
        return (bold and bold_tells) or (capitals_tell and bool(re.search(r"[A-ZÀ-Þ]{3}", word.text)))

    marked = "".join(word.text.lower().strip("-") if stands_out(word) else ";" for word in printed.words)
    # Counted the same way on both sides, so that a bold "buttermilk" cannot stand in for a plain "milk".
    required = ";".join(line.emphasised).replace(" ", "")
    names = {name: name.replace(" ", "") for name in line.emphasised}
    return tuple(name for name, closed in names.items() if marked.count(closed) < required.count(closed))
