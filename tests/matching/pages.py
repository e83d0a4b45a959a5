"""Pages made without any artwork, so that matching can be tried on many layouts quickly."""

from labelcheck import Packet, check, read_specification
from labelcheck.domain.packet import Source
from labelcheck.intake.artwork.assembly import assemble
from labelcheck.intake.artwork.fragment import Fragment, PageText, Token
from labelcheck.matching.proof import match
from tests.drawing import sheet

SIZE, ADVANCE, LEADING = 30, 15, 36


def fragment(column, row, text, source=Source.LIVE_TEXT, confidence=1.0):
    """Text in a grid of characters and lines."""
    tokens, x, y = [], column * ADVANCE, (row + 1) * LEADING
    for word in text.split():
        end = x + len(word) * ADVANCE
        tokens.append(Token(word, x, end, (x, y - 0.72 * SIZE, end, y), source, 0.08, confidence))
        x = end + ADVANCE / 2
    return Fragment(tokens, 0, y, SIZE)


def matched(rows, *placed, marks=()):
    page = assemble(PageText(3000, 3000, [fragment(*each) for each in placed], marks=list(marks)))
    specification = read_specification(sheet(*rows))
    return Packet(id="pack", specification=specification, proof=match([page], specification))


def checked(rows, *placed, **more):
    return check(matched(rows, *placed, **more), "keyword")
