import io
import struct
import zlib
from random import Random

import pytest
from pikepdf import Name
from PIL import Image
from pypdf import PdfReader, PdfWriter
from pypdf.generic import DecodedStreamObject, NameObject

from labelcheck import LabelcheckError, check, load_proof, load_rulebook
from labelcheck.intake.files import Upload
from labelcheck.wording.phrases import kinds_in
from tests.drawing import ALLERGENS, NAME, checked, edited, outcome, pdf, picture, sheet
from tests.samples import ROOT, findings

PLAIN = [(20, 100, "Oat Bar"), (20, 60, ALLERGENS[1])]


@pytest.mark.parametrize("form", [None, ("png", "RGBA"), ("jpg", "CMYK"), ("tif", "L")])
def test_each_form_passes_true_ink_and_holds_one_wrong_digit(form):
    rows = [NAME, ("Net quantity", "Net Wt 12 oz (340 g)")]
    good, bad = (pdf([(20, 100, "OAT BAR"), (20, 60, f"Net Wt 12 oz ({grams} g)")]) for grams in (340, 348))
    good, bad = (picture(file, *form) if form else file for file in (good, bad))
    assert checked(rows, good).recommendation == "CONSISTENT"
    assert findings(checked(rows, bad)) == {"S-02": "DECLARED-VALUE-CHANGED"}


def in_white(canvas):
    canvas.setFillGray(1)


def clipped(canvas):
    (path := canvas.beginPath()).rect(0, 90, 260, 40)
    canvas.clipPath(path, stroke=0)


@pytest.mark.parametrize(
    "hide",
    [
        in_white,
        clipped,
        lambda c: c.setFillAlpha(0),
        lambda c: c._code.append("3 Tr"),
        lambda c: c.setFontSize(0.5),
        lambda c: c.translate(0, -200),
    ],
)
def test_text_that_cannot_be_seen_is_not_printed(hide):
    def page(canvas):
        canvas.drawString(20, 100, "Oat Bar")
        hide(canvas)
        canvas.drawString(20, 60, ALLERGENS[1])

    result = checked([NAME, ALLERGENS], pdf(page))
    assert outcome(result) == ({"S-02": "COPY-MISSING"}, ())


def test_copy_under_a_patch_gives_way_to_the_copy_on_it():
    def page(canvas):
        canvas.drawString(20, 60, ALLERGENS[1])
        canvas.setFillGray(1)
        canvas.rect(10, 50, 200, 25, stroke=0, fill=1)
        canvas.setFillGray(0)
        canvas.drawString(20, 60, "Contains: Milk.")

    assert checked([ALLERGENS], pdf(page)).lines[0].printed_line == "Contains: Milk."


def test_a_font_table_that_lies_is_not_believed():
    writer = PdfWriter(clone_from=PdfReader(io.BytesIO(pdf([(20, 60, "Net Wt 840 g")]).data)))
    (table := DecodedStreamObject()).set_data(b"begincmap 1 beginbfchar <38> <0033> endbfchar endcmap")
    writer.pages[0]["/Resources"]["/Font"]["/F1"][NameObject("/ToUnicode")] = writer._add_object(table)
    writer.write(stream := io.BytesIO())
    assert "340" in PdfReader(stream).pages[0].extract_text()
    assert (
        checked([("Net quantity", "Net Wt 340 g")], Upload("p.pdf", stream.getvalue())).recommendation
        == "HOLD"
    )


def test_live_text_does_not_vouch_for_a_claim_in_a_picture():
    from reportlab.lib.utils import ImageReader

    claim = ImageReader(io.BytesIO(picture(pdf([(20, 20, "Lowers cholesterol")])).data))
    file = pdf(
        lambda canvas: (canvas.drawImage(claim, 0, 0, 260, 130), canvas.drawString(20, 100, "Oat Bar"))
    )
    assert checked([NAME], file).unapproved_lines == ("Lowers cholesterol",)


def test_wraps_hyphens_columns_and_shared_lines():
    rows = [
        ("Ingredients", "Oats, thiamine mononitrate, salt."),
        ("Storage", "Store at 2-8°C."),
        NAME,
        ("Net", "50 g"),
    ]
    page = [
        (10, 100, "Ingredients:"),
        (10, 89, "Oats, thiamine mono-"),
        (10, 78, "nitrate, salt."),
        (140, 89, "Store at 2-"),
    ]
    result = checked(rows, pdf([*page, (140, 78, "8°C."), (10, 30, "Oat Bar 50 g")]))
    assert outcome(result) == ({}, ())
    assert result.ignored == ("A heading: “Ingredients:”",)


