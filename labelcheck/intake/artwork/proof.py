"""From artwork files to a proof's printed lines."""

import re
import statistics
from collections.abc import Sequence

from labelcheck.domain.packet import Box, PrintedLine, Proof, Source, Specification, Word
from labelcheck.errors import LabelcheckError
from labelcheck.intake.artwork.fragment import PageText, Rectangle, around
from labelcheck.intake.artwork.layout import stacks
from labelcheck.intake.artwork.limits import check_pages
from labelcheck.intake.artwork.pages import read_pages
from labelcheck.intake.artwork.statements import Piece, letters, pieces
from labelcheck.intake.files import Upload
from labelcheck.intake.panels import PanelArea, panel_at
from labelcheck.wording.phrases import kinds_in

_LEGIBLE = 0.6
_BOLDER, _PERHAPS_BOLDER = 1.2, 1.12
_BOLD_STROKE = 0.115
_DECLARATIONS = frozenset("℮®™†‡")


def read_proof(
    files: Sequence[Upload], specification: Specification, panels: Sequence[PanelArea] = ()
) -> Proof:
    """Pages are numbered on from one file to the next."""
    approved = [line.text for line in specification.lines]
    hyphenated = {word for text in approved for word in re.findall(r"(?=\b(\w+-\w+))", text.lower())}
    has_barcode = any(_is_barcode(letters(text)) for text in approved)
    lines, ignored, number = [], [], 0
    for file in files:
        for page in read_pages(file):
            check_pages(file.name, number := number + 1)
            ignored += page.ignored
            for piece in _best_layout(page, approved):
                words = _words(piece, page, number)
                text = _text(piece, hyphenated)
                if reason := None if piece.approved else _not_copy(piece, text, has_barcode):
                    ignored.append(f"{reason}: “{text}”")
                    continue
                box = _box(around([word.token.box for word in piece.words]), page, number)._replace(
                    angle=piece.words[0].line.angle
                )
                source = Source.OCR if any(word.source is Source.OCR for word in words) else Source.LIVE_TEXT
                lines.append(
                    PrintedLine(text=text, panel=panel_at(box, panels), source=source, box=box, words=words)
                )
    for panel in panels:
        if panel.area.page > number:
            raise LabelcheckError(
                f"The panel {panel.name} is put on page {panel.area.page}, and the artwork has {number}."
            )
    mapped = tuple(dict.fromkeys(panel.name for panel in panels))
    return Proof(
        lines=tuple(lines), pages=number, mapped_panels=mapped, ignored=tuple(dict.fromkeys(ignored))
    )


def _best_layout(page: PageText, approved: list[str]) -> list[Piece]:
    """Narrow justified columns can be laid out in two ways. Either keeps every word, in the order it is set."""
    keys = set(map(letters, approved))
    strict = pieces(stacks(page.fragments, loose=False), approved)
    if all(piece.key in keys for piece in strict):
        return strict
    layouts = (strict, pieces(stacks(page.fragments, loose=True), approved))
    return max(layouts, key=lambda layout: sum(len(piece.key) for piece in layout if piece.key in keys))


def _box(box: Rectangle, page: PageText, number: int) -> Box:
    sizes = (page.width, page.height) * 2
    x0, y0, x1, y1 = (
        round(min(1.0, max(0.0, edge / size)), 4) for edge, size in zip(box, sizes, strict=True)
    )
    return Box(number, x0, y0, x1, y1)


def _text(piece: Piece, hyphenated: set[str]) -> str:
    text, last = "", None
    for token, line, _ in piece.words:
        broken = last is not line and re.search(r"(\w+)-$", text)
        if broken and (rest := re.match(r"\w+", token.text)):
            # Only the approved copy can say whether a hyphen at a line's end belongs to the word.
            keeps = (
                f"{broken[1]}-{rest[0]}".lower() in hyphenated or not (broken[1][-1] + rest[0][0]).isalpha()
            )
            text = (text if keeps else text[:-1]) + token.text
        else:
            text = f"{text} {token.text}".lstrip()
        last = line
    return (
        re.sub(r"\bO(?= ?(?:m?g\b|mcg\b|%))", "0", text)
        if piece.words[0].token.source is Source.OCR
        else text
    )


def _words(piece: Piece, page: PageText, number: int) -> tuple[Word, ...]:
    # A line's size is only estimated from its ink, so strokes are compared in pixels.
    strokes = [word.token.weight * word.line.size for word in piece.words]
    telling = sorted(
        s for s, word in zip(strokes, piece.words, strict=True) if len(letters(word.token.text)) > 2
    )
    usual = statistics.median(telling[: len(telling) // 2 + 1]) if telling else 0.0
    all_bold = statistics.median_low(word.token.weight for word in piece.words) > _BOLD_STROKE
    # Heavy type throughout is bold only if no word stands out from it.
    all_bold = all_bold and max(telling, default=0) < _BOLDER * usual
    words = []
    for (token, _, _), stroke in zip(piece.words, strokes, strict=True):
        bold: bool | None = token.weight > _BOLD_STROKE
        if token.source is Source.OCR:
            bold = (
                True
                if all_bold or stroke > _BOLDER * usual
                else None
                if stroke > _PERHAPS_BOLDER * usual
                else False
            )
        box = _box(token.box, page, number)
        words.append(
            Word(
                text=token.text, box=box, source=token.source, bold=bold, doubtful=token.confidence < _LEGIBLE
            )
        )
    return tuple(words)


def _not_copy(piece: Piece, text: str, sheet_has_barcode: bool) -> str | None:
    """Why a piece that is no approved line is not unapproved copy either."""
    if not piece.key:
        return None if _DECLARATIONS.intersection(text) else "A mark"
    if "heading" in kinds_in(text, "artwork"):
        return "A heading"
    if _is_barcode(piece.key) and not sheet_has_barcode:
        return "A barcode's digits"
    read = [word.token for word in piece.words if word.token.source is Source.OCR]
    if len(read) < len(piece.words):
        return None
    sure = "".join(token.text for token in read if token.confidence >= _LEGIBLE)
    wordy = len(re.findall(r"[A-Za-z][a-z]{2,}|[A-Z]{3,}", text)) > 1
    has_word = any(
        len(set(word.lower())) > 1 and not re.fullmatch("[oO0lI1|]+", word)
        for word in re.findall(r"\w{3,}", sure)
    )
    has_amount = re.search(r"\d ?(%|[a-zA-Z]{1,2}\b)|[$£€#]\d", sure) and not re.fullmatch("[oO0lI1|]+", sure)
    is_short_word = re.fullmatch(r"[x×]\d+|\d+[x×]|no|NO|No", text.replace(" ", "").strip(".!")) and sure
    return None if wordy or is_short_word or has_word or has_amount else "Marks that OCR took for letters"


def _is_barcode(digits: str) -> bool:
    if not (digits.isdecimal() and len(digits) in (8, 12, 13, 14)):
        return False
    return sum(int(digit) * (3 if place % 2 else 1) for place, digit in enumerate(reversed(digits))) % 10 == 0
