import pytest
from hypothesis import given
from hypothesis import strategies as st

from labelcheck.wording.terms import Kind, terms


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("three mins", [("3", "minute")]),
        ("twenty-five minutes", [("25", "minute")]),
        ("1 1/2 cups, 1½ cups, 1.5 cups or one and a half cups", [("3/2", "cup")] * 4),
        ("2-3 more minutes", [("2", "minute"), ("3", "minute")]),
        ("at -18°C or minus 18 degrees Celsius", [("-18", "°C")] * 2),
        ("1,000 W", [("1000", "watt")]),
        ("within a week", [("1", "week")]),
    ],
)
def test_numbers_are_read_however_they_are_spelt(text, expected):
    assert [(term.concept, term.unit) for term in terms(text) if term.kind is Kind.NUMBER] == expected


@given(st.text() | st.text("0123456789/.,-½ and half"))
def test_every_term_quotes_some_of_its_text(text):
    assert all(term.said for term in terms(text))
