import pytest
from hypothesis import given
from hypothesis import strategies as st

from labelcheck.wording.language import is_english
from labelcheck.wording.slots import sure_differences
from labelcheck.wording.terms import _vocabulary


@pytest.mark.parametrize(
    ("approved", "printed", "slot"),
    [
        ("Use within 3 days.", "Eat within five days.", "quantity"),
        ("Chill to 4 °C.", "Chill to 4 °F.", "unit"),
        ("Keep at -18 °C.", "Keep at 18 °C.", "quantity"),
        ("Cook for at least 5 minutes.", "Cook for up to 5 minutes.", "limit"),
        ("Best by: see lid.", "See the lid for the use-by date.", "kind of date"),
        ("Best before date: see lid.", "Date: see lid.", "kind of date"),
        ("Keep in the fridge.", "Keep frozen.", "storage place"),
        ("Date is on the lid.", "Date is on the base.", "part of the pack"),
        ("You may peel the fruit.", "The fruit must be peeled.", "may or must"),
        ("Do not microwave.", "Microwave.", "negation"),
        ("Stir, but do not cover.", "Cover, but do not stir.", "negation"),
        (
            "Boil 2 minutes, then rest 9 minutes.",
            "Boil 9 minutes, then rest 2 minutes.",
            "what goes with what",
        ),
        ("Compost the liner and recycle the box.", "Box: compost. Liner: recycle.", "what goes with what"),
        ("Rinse before slicing.", "Slice, then rinse.", "order of steps"),
        (
            "Keep chilled. Once open, eat in 2 days.",
            "Once open, keep chilled and eat in 2 days.",
            "reach of the condition",
        ),
        ("Cover. Heat for 4 minutes.", "Heat for 4 minutes, then cover.", "order of steps"),
        ("Keep raw fish below the salad.", "Keep the salad below raw fish.", "what goes with what"),
        ("Add chopped figs and nuts.", "Add figs and chopped nuts.", "what goes with what"),
        ("It must not be reheated.", "It need not be reheated.", "may or must"),
        (
            "Keep it in its box. Once cut, eat in 2 days.",
            "Once cut, keep it in its box and eat in 2 days.",
            "reach",
        ),
        ("Keep cool and dry.", "Keep cool.", "qualifier"),
    ],
)
def test_a_sure_difference_names_its_slot(approved, printed, slot):
    assert any(difference.slot.startswith(slot) for difference in sure_differences(approved, printed))


@pytest.mark.parametrize(
    ("approved", "printed"),
    [
        ("Refrigerate for 3 minutes.", "Put in the fridge for three mins."),
        ("Use within 7 days.", "Use within a week."),
        (
            "Refrigerate after opening and use within 5 days.",
            "Once opened, refrigerate and use within 5 days.",
        ),
        ("Keep cool, dry and dark.", "Keep dark, dry and cool."),
        ("Do not slice until cool.", "Only slice once cool."),
        ("Boil 3 minutes, then steam for 5.", "Boil 3 minutes, then steam 5 minutes."),
        ("Lay the bottle on its side.", "Lay it horizontally."),
    ],
)
def test_spelling_and_sentence_order_are_no_difference(approved, printed):
    assert sure_differences(approved, printed) == ()


WORDS = sorted({word for phrase in _vocabulary()._values for word in phrase})
instructions = st.lists(st.sampled_from([*WORDS, ",", "1/0", "3.5", "-4"]), max_size=14).map(" ".join)


@given(instructions, instructions)
def test_any_wording_is_read_and_none_differs_from_itself(first, second):
    assert sure_differences(first, first) == ()
    assert all(difference.slot for difference in sure_differences(first, second))


@given(st.integers(2, 999), st.integers(2, 999), st.sampled_from(["minutes", "days", "°C", "ml", "slices"]))
def test_every_changed_number_is_vetoed(was, now, unit):
    assert bool(sure_differences(f"Allow {was} {unit}.", f"{now} {unit} should be allowed.")) == (was != now)


@pytest.mark.parametrize(
    "text", ["Conserver au frais.", "Kühl lagern", "冷蔵してください", "Keep cold. Garder au froid."]
)
def test_other_languages_are_recognised(text):
    assert not is_english(text)