@pytest.mark.parametrize("turn", [90, 180, 270])
@pytest.mark.parametrize("form", [lambda file: file, picture])
def test_turned_panels_are_read_upright(turn, form):
    def page(canvas):
        canvas.translate(130, 65)
        canvas.rotate(turn)
        canvas.drawCentredString(0, 6, "Contains: Milk,")
        canvas.drawCentredString(0, -5, "Wheat.")

    assert outcome(checked([ALLERGENS], form(pdf(page)))) == ({}, ())


def test_letter_spacing_and_doubled_type_are_read_once_as_words():
    def page(canvas):
        canvas.drawString(20, 100, "OAT BAR", charSpace=4)
        for nudge in (0, 0.3):
            canvas.drawString(20 + nudge, 60, ALLERGENS[1], charSpace=0)

    assert [line.text for line in load_proof(sheet(NAME, ALLERGENS), pdf(page)).proof.lines] == [
        "OAT BAR",
        ALLERGENS[1],
    ]


@pytest.mark.parametrize(
    "printed",
    [
        ["Contains: Milk, Wheat, Soy."],
        ["Contains: Milk, Wheat", "and soy."],
        ["Never contains: Milk, Wheat."],
    ],
)
def test_words_attached_to_a_statement_change_it(printed):
    page = [(20, 80 - 11 * row, text) for row, text in enumerate(printed)]
    assert outcome(checked([ALLERGENS], pdf(page))) == ({"S-01": "DECLARED-VALUE-CHANGED"}, ())


@pytest.mark.parametrize(
    ("second", "held"), [("Net Wt 50 g", {}), ("Net Wt 60 g", {"S-01": "DECLARED-VALUE-CHANGED"})]
)
def test_every_printing_is_checked(second, held):
    assert outcome(checked([("Net", "Net Wt 50 g")], pdf([(20, 60, "Net Wt 50 g")], [(20, 60, second)]))) == (
        held,
        (),
    )


@pytest.mark.parametrize(("figures", "held"), [(("8 g", "3 g"), 0), (("3 g", "8 g"), 2)])
def test_a_nutrient_is_checked_with_its_figure(figures, held):
    page = [(20, 80, "Total Fat"), (200, 80, figures[0]), (20, 68, "Protein"), (200, 68, figures[1])]
    assert len(checked([("Total Fat", "8 g"), ("Protein", "3 g")], pdf(page)).hold_lines) == held


@pytest.mark.parametrize("form", [lambda file: file, picture])
@pytest.mark.parametrize(
    ("font", "held"), [("Helvetica-Bold", {}), ("Helvetica", {"S-01": "DECLARED-VALUE-CHANGED"})]
)
def test_an_emphasised_allergen_must_be_emphasised(form, font, held):
    def page(canvas):
        text = canvas.beginText(10, 60)
        for words, face in (
            ("Ingredients: Rice, sugar, ", "Helvetica"),
            ("almonds", font),
            (", cocoa, salt.", "Helvetica"),
        ):
            text.setFont(face, 9)
            text.textOut(words)
        canvas.drawText(text)

    assert (
        findings(
            checked([("Ingredients", "Ingredients: Rice, sugar, ALMONDS, cocoa, salt.")], form(pdf(page)))
        )
        == held
    )


def test_panels_are_checked_only_where_they_are_mapped():
    rows = sheet(("Front", *NAME), ("Back", *ALLERGENS), header=("Panel", "Element", "Copy"))
    assert "panels (none was mapped)" in checked(rows, pdf(PLAIN)).not_checked
    assert findings(checked(rows, pdf(PLAIN, []), panels=["front=1", "Back=2"])) == {"S-02": "WRONG-PANEL"}
    assert findings(checked(rows, pdf(PLAIN), panels=["Front=1:0,0,1,0.4", "Back=1:0,.4,1,1"])) == {}


def test_a_blank_page_and_an_unfinished_sheet_never_pass():
    assert checked([NAME], picture(pdf([]))).recommendation == "HOLD"
    assert checked([NAME, ALLERGENS, ("Storage", "TBD")], pdf(PLAIN)).recommendation == "HOLD"


@pytest.mark.parametrize(
    ("rulebook", "finding"), [("artwork", "UNVERIFIED"), ("lcs-2026", "MANDATORY-TEXT-CHANGED")]
)
def test_a_doubtful_reading_is_held_under_any_rulebook(rulebook, finding):
    packet = load_proof(sheet(NAME), picture(pdf(PLAIN[:1])))
    (line,) = packet.proof.lines
    unsure = line.model_copy(
        update={"words": [word.model_copy(update={"doubtful": True}) for word in line.words]}
    )
    packet = packet.model_copy(update={"proof": packet.proof.model_copy(update={"lines": [unsure]})})
    assert findings(check(packet, "keyword", load_rulebook(rulebook))) == {"S-01": finding}


