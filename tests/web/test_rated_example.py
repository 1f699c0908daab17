"""examples/rated.html, on a static host, with a real OpenID provider and no backend."""

import json
import re
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.support.client import Api, ok
from tests.support.processes import ROOT, RedisServer, Server, eventually, program
from tests.web.browsing import PHONE, button, click, serious_faults
from tests.web.hosting import Listener


@contextmanager
def site(app, require=None, **entry):
    """The page, its provider, and a server with this app. With no id, that is the server's own."""
    with Listener() as host, Listener() as provider, RedisServer() as redis:
        entry |= {"id": app} if app else {}
        entry["sign_in"] = {"issuer": provider.url, "audience": "league-page"}
        entry["sign_in"] |= {"require": require, "name_claim": "given_name"} if require else {}
        with Server(REDIS_URL=redis.url, PASSGO_APPS=json.dumps([entry])) as server:
            page = (ROOT / "examples/rated.html").read_text()
            for name, value in (
                ("SERVER", server.url),
                ("ISSUER", provider.url),
                ("RULESET", "junior"),
                ("APP", app),
            ):
                page = re.sub(f'const {name} = ".*"', f'const {name} = "{value}"', page)
            host.serve({"index.html": page})
            provider.run(
                program("node"), "tests/web/provider.js", str(provider.port), f"{host.url}/"
            )
            yield f"{host.url}/", Api(server.url)


@pytest.fixture
def league():
    with site("league") as running:
        yield running


def sign_in(page, url, login):
    page.goto(url)
    click(page, "Sign in")
    page.fill("[name=login]", login)
    page.fill("[name=password]", "any")
    click(page, "Sign-in", "Continue")
    return page


def status(page):
    return page.get_by_role("status")


def test_two_people_sign_in_play_rated_games_and_see_the_leaderboard(league, new_page):
    url, api = league
    ada, bo = sign_in(new_page(), url, "ada"), sign_in(new_page(PHONE), url, "bo")
    expect(status(ada)).to_contain_text("Your rating is 1000.")
    click(ada, "Find a rated game", "Cancel", "Find a rated game")
    expect(status(ada)).to_contain_text("Looking for a rival")
    click(bo, "Find a rated game")
    expect(button(bo, "Give up")).to_be_visible()
    assert serious_faults(bo) == []

    # Ada goes on with the game on another device.
    ada.close()
    ada = sign_in(new_page(), url, "ada")

    def next_move():
        for page in ada, bo:
            if "Your rating goes" in (said := status(page).inner_text()):
                return "over"
            if said == "It is your move.":
                return page.locator("#buttons button").first.element_handle()
        return None

    while (move := eventually(next_move)) != "over":
        move.evaluate("button => button.textContent === 'Give up' || button.click()")
        eventually(lambda move=move: not move.evaluate("button => button.isConnected"))

    bo.on("dialog", lambda dialog: dialog.accept())
    for _ in range(4):
        for page in ada, bo:
            click(page, "Back", "Find a rated game")
        click(bo, "Give up")
        expect(status(ada)).to_contain_text("You won!")
    rating = re.search(r"to (\d+)\.", status(ada).inner_text())[1]
    eventually(lambda: len(ok(api.get("/v1/leaderboards/junior", app="league"))["items"]) == 2)
    click(ada, "Back")
    expect(ada.locator("tr[aria-current] td")).to_have_text(["1", re.compile(r"\w+"), rating])
    expect(ada.locator("tr")).to_have_count(3)
    assert serious_faults(ada) == []
    click(ada, "Sign out")
    expect(status(ada)).to_have_text("Sign in to play.")


def test_a_school_lets_in_its_own_pupils_and_nobody_else(new_page):
    with site("", {"hd": "oakfield.example"}, guests=False, free_text=False) as (url, api):
        pupil = sign_in(new_page(), url, "Ada@oakfield.example")
        expect(status(pupil)).to_contain_text("Your rating is 1000.")
        token = pupil.evaluate("localStorage.token")
        assert ok(api.get("/v1/users/me", token=token))["name"] == "Ada"
        for login in "Eve@elsewhere.example", "Eve":
            stranger = sign_in(new_page(), url, login)
            expect(stranger.locator("body")).to_contain_text("claim hd is not one that is let in")
            assert stranger.evaluate("localStorage.token") is None
        assert api.post("/v1/sessions").status_code == 403
