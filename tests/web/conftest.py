import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.browsing import DESKTOP, launch

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright, launch(playwright) as browser:
        yield browser


@pytest.fixture
def errors():
    """What the console complains of. A test that provokes a complaint takes it out."""
    return []


@pytest.fixture
def new_page(browser, errors):
    contexts, elsewhere = [], []

    def new_page(viewport=DESKTOP, reduced_motion="reduce"):
        contexts.append(browser.new_context(viewport=viewport, reduced_motion=reduced_motion))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(error.stack))
        page.on("console", lambda said: said.type == "error" and errors.append(said.text))
        page.on(
            "request",
            lambda asked: (
                asked.url.startswith(("http://127.0.0.1:", "data:")) or elsewhere.append(asked.url)
            ),
        )
        return page

    yield new_page
    for context in contexts:
        context.close()
    assert (errors, elsewhere) == ([], [])


@pytest.fixture
def page(new_page):
    return new_page()
