import pytest

from tests.drawing import NAME, bars, checked, outcome, pdf, picture

OURS, ANOTHER = "5012345678900", "4006381333931"
pytestmark = pytest.mark.parametrize("form", [lambda file: file, picture], ids=["live", "picture"])


def with_bars(digits, shown=None):
    return pdf(lambda canvas: (canvas.drawString(20, 100, "Oat Bar"), bars(canvas, digits, shown)))


@pytest.mark.parametrize("approved", [OURS, "5 012345 678900"])
def test_bars_digits_and_sheet_agree(form, approved):
    assert outcome(checked([NAME, ("Barcode", approved)], form(with_bars(OURS)))) == ({}, ())


@pytest.mark.parametrize(("encoded", "shown"), [(ANOTHER, OURS), (OURS, ANOTHER), (ANOTHER, ANOTHER)])
def test_any_one_that_differs_is_named(form, encoded, shown):
    result = checked([NAME, ("Barcode", OURS)], form(with_bars(encoded, shown)))
    assert outcome(result) == ({"S-02": "MANDATORY-TEXT-CHANGED"}, ())


def test_a_barcode_that_the_sheet_does_not_give_must_still_agree_with_itself(form):
    result = checked([NAME], form(with_bars(OURS)))
    assert (result.recommendation, OURS in result.ignored[0]) == ("CONSISTENT", True)
    assert "the bars scan as" in checked([NAME], form(with_bars(OURS, ANOTHER))).unapproved_lines[0]


def test_bars_that_do_not_scan_hold_the_proof(form):
    def page(canvas):
        bars(canvas, OURS)
        canvas.rect(150, 30, 5, 36, stroke=0, fill=1)

    result = checked([("Barcode", OURS)], form(pdf(page)))
    assert (result.hold_lines, result.unread[0].text[:21]) == ((), "bars that do not scan")