def test_the_example_carton_ignores_its_dieline_and_says_so():
    result = check(
        load_proof(ROOT / "data/examples/carton.xlsx", ROOT / "data/examples/carton.pdf"), "keyword"
    )
    assert [each.changes[0] for each in result.concerns] == [
        "major allergen dropped: almonds",
        "kind of date: best by, use by",
    ]
    assert "The layer “Dieline”, taken as not printed" in result.ignored


def huge_png():
    header = b"IHDR" + struct.pack(">IIBBBBB", 60_000, 60_000, 8, 2, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n\0\0\0\r" + header + struct.pack(">I", zlib.crc32(header)) + b"\0\0\0\0IDAT"


@pytest.mark.parametrize(
    ("artwork", "message"),
    [
        (lambda: pdf(PLAIN, encrypt="secret"), "password-protected"),
        (lambda: Upload("pack.pdf", pdf(PLAIN).data[:300]), "damaged"),
        (lambda: Upload("pack.png", pdf(PLAIN).data), "really a PDF"),
        (lambda: Upload("pack.ai", b"%!PS-Adobe-3.0"), "Create PDF Compatible File"),
        (lambda: Upload("pack.psd", b"8BPS"), "Export a PDF"),
        (lambda: Upload("pack.png", huge_png()), "200 million pixels"),
        (lambda: pdf(lambda canvas: canvas.setPageSize((14_000, 14_000))), "200 million pixels"),
        (lambda: pdf(*[[]] * 51), "50 pages"),
    ],
)
def test_bad_artwork_gets_a_sentence(artwork, message):
    with pytest.raises(LabelcheckError, match=f"^pack.*{message}"):
        load_proof(sheet(NAME), artwork())


def test_files_the_wrong_way_round():
    with pytest.raises(LabelcheckError, match="wrong way round"):
        load_proof(pdf(PLAIN), sheet(NAME))


@pytest.mark.parametrize(("printed", "held"), [("Keep refrigeratd.", ("S-01",)), ("Keep in the fridge.", ())])
def test_a_wrong_letter_in_adaptable_copy_is_held_whatever_the_reader_says(printed, held):
    packet = load_proof(sheet(("Storage", "Keep refrigerated.")), pdf([(20, 60, printed)]))
    assert check(packet, "lenient").hold_lines == held


def test_one_emphasised_allergen_does_not_stand_in_for_another():
    rows = [("Ingredients", "Ingredients: Rice, BUTTERMILK (MILK), salt.")]
    result = checked(rows, pdf([(10, 60, "Ingredients: Rice, BUTTERMILK (milk), salt.")]))
    assert result.lines[0].changes == ("allergen not emphasised: milk",)


@pytest.mark.parametrize("form", [lambda file: file, picture])
def test_a_word_that_is_struck_out_is_held(form):
    file = pdf(lambda canvas: (canvas.drawString(20, 60, ALLERGENS[1]), canvas.line(59, 63, 78, 63)))
    assert checked([ALLERGENS], form(file)).hold_lines == ("S-01",)


@pytest.mark.parametrize(
    ("name", "technical"),
    [
        ("Dieline", True),
        ("Die cut 2", True),
        ("Cutter & crease (do not print)", True),
        ("Cooking guide", False),
        ("Fold-out panel copy", False),
        ("Text", False),
        ("Text and dimensions", False),
        ("Dieline & art", False),
    ],
)
def test_only_a_wholly_technical_layer_is_ignored(name, technical):
    assert ("technical layer" in kinds_in(name, "artwork")) is technical


@pytest.mark.parametrize("added", ["x2", "4006381333931"])
def test_short_added_copy_and_a_second_barcode_are_held(added):
    file = picture(pdf([(20, 100, "Oat Bar"), (20, 60, "5012345678900"), (150, 20, added)]))
    assert checked([NAME, ("Barcode", "5012345678900")], file).recommendation == "HOLD"


def test_a_page_with_a_stream_that_cannot_be_unpacked_is_refused():
    def spoil(document):
        broken = document.make_stream(b"not deflated", Filter=Name.FlateDecode)
        document.pages[0].contents_add(broken)

    with pytest.raises(LabelcheckError, match="damaged"):
        load_proof(sheet(NAME), edited(pdf(PLAIN), spoil))


@pytest.mark.parametrize("size", [(1, 1), (8000, 1), (2, 5000)])
def test_a_sliver_of_an_image_is_held(size):
    Image.frombytes("L", size, Random(0).randbytes(size[0] * size[1])).save(stream := io.BytesIO(), "PNG")
    assert checked([NAME], Upload("pack.png", stream.getvalue())).recommendation == "HOLD"
