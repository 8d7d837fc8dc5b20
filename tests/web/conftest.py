import pytest

from harness.browser import SITE, Tab, chromium, file_server, is_isolated


@pytest.fixture(scope="session")
def browser():
    assert is_isolated(), "run these with scripts/test-web, which keeps the browser off the network"
    assert SITE.exists(), "run scripts/build web"
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def static_site(browser):
    with file_server() as url:
        yield url


@pytest.fixture
def context(browser):
    with browser.new_context(viewport={"width": 640, "height": 360}) as context:
        yield context


@pytest.fixture
def tab(context):
    """The test also fails if the page logs a warning or an error, as it does for any misuse of WebGL."""
    tab = Tab(context)
    yield tab
    assert tab.errors == []
