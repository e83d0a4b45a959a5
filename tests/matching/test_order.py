import textwrap
from collections import Counter

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from labelcheck import check
from labelcheck.domain.packet import Source
from labelcheck.domain.page import Mark, MarkKind
from tests.drawing import outcome
from tests.matching.pages import checked, matched

WORDS = [
    "oat",
    "honey",
    "toasted",
    "almond",
    "barley",
    "salt",
    "crisp",
    "golden",
    "milled",
    "rye",
    "40g",
    "2025",
]
sentences = st.lists(st.sampled_from(WORDS), min_size=3, max_size=30).map(
    lambda x: " ".join(x).capitalize() + "."
)
copy = st.lists(sentences, min_size=1, max_size=5, unique=True)


def in_columns(texts, width, columns):
    rows = [0] * columns
    for at, text in enumerate(texts):
        for line in textwrap.wrap(text, width):
            yield at % columns * (width + 8), rows[at % columns], line
            rows[at % columns] += 1
        rows[at % columns] += 1


@given(copy, st.integers(12, 50), st.integers(1, 3))
def test_true_copy_passes_however_it_is_wrapped(texts, width, columns):
    assert outcome(checked([("Story", text) for text in texts], *in_columns(texts, width, columns))) == (
        {},
        (),
    )


@given(copy, st.integers(12, 50), st.integers(1, 3), st.data())
def test_any_changed_word_holds_and_every_word_is_accounted_for(texts, width, columns, data):
    at = data.draw(st.integers(0, len(texts) - 1))
    words = texts[at].split()
    place = data.draw(st.integers(0, len(words) - 1))
    words[place : place + 1] = data.draw(st.sampled_from([[], ["peanut"], ["peanut", words[place]]]))
    printed = [*texts[:at], " ".join(words), *texts[at + 1 :]]
    assume(printed[at].rstrip(".").lower() not in [text.rstrip(".").lower() for text in texts])
    packet = matched([("Story", text) for text in texts], *in_columns(printed, width, columns))
    assert check(packet, "keyword").recommendation == "HOLD"
    assert Counter(word.text for line in packet.proof.lines for word in line.words) == Counter(
        " ".join(printed).split()
    )


def test_a_paragraph_goes_on_in_the_next_column():
    placed = [
        (0, 0, "Milled from oats that"),
        (0, 1, "are grown within a day's"),
        (30, 0, "walk of the mill, and"),
        (30, 1, "toasted slowly."),
    ]
    assert outcome(checked([("Story", " ".join(text for *_, text in placed))], *placed)) == ({}, ())


def test_words_are_not_borrowed_from_the_column_beside():
    rows = [("Claim", "Free from milk"), ("Allergens", "Made with nuts")]
    result = checked(rows, (0, 0, "Free from"), (0, 1, "nuts"), (20, 0, "Made with"), (20, 1, "milk"))
    assert result.hold_lines == ("S-01", "S-02")


@pytest.mark.parametrize(("first", "held"), [("Contains: milk.", 0), ("Contains: milk, nuts.", 2)])
@pytest.mark.parametrize("second", [(0, 3), (30, 0)])
def test_allergens_stay_under_their_own_flavour(first, held, second):
    both = ["Contains: milk.", "Contains: milk, nuts."]
    rows = [("Flavour", "Berry"), ("Allergens", both[0]), ("Flavour", "Praline"), ("Allergens", both[1])]
    both.remove(first)
    column, row = second
    placed = [(0, 0, "Berry"), (0, 1, first), (column, row, "Praline"), (column, row + 1, both[0])]
    assert len(checked(rows, *placed).hold_lines) == held


def test_an_instruction_stays_under_its_own_heading():
    rows = [
        ("Oven heading", "Oven"),
        ("Cooking", "Heat for 25 minutes."),
        ("Hob heading", "Hob"),
        ("Cooking", "Heat for 5 minutes."),
    ]
    result = checked(rows, (0, 0, "Oven"), (0, 1, rows[3][1]), (0, 3, "Hob"), (0, 4, rows[1][1]))
    assert result.lines[1].changes[0] == "it is printed under “Hob”, and belongs under “Oven”"


def test_live_text_passes_in_any_script_and_ocr_accuses_in_none_that_it_does_not_know():
    rows = [("Name", "Овсяное печенье")]
    assert outcome(checked(rows, (0, 0, rows[0][1]))) == ({}, ())
    assert outcome(checked(rows, (0, 0, "OBcaHoe neyeHbe", Source.OCR))) == ({"S-01": "UNVERIFIED"}, ())


def test_gibberish_holds_the_proof_and_is_not_called_copy():
    result = checked(
        [("Name", "Oat Bar")],
        (0, 0, "Oat Bar"),
        (0, 9, "wbba", Source.OCR, 0.4),
        (40, 20, "Zrteg", Source.OCR, 0.5),
    )
    assert (result.recommendation, outcome(result)) == ("HOLD", ({}, ()))
    assert [each.text for each in result.unread] == ["lettering that could not be read, in 2 places"]


