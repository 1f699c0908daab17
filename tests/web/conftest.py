import pytest
from playwright.sync_api import expect, sync_playwright

from tests.web.browsing import DESKTOP, PLAIN_HOST, launch

expect.set_options(timeout=30_000)
_OURS = ("http://127.0.0.1:", f"http://{PLAIN_HOST}:", "data:", "blob:")


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright, launch(playwright) as browser:
        yield browser


@pytest.fixture
def new_page(browser):
    """Each is another person's browser. No test may leave an error in a console."""
    contexts, errors, elsewhere = [], [], []

    def note(said):
        # A browser logs every refusal, which the page then shows.
        if said.type == "error" and not said.text.startswith("Failed to load resource"):
            errors.append(said.text)

    def new_page(viewport=DESKTOP, **settings):
        contexts.append(context := browser.new_context(viewport=viewport, **settings))
        context.on("weberror", lambda failure: errors.append(failure.error.stack))
        context.on("console", note)
        context.on("request", lambda r: r.url.startswith(_OURS) or elsewhere.append(r.url))
        return context.new_page()

    yield new_page
    for context in contexts:
        context.close()
    assert (errors, elsewhere) == ([], [])


@pytest.fixture
def page(new_page):
    return new_page()
