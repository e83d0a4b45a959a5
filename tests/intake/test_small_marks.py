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


def test_a_figure_that_is_turned_over_is_held():
    def page(canvas):
        canvas.drawString(20, 60, "Use within")
        canvas.drawString(73, 60, "days")
        canvas.translate(70, 66.4)
        canvas.rotate(180)
        canvas.drawString(0, 0, "6")

    assert checked([("Warning", "Use within 6 days")], pdf(page)).hold_lines == ("S-01",)


@pytest.mark.parametrize(("sign", "other"), [("**", "*"), ("***", "**"), ("†", "‡"), ("—", "*")])
def test_a_sign_alone_in_a_cell_is_read_from_a_picture(sign, other):
    rows = [("Zinc", "5 mg", "50%"), ("Taurine", "200 mg", sign), ("Iron", "7 mg", "50%")]
    file = picture(
        pdf(
            [
                (x, 90 - 14 * at, text)
                for at, row in enumerate(rows)
                for x, text in zip((20, 120, 200), row, strict=True)
            ]
        )
    )
    for approved, held in ((sign, ()), (other, ("S-02",))):
        copy = [(label, f"{amount} {approved if last == sign else last}") for label, amount, last in rows]
        assert checked(copy, file).hold_lines == held


def test_an_upright_bar_is_not_a_letter():
    file = picture(set_in(("30 CAPSULES | NET 21 g", "Helvetica", 11)))
    assert outcome(checked([("Net", "30 CAPSULES | NET 21 g")], file)) == ({}, ())


@pytest.mark.parametrize(
    ("copy", "held"), [("STONE GROUND WHOLE RYE", ()), ("STONE GROUND WHOLE OAT", ("S-01",))]
)
def test_a_line_is_read_across_a_change_of_ground(copy, held):
    def page(canvas):
        canvas.setFillColorRGB(0.1, 0.62, 0.3)
        canvas.rect(118, 0, 142, 130, stroke=0, fill=1)
        canvas.setFillGray(0)
        canvas.drawString(50, 60, "STONE GROUND WHOLE RYE", charSpace=1)

    assert outcome(checked([("Claim", copy)], picture(pdf(page))))[0].keys() == set(held)


def test_a_swash_capital_that_reaches_over_the_next_letter_is_one_word_with_it():
    def page(canvas):
        text = canvas.beginText(20, 60)
        text.setCharSpace(-4.3)
        text.textOut("W")
        text.setCharSpace(0)
        text.textOut("heat biscuits")
        canvas.drawText(text)

    assert outcome(checked([("Name", "Wheat biscuits")], pdf(page))) == ({}, ())


def test_a_ring_that_is_level_with_a_row_is_no_nought():
    def page(canvas):
        for y, label, amount in ((80, "Fat", "9 g"), (66, "Salt", "2 g")):
            canvas.drawString(20, y, label)
            canvas.drawString(90, y, amount)
        canvas.circle(200, 83.5, 3.5)

    assert outcome(checked([("Fat", "9 g"), ("Salt", "2 g")], picture(pdf(page)))) == ({}, ())