def test_a_missing_name_may_be_a_logo_and_a_missing_declaration_may_not():
    logo = Mark(kind=MarkKind.GRAPHIC, box=(900, 900, 1500, 1200), shapes=5)
    rows = [("Name", "Oat Bar"), ("Brand", "Millrace"), ("Allergens", "Contains: milk.")]
    assert outcome(checked(rows, (0, 0, "Oat Bar"), marks=[logo]))[0] == {
        "S-02": "UNVERIFIED",
        "S-03": "COPY-MISSING",
    }


@pytest.mark.parametrize(
    ("rows", "placed"),
    [
        (
            [("Claim", "Suitable for vegans"), ("Warning", "Not suitable for babies")],
            [(0, 0, "Not"), (0, 1, "suitable for vegans"), (30, 0, "Suitable for babies")],
        ),
        ([("Claim", "Gluten free"), ("Flavour", "Peanut")], [(0, 0, "Gluten"), (0, 1, "free peanut")]),
        ([("Claim", "Gluten free")], [(0, 0, "Gluten"), (70, 0, "free")]),
        ([("Claim", "Gluten free")], [(0, 0, "Glu"), (9, 0, "ten free")]),
        (
            [("Flavour", "Peanut"), ("Claim", "Free from milk")],
            [(0, 0, "Peanut"), (0, 5, "Free from milk / peanut")],
        ),
        (
            [("Flavour", "Honey"), ("Ingredients", "Oats, salt.")],
            [(0, 0, "Honey"), (0, 5, "Oats, salt. Honey")],
        ),
        ([("Storage", "18°C or below")], [(0, 0, "– 18°C or below")]),
        ([("Claim", "High protein*"), ("Claim", "Low fat")], [(0, 0, "High protein"), (0, 1, "* Low fat")]),
        ([("Ingredients", "Oats, salt.")], [(0, 0, "Storage:"), (0, 1, "Oats, salt.")]),
        ([("Barcode", "5012345678900")], [(0, 0, "5012345678900")]),
    ],
)
def test_the_approved_words_do_not_pass_where_they_say_something_else(rows, placed):
    assert checked(rows, *placed).recommendation == "HOLD"
    assert checked(rows, *((0, 4 * at, text) for at, (_, text) in enumerate(rows))).hold_lines == (
        ("S-01",) if rows[0][0] == "Barcode" else ()
    )


def test_each_step_of_a_label_needs_every_line():
    rows = [("Name", "Oat Bar"), ("Net", "Net 40 g"), ("Allergens", "Contains: milk.")]
    placed = [(column, 3 * at, text) for column in (0, 40) for at, (_, text) in enumerate(rows)]
    assert (checked(rows, *placed).hold_lines, checked(rows, *placed[:-1]).hold_lines) == ((), ("S-03",))


def test_headings_that_are_set_under_their_instructions_are_held():
    rows = [
        ("Heading", "Oven"),
        ("Cooking", "Heat for 25 minutes."),
        ("Heading", "Hob"),
        ("Cooking", "Heat for 5 minutes."),
    ]
    order = [rows[at][1] for at in (1, 0, 3, 2)]
    assert checked(rows, *((0, row, text) for row, text in enumerate(order))).hold_lines == ("S-04",)


def test_a_title_in_capitals_does_not_run_on_into_its_description():
    rows = [("Name", "FLAPJACK"), ("Description", "flapjack with dark chocolate")]
    assert outcome(checked(rows, (9, 0, rows[0][1]), (0, 1.3, rows[1][1]))) == ({}, ())


@pytest.mark.parametrize("gap", [0, 3, 12])
def test_an_added_asterisk_holds_however_far_it_stands(gap):
    assert (
        checked([("Claim", "High protein")], (0, 0, "High protein"), (12 + gap, 0, "*")).recommendation
        == "HOLD"
    )


@given(
    st.lists(st.tuples(st.integers(0, 40), st.floats(0, 4), st.sampled_from(WORDS)), min_size=2, max_size=25)
)
def test_words_strewn_anywhere_are_all_accounted_for(placed):
    packet = matched([("Story", "Toasted oat with honey.")], *placed)
    assert Counter(word.text for line in packet.proof.lines for word in line.words) == Counter(
        x for *_, x in placed
    )


def test_a_sure_fault_says_where_other_differences_may_be_misreadings():
    rows = [("Ingredients", "Ingredients: oats, apple juice*, sugar, walnuts, salt.")]
    line = checked(rows, (0, 0, "Ingredients: oats. apple juice*, sugar, salt.", Source.OCR)).lines[0]
    assert (line.finding, line.changes[-1]) == (
        "DECLARED-VALUE-CHANGED",
        "some of the smaller differences may be misreadings",
    )
