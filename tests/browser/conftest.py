import shutil
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.serving import serving
from tests.waiting import PATIENCE_SECONDS

BROWSER_NAMES = ("chromium", "chromium-browser", "google-chrome")
QUIET_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
# A load that the Content-Security-Policy stops never becomes a request, but is a fault too.
REPORT_BLOCKED_LOADS = """
addEventListener("securitypolicyviolation", event => reportBlockedLoad(event.blockedURI))
"""


@pytest.fixture(scope="session")
def app_server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("server")) as server:
        yield server


@pytest.fixture(scope="session")
def app_url(app_server):
    return app_server.url


# Not for the whole session: Playwright keeps an event loop running in this thread meanwhile.
@pytest.fixture(scope="module")
def browser():
    path = next(filter(None, map(shutil.which, BROWSER_NAMES)), None)
    if path is None:
        pytest.skip("Browser tests need Chromium on the PATH.")
    expect.set_options(timeout=PATIENCE_SECONDS * 1000)
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=path, args=QUIET_FLAGS)
        yield chromium
        chromium.close()


@pytest.fixture
def new_page(browser):
    """A function that opens a new visitor's page, given the one origin that it may use."""
    contexts, outside = [], []

    def open_page(url):
        def watch(address):
            parts = urlsplit(address)
            if parts.netloc and parts.netloc != urlsplit(url).netloc:
                outside.append(address)

        def report_blocked_load(address):
            outside.append(f"{address} (blocked)")

        context = browser.new_context(viewport={"width": 1280, "height": 720}, base_url=url)
        contexts.append(context)
        context.set_default_timeout(PATIENCE_SECONDS * 1000)
        context.on("request", lambda request: watch(request.url))
        context.on("page", lambda page: page.on("websocket", lambda socket: watch(socket.url)))
        context.expose_function("reportBlockedLoad", report_blocked_load)
        context.add_init_script(REPORT_BLOCKED_LOADS)
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert not outside, f"The page reached outside the app: {outside}"


@pytest.fixture
def page(new_page, app_url):
    """A new visitor's blank page; `page.goto("/")` opens the app."""
    return new_page(app_url)
