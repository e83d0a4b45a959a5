"""A small mark that the designer adds holds the proof, wherever it stands. Without it the same proof passes."""

import pytest

from tests.drawing import NAME, checked, pdf, picture

BOLD = "Helvetica-Bold"
WHITE, RED, NAVY, YELLOW = (1, 1, 1), (0.8, 0.08, 0.1), (0.08, 0.14, 0.4), (1, 0.85, 0.1)


def verdicts(rows, draw, add, form=picture):
    def page(parts):
        return lambda canvas: [canvas.drawString(10, 115, NAME[1]), *(part(canvas) for part in parts)]

    return [checked([NAME, *rows], form(pdf(page(parts)))).recommendation for parts in ([draw], [draw, add])]


def write(canvas, x, y, text, size, ink=(0, 0, 0), font=BOLD):
    canvas.setFillColorRGB(*ink)
    canvas.setFont(font, size)
    canvas.drawString(x, y, text)


@pytest.mark.parametrize(
    ("text", "size", "mark", "mark_size", "x", "rise"),
    [
        ("50% FRUIT", 24, ">", 12, 30, 4),
        ("1 g SUGAR", 24, "<", 8, 32, 3),
        ("Oaty Bites", 24, "®", 4, 160, 0),
        ("PROTEIN", 32, "*", 7, 184, 19),
    ],
)
def test_beside_a_headline(text, size, mark, mark_size, x, rise):
    found = verdicts(
        [("Claim", text)],
        lambda c: write(c, 40, 64, text, size),
        lambda c: write(c, x, 64 + rise, mark, mark_size),
    )
    assert found == ["CONSISTENT", "HOLD"]


@pytest.mark.parametrize(
    ("banner", "beyond", "ink"), [(NAVY, WHITE, NAVY), (YELLOW, NAVY, YELLOW), (RED, WHITE, (0, 0, 0))]
)
def test_beyond_the_end_of_a_banner(banner, beyond, ink):
    def draw(canvas):
        for colour, start in ((banner, 0), (beyond, 127.6)):
            canvas.setFillColorRGB(*colour)
            canvas.rect(start, 50, 260, 40, stroke=0, fill=1)
        write(canvas, 20, 64, "Source of protein", 13, beyond)

    found = verdicts([("Claim", "Source of protein")], draw, lambda c: write(c, 128.1, 64, "*", 13, ink))
    assert found == ["CONSISTENT", "HOLD"]


@pytest.mark.parametrize(
    ("mark", "x", "form"),
    [("0", 205, picture), ("0", 175, picture), ("–", 128, picture), ("–", 128, lambda file: file)],
)
def test_in_a_tables_row(mark, x, form):
    rows = [("Fat", "12 g", "17"), ("Fibre", "0.5 g", ""), ("Salt", "0.3 g", "5")]

    def draw(canvas):
        for at, row in enumerate(rows):
            for left, cell in zip((15, 138, 205), row, strict=True):
                write(canvas, left, 81 - 14 * at, cell, 8, font="Helvetica")

    copy = [(label, " ".join(figures).strip()) for label, *figures in rows]
    assert verdicts(copy, draw, lambda c: write(c, x, 67, mark, 8, font="Helvetica"), form) == [
        "CONSISTENT",
        "HOLD",
    ]
