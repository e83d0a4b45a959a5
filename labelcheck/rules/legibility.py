"""Whether a reading of the artwork is good enough to pass a line, or to fault it. Otherwise it is only doubted."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate, groupby

from rapidfuzz.distance import Levenshtein

from labelcheck.domain.packet import PrintedLine, Source, Word
from labelcheck.wording.comparison import canonical
from labelcheck.wording.confusables import skeleton
from labelcheck.wording.scripts import is_known_to_ocr, is_unspaced

_SLIP = 3
_THIN = "iltf"
_MARKS = frozenset(".,*†‡®™")


def doubt_about(approved: str, printed: PrintedLine, differs: bool) -> str | None:
    """A sure difference faults a line. Where OCR stumbled elsewhere in the line, it must be more than a letter or two."""
    if printed.doubt:
        return printed.doubt
    differences = list(_differences(approved, printed)) if differs else []
    reasons = [reason for reason, _ in differences if reason]
    if any(not reason and (is_large or not reasons) for reason, is_large in differences):
        return None
    if differs and not reasons and printed.source is Source.OCR:
        return "it differs only in a space between words, as OCR reads it"
    return next(filter(None, (*reasons, *map(_unsure_word, printed.words))), None)


def has_unsure_differences(approved: str, printed: PrintedLine) -> bool:
    return bool(printed.words) and any(reason for reason, _ in _differences(approved, printed))


def unread_part(printed: PrintedLine) -> str | None:
    """A rewording can pass only if all of it could be read."""
    return next(filter(None, map(_unsure_word, printed.words)), None)


def _unsure_word(word: Word) -> str | None:
    if word.remark:
        return f"“{word.text}” cannot be relied on: {word.remark}"
    return f"OCR could not be sure of: {word.text}" if word.doubtful else None


def _differences(approved: str, printed: PrintedLine) -> Iterator[tuple[str | None, bool]]:
    """For each place where the two part: why that may be a misreading, if it may, and whether it is a large one."""
    parts = [_squeezed(f"{word.text} x")[:-1] for word in printed.words]
    old, new, ends = _squeezed(approved), "".join(parts).removesuffix("."), list(accumulate(map(len, parts)))
    for same, group in groupby(Levenshtein.opcodes(old, new), lambda edit: edit.tag == "equal"):
        if not same:
            edits = list(group)
            a, b, c, d = edits[0].src_start, edits[-1].src_end, edits[0].dest_start, edits[-1].dest_end
            first, last = (bisect_right(ends, at) for at in ((c, d - 1) if d > c else (max(0, c - 1), c)))
            context = (old[max(0, a - 1) : b + 1], new[max(0, c - 1) : d + 1])
            words = printed.words[min(first, len(parts) - 1) : last + 1]
            is_large = max(b - a, d - c) > _SLIP or all(word.source is not Source.OCR for word in words)
            yield _why_unsure(old[a:b], new[c:d], words, context), is_large


def _squeezed(text: str) -> str:
    return canonical(text).replace(" ", "")


def _why_unsure(old: str, new: str, words: tuple[Word, ...], context: tuple[str, str]) -> str | None:
    if len(old) > _SLIP * len(new) and (any if new else all)(word.beside_unread for word in words):
        return f"“{old}” was not found, and there is ink beside the line that was not read"
    if reason := next(filter(None, map(_unsure_word, words)), None):
        return reason
    read = [word for word in words if word.source is Source.OCR]
    if not read:
        return None
    # The network reads a script that it does not know as Chinese.
    if not all(map(is_known_to_ocr, old)) or (new and not old and all(map(is_unspaced, new))):
        return "it is in a script that OCR does not know"
    if not all(word.sure for word in read):
        return f"OCR could not be sure of: {' '.join(word.text for word in read)}"
    if not new and len(old) == 1 and (old in _THIN or context[0].count(old) > 1) and not old.isdecimal():
        return "it lacks only a thin or doubled letter, which OCR sometimes drops"
    old, new = (old.replace("|", "l"), new.replace("|", "l")) if old and new else (old, new)
    # A mark that OCR read and the ink confirms is there. Only between digits is the lack of one as plain to see.
    is_plain = (not old and new in _MARKS) or (not new and re.fullmatch(r"\d[.,]\d", context[0]))
    if not (is_plain and all(word.marks_counted for word in read)) and (
        skeleton(old) == skeleton(new) or skeleton(context[0]) == skeleton(context[1])
    ):
        return "it differs only in punctuation or in shapes that OCR confuses"
    return None
