import pytest

from tests.browser.visit import CHROMIUM, chromium, serving
from tests.samples import needs


@pytest.fixture(scope="session")
def browser():
    needs(CHROMIUM, "Chromium is not on the PATH.")
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="session")
def address(browser, tmp_path_factory):
    with serving(tmp_path_factory.mktemp("home")) as url:
        yield url


@pytest.fixture
def page(browser):
    """A page that may ask nothing of any other host."""
    context = browser.new_context(viewport={"width": 1440, "height": 1000})
    context.set_default_timeout(45_000)
    elsewhere = []
    context.route(
        lambda url: not url.startswith(("http://127.0.0.1:", "data:", "blob:")),
        lambda route: (elsewhere.append(route.request.url), route.abort()),
    )
    yield context.new_page()
    context.close()
    assert not elsewhere
