"""Marks, spaces and weights, in live text and in pictures of it."""

import io

import pytest
from openpyxl import Workbook
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from pikepdf import Name
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from labelcheck.intake.files import Upload
from tests.drawing import NAME, checked, edited, outcome, pdf, picture

FORMS = pytest.mark.parametrize("form", [lambda file: file, picture], ids=["live", "picture"])


def set_in(*parts):
    """Each part is some text, with a font, a size and a rise if they are not the usual ones."""

    def page(canvas):
        text = canvas.beginText(10, 60)
        for words, font, size, rise in ((*part, *("Helvetica", 9, 0)[len(part) - 1 :]) for part in parts):
            text.setFont(font, size)
            text.setRise(rise)
            text.textOut(words)
        canvas.drawText(text)

    return pdf(page)


@FORMS
@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("High in fibre*", "High in fibre"),
        ("Vitamin C 40 mg†", "Vitamin C 40 mg"),
        ("Oatwell® porridge", "Oatwell porridge"),
        ("Salt <0.5 g", "Salt 0.5 g"),
        ("Salt 1.5 g", "Salt 15 g"),
        ("Store at -18°C", "Store at 18°C"),
        ("Pâté de campagne", "Pate de campagne"),
        ("Rice, Sea Salt, Carob Powder", "Rice, Sea Salt, CarobPowder"),
    ],
)
def test_a_mark_that_comes_or_goes_is_held(form, one, other):
    for printed in (one, other):
        file = form(set_in((printed,)))
        assert [checked([("Claim", copy)], file).recommendation == "CONSISTENT" for copy in (one, other)] == [
            printed == one,
            printed == other,
        ]


@FORMS
def test_a_raised_figure_is_not_a_plain_one(form):
    file = form(set_in(("Contains 10",), ("9", "Helvetica", 6, 3), (" cultures",)))
    assert outcome(checked([("Claim", "Contains 10⁹ cultures")], file)) == ({}, ())
    assert checked([("Claim", "Contains 109 cultures")], file).hold_lines == ("S-01",)


def test_a_point_drawn_beside_live_text_is_evidence():
    def page(canvas):
        canvas.drawString(20, 60, "5 g of salt")
        canvas.circle(18.4, 60.6, 0.6, stroke=0, fill=1)

    assert outcome(checked([("Claim", "5 g of salt")], pdf(page))) == ({"S-01": "UNVERIFIED"}, ())


@pytest.mark.parametrize(("font", "held"), [("Times-Roman", ()), ("Helvetica", ("S-01",))])
def test_an_e_in_a_font_of_its_own_is_the_estimated_sign(font, held):
    assert checked([("Net", "Net 250 g ℮")], set_in(("Net 250 g ",), ("e", font))).hold_lines == held


def bold_sheet(*parts):
    book = Workbook()
    book.active.append(["Element", "Copy"])
    book.active.append(
        ["Zutaten", CellRichText([TextBlock(InlineFont(b=bool(at % 2)), x) for at, x in enumerate(parts)])]
    )
    book.save(stream := io.BytesIO())
    return Upload("copy.xlsx", stream.getvalue())


@pytest.mark.parametrize(
    ("fonts", "held"),
    [(("Vera", "VeraBd"), ()), (("Vera", "Vera"), ("S-01",)), (("VeraBd", "VeraBd"), ("S-01",))],
)
def test_emphasis_is_contrast_in_the_ink_in_any_language(fonts, held):
    for font in fonts:
        pdfmetrics.registerFont(TTFont(font, f"{font}.ttf"))

    def rename(document):
        embedded = (font for font in document.pages[0].Resources.Font.values() if "/FontDescriptor" in font)
        for number, font in enumerate(embedded):
            font.BaseFont = font.FontDescriptor.FontName = Name(f"/Face{number}")

    parts = ("Zutaten: Reis, Zucker, ", "Mandeln", ", Kakao, Salz.")
    file = set_in(*((words, fonts[at % 2], 8) for at, words in enumerate(parts)))
    assert checked(bold_sheet(*parts), edited(file, rename)).hold_lines == held


def test_a_short_added_claim_in_a_picture_is_held():
    assert checked([NAME], picture(pdf([(20, 100, "Oat Bar"), (150, 40, "GF")]))).unapproved_lines == ("GF",)


@FORMS
def test_words_round_a_seal_are_read(form):
    def page(canvas):
        canvas.setFont("Helvetica-Bold", 11)
        canvas.translate(130, 50)
        canvas.rotate(75)
        for letter in "STONE GROUND":
            canvas.drawString(0, 36, letter)
            canvas.rotate(-canvas.stringWidth(letter) * 1.7)

    assert outcome(checked([("Seal", "Stone ground")], form(pdf(page)))) == ({}, ())


@pytest.mark.parametrize(
    "spoil", [lambda c: c.setFillGray(0.93), lambda c: c.setFontSize(2), lambda c: c.line(19, 63, 32, 63)]
)
def test_one_word_that_is_faint_tiny_or_struck_holds_its_line(spoil):
    def page(canvas):
        canvas.drawString(34, 60, "added sugar")
        spoil(canvas)
        canvas.drawRightString(31.5, 60, "No")

    assert checked([("Claim", "No added sugar")], pdf(page)).hold_lines == ("S-01",)


def test_the_emphasis_must_be_on_the_same_mention():
    rows = [("Ingredients", "Ingredients: rice, MILK, sugar, coconut milk.")]
    assert checked(rows, set_in(("Ingredients: rice, milk, sugar, coconut MILK.",))).hold_lines == ("S-01",)


def test_a_point_after_a_leader_is_not_one_of_its_dots():
    assert checked([("Salt", "5 g")], set_in(("Salt " + "." * 20 + " .5 g",))).hold_lines == ("S-01",)


def test_a_letter_in_a_ring_is_a_claim():
    def page(canvas):
        canvas.drawString(20, 100, "Oat Bar")
        canvas.circle(150, 43, 8)
        canvas.drawCentredString(150, 40, "V")

    assert checked([NAME], picture(pdf(page))).recommendation == "HOLD"
