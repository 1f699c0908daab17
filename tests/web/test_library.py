"""The JavaScript library in three browsers, and the front end that opens its manual."""

import json
import re
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.support.bad_network import FAULTS, bad_network
from tests.support.client import Api
from tests.support.library import GAMES, check_each_event_and_move_came_once
from tests.support.processes import ROOT, Server, eventually
from tests.web import webdriver
from tests.web.browsing import click
from tests.web.hosting import static_host

_RUN = """Promise.all([import("%(url)s/passgo.js"), import("./games.js")])
  .then(([library, games]) => games.%(name)s(library, "%(url)s", { probe: 2 }))
  .then((seen) => { window.seen = JSON.stringify(seen) }, (why) => { window.seen = `${why}` })"""


@pytest.fixture(params=["chromium", "firefox", "webkit"])
def open_page(request):
    """Gives a function that evaluates JavaScript in the page."""

    @contextmanager
    def opened(url):
        if request.param == "chromium":
            # Not `new_page`, as a browser logs each request that the network loses.
            with request.getfixturevalue("browser").new_context() as context:
                (page := context.new_page()).goto(url)
                yield page.evaluate
        else:
            with getattr(webdriver, request.param)() as window:
                window.send("/url", url=url)
                yield lambda script: window.run(f"return {script}")

    return opened


def test_a_bad_network_and_many_tables(open_page, any_api):
    files = {"index.html": "<!doctype html><title>Test</title>", "games.js": GAMES.read_text()}
    with static_host(files) as host, open_page(host.url) as evaluate:

        def followers(name, url):
            evaluate(f"void (window.seen = '', {_RUN % {'name': name, 'url': url}})")
            seen = eventually(lambda: evaluate("window.seen"), 240)
            assert seen.startswith("["), seen
            return json.loads(seen)

        with bad_network(any_api.url) as (url, done):
            check_each_event_and_move_came_once(any_api, followers("oneTable", url))
        assert done["moves"].keys() >= FAULTS
        check_each_event_and_move_came_once(any_api, followers("manyTables", any_api.url))


def test_the_manuals_front_end_plays_a_rated_game_and_shows_the_leaderboard(new_page):
    [text] = re.findall(r"```html\n(.*?)```", (ROOT / "docs/front-ends.md").read_text(), re.DOTALL)
    assert len(text.splitlines()) < 80
    with Server() as server:
        text = text.replace("http://localhost:8000", server.url).replace("harbour", "junior")
        with static_host({"index.html": text}) as host:
            ada, bo = new_page(), new_page()
            for page, name in (ada, "Ada"), (bo, "<b>Bo"):
                page.on("dialog", lambda dialog, name=name: dialog.accept(name))
                page.goto(host.url)
            for _ in range(5):
                for page in ada, bo:
                    click(page, "Play")
                expect(ada.get_by_role("button", name="Give up")).to_be_visible()
                roll = "button:has-text('Roll')"
                eventually(lambda roll=roll: ada.locator(roll).count() + bo.locator(roll).count())
                (ada if ada.locator(roll).count() else bo).locator(roll).click()
                expect(bo.locator("#list")).to_contain_text("rolled")
                ada.reload()
                click(bo, "Give up", "Back")
                expect(ada.get_by_role("status")).to_have_text(re.compile("Ada won|Hello, Ada"))
                ada.reload()
            eventually(lambda: Api(server.url).get("/v1/leaderboards/junior").json()["items"][1:])
            ada.reload()
            expect(ada.locator("#list li")).to_have_text([re.compile("Ada"), re.compile("<b>Bo")])
