from itertools import permutations

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from tests import drawing
from tests.drawing import outcome, pdf, picture
from tests.matching.pages import checked

LABELS = ["Grassi", "Carboidrati", "Proteine", "Sale"]
figures = st.lists(st.integers(1, 300).map(lambda x: f"{x / 10} g".replace(".", ",")), min_size=8, max_size=8)


def sheet_of(cells):
    rows = [(label, f"{cells[2 * at]} {cells[2 * at + 1]}") for at, label in enumerate(LABELS)]
    return [("Column heading", "Per 100 g"), ("Column heading", "Per barretta"), *rows]


def table(cells, labels=LABELS, headings=("Per 100 g", "Per barretta")):
    yield from ((20 + 16 * at, 0, heading) for at, heading in enumerate(headings))
    yield from ((0, 1 + at, label) for at, label in enumerate(labels))
    yield from ((20 + 16 * (at % 2), 1 + at // 2, cell) for at, cell in enumerate(cells))


@given(figures)
def test_a_true_table_passes(cells):
    assert outcome(checked(sheet_of(cells), *table(cells))) == ({}, ())


@given(figures, st.sampled_from(list(permutations(range(8), 2))))
def test_any_two_figures_that_change_places_fault_just_their_rows(cells, pair):
    (a, b), printed = pair, list(cells)
    assume(cells[a] != cells[b])
    printed[a], printed[b] = cells[b], cells[a]
    assert set(checked(sheet_of(cells), *table(printed)).hold_lines) == {f"S-0{3 + at // 2}" for at in pair}


CELLS = [f"{number} g" for number in range(11, 19)]


def test_swapped_headings_and_rows_are_named():
    assert checked(sheet_of(CELLS), *table(CELLS, headings=("Per barretta", "Per 100 g"))).hold_lines == (
        "S-01",
        "S-02",
    )
    result = checked(sheet_of(CELLS), *table([*CELLS[2:], *CELLS[:2]], [*LABELS[1:], LABELS[0]]))
    assert [(line.line, line.changes) for line in result.concerns] == [
        ("S-03", ("its row is not in the order that the sheet gives",))
    ]


@pytest.mark.parametrize("label", ["Energy", "Brennwert"])
def test_two_lines_share_a_label(label):
    rows = [(label, "1500 kJ 600 kJ"), (label, "359 kcal 143 kcal"), ("Fat", "9 g 4 g")]
    cells = ["1500 kJ", "600 kJ", "359 kcal", "143 kcal", "9 g", "4 g"]
    assert outcome(checked(rows, *table(cells, [label], ()), (0, 3, "Fat"))) == ({}, ())


def test_a_heading_on_two_lines_is_read_down_and_then_across():
    rows = [("Nutrition columns", "Per 100 g Per bar (40 g)"), *sheet_of(CELLS)[2:]]
    lowered = [
        (column, row + 1, text) for column, row, text in table(CELLS, headings=("Per 100 g", "(40 g)"))
    ]
    assert outcome(checked(rows, (36, 0, "Per bar"), *lowered)) == ({}, ())


@pytest.mark.parametrize(("salt", "held"), [("1 g", ()), ("2 g", ("S-03",))])
def test_nutrition_run_on_as_a_sentence(salt, held):
    rows = [("Fat", "9 g"), ("of which saturates", "2 g"), ("Salt", "1 g")]
    assert checked(rows, (0, 0, f"Fat 9 g (of which saturates 2 g), Salt {salt}.")).hold_lines == held


@pytest.mark.parametrize("form", [lambda file: file, picture])
def test_leaders_are_not_points(form):
    page = [(20, 80, "Fat" + " ." * 22), (150, 80, "9.5 g"), (20, 68, "Salt" + " ." * 22), (150, 68, "0.4 g")]
    assert outcome(drawing.checked([("Fat", "9.5 g"), ("Salt", "0.4 g")], form(pdf(page)))) == ({}, ())


def test_run_on_rows_keep_their_order():
    rows = [
        ("Fat", "9 g"),
        ("of which saturates", "2 g"),
        ("Carbohydrate", "50 g"),
        ("of which sugars", "22 g"),
    ]
    printed = "Fat 9 g, of which sugars 22 g, Carbohydrate 50 g, of which saturates 2 g."
    assert checked(rows, (0, 0, printed)).hold_lines == ("S-02", "S-03")


def test_an_amount_that_has_slid_under_the_percentages_is_held():
    rows = [("Fat", "9 g 4 g 6%"), ("Salt", "2 g 1 g 16%"), ("Fibre", "6 g 2 g")]
    cells = [("Fat", "9 g", "4 g", "6%"), ("Salt", "2 g", "1 g", "16%"), ("Fibre", "", "6 g", "2 g")]
    placed = [
        (14 * column, row, text) for row, line in enumerate(cells) for column, text in enumerate(line) if text
    ]
    assert checked(rows, *placed).hold_lines == ("S-03",)


@pytest.mark.parametrize("cells", [("", "15 g"), ("15 g 16 g", "")])
def test_a_short_row_keeps_to_its_columns(cells):
    rows = sheet_of(CELLS)
    rows[4] = ("Proteine", " ".join(cells).strip())
    placed = [each for each in table([*CELLS[:4], *cells, *CELLS[6:]]) if each[2]]
    assert checked(rows, *placed).hold_lines == ("S-05",)


def test_a_row_may_leave_its_last_column_empty():
    rows = sheet_of(CELLS)
    rows[4] = ("Proteine", "15 g")
    assert checked(rows, *(each for each in table([*CELLS[:5], "", *CELLS[6:]]) if each[2])).hold_lines == ()


def test_headings_that_are_shifted_by_a_column_are_held():
    placed = [(column + 16 * (row == 0), row, text) for column, row, text in table(CELLS)]
    assert "S-01" in checked(sheet_of(CELLS), *placed).hold_lines


def test_a_figure_that_is_centred_beside_two_lines_is_theirs():
    rows = [("Fat", "Fat 10 g 13 %"), ("Saturated", "Saturated 1 g + Trans 0 g 7 %")]
    placed = [(0, 0, "Fat 10 g"), (30, 0, "13 %"), (1, 1, "Saturated 1 g +"), (1, 2, "Trans 0 g")]
    assert outcome(checked(rows, *placed, (30, 1.5, "7 %"))) == ({}, ())


def test_a_line_does_not_take_the_label_of_another():
    rows = [("Servings", "About 1 serving per container"), ("Serving size", "21g")]
    result = checked(rows, (0, 0, "1 serving per container"), (0, 1, "Serving size"), (30, 1, "21g"))
    assert [(line.line, line.printed_line) for line in result.concerns] == [
        ("S-01", "1 serving per container")
    ]


def test_a_row_that_is_not_printed_is_missing_and_takes_no_stray_word():
    assert outcome(checked([("Calories", "120")], (0, 0, "Carotenes"))) == (
        {"S-01": "COPY-MISSING"},
        ("Carotenes",),
    )
