import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import linear_sum_assignment

from labelcheck.reading.locator import _best_assignment, locate
from tests.benchmarks.locator import stress
from tests.samples import ROOT, packet_of

ALLERGENS = ("DECLARED", "Allergen statement", "Contains: Milk, Wheat.")
STORAGE = ("ADAPTABLE", "Storage", "Keep refrigerated.")
PREPARATION = ("ADAPTABLE", "Preparation", "Heat for 2 minutes.")
DISPOSAL = ("ADAPTABLE", "Disposal", "Recycle the tub.")


def test_lines_with_no_word_in_common_are_told_by_their_kind():
    printed = ["This pot goes in your kerbside bin.", "Belongs in the fridge.", "Microwave 120 seconds."]
    assert locate(packet_of([PREPARATION, STORAGE, DISPOSAL], printed)) == [2, 1, 0]


@pytest.mark.parametrize(("name", "misspelt"), [("Hummus", "Houmous"), ("Zest", "Zset"), ("Kefir", "Keffir")])
def test_a_misspelt_one_word_name_is_still_the_name(name, misspelt):
    assert locate(
        packet_of([("MANDATORY", "Statement of identity", name)], ["Tastes of summer!", misspelt])
    ) == [1]


@pytest.mark.parametrize("row", [ALLERGENS, STORAGE])
@pytest.mark.parametrize(
    "added",
    [
        "Made in a facility that handles milk and wheat.",
        "May contain milk.",
        "Contains a whole lot of love!",
        "Sunshine in a jar",
    ],
)
def test_added_copy_does_not_stand_in_for_a_missing_line(row, added):
    assert locate(packet_of([row], [added])) == [None]


def test_the_earlier_line_wins_an_equal_claim():
    assert locate(packet_of([STORAGE, STORAGE], ["Keep refrigerated."])) == [0, None]
    assert locate(packet_of([STORAGE, STORAGE], ["Keep in the fridge."])) == [0, None]


def test_a_long_specification_with_every_line_changed():
    rows = [("MANDATORY", "Claim", f"Batch {n} holds {n * 7} pieces") for n in range(300)]
    assert locate(packet_of(rows, [f"{text}s" for _, _, text in rows])) == list(range(300))


def test_up_to_three_faults_across_brands():
    right, passed = stress(str(ROOT / "tests/data/brands.json"), 500)
    assert right.value >= 0.98
    assert passed == 0


@given(
    st.integers(1, 6).flatmap(
        lambda n: st.lists(st.lists(st.floats(-1, 1), min_size=n, max_size=n), min_size=1, max_size=6)
    )
)
def test_the_assignment_is_the_best_one(gains):
    rows, columns = linear_sum_assignment([[max(gain, 0) for gain in row] for row in gains], maximize=True)
    best = sum(max(gains[row][column], 0) for row, column in zip(rows, columns, strict=True))
    assert sum(gains[row][column] for row, column in _best_assignment(gains)) == pytest.approx(best)
