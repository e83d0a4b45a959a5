from playwright.sync_api import expect

from tests.browser.visit import choose, serving, settle
from tests.mock_provider import MockProvider


def test_by_default_the_button_is_off_and_a_recording_stands_in(page, address):
    page.goto(f"{address}/check?reader=keyword")
    expect(page.get_by_role("button", name="Ask the model")).to_be_disabled()
    expect(page.get_by_text("LABELCHECK_LIVE=1")).to_be_visible()
    expect(page.get_by_text("Recorded, not live")).to_be_visible()
    page.goto(f"{address}/check?example=P-062&reader=keyword")
    expect(page.get_by_text("no recorded model answer")).to_be_visible()


def test_one_press_makes_one_call(page, tmp_path):
    mock = MockProvider()
    with mock.serving() as settings, serving(tmp_path, LABELCHECK_LIVE="1", **settings) as address:
        page.goto(f"{address}/check?example=P-001&reader=keyword")
        expect(page.get_by_text("1 call to gpt-5.6-luna at 127.0.0.1")).to_be_visible()
        assert not mock.requests
        page.get_by_role("button", name="Ask the model").click()
        expect(page.get_by_text("123 tokens in (20 from the cache) and 40 out")).to_be_visible()
        choose(page, "Reader", "diff")
        expect(page.get_by_text("The diff reader")).to_be_visible()
        settle(page)
        expect(page.get_by_text("Live answer")).to_be_visible()
    assert len(mock.requests) == 1
