"""A club's own site: its look, its sign-in, and its moderators."""

import json
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.support.client import Api, ok
from tests.support.processes import ROOT, Server, eventually, passgo, program
from tests.web.browsing import PHONE, button, click, dialog, game_of, says, serious_faults
from tests.web.hosting import Listener

SITE = {"title": "Oakfield <Games>", "footer": "Ask in room 4", "color": "#ffe066"}


@contextmanager
def club(response_type=None, **entry):
    with Listener() as provider:
        sign_in = {"issuer": provider.url, "audience": "league-page", "name_claim": "given_name"}
        sign_in |= {"require": {"hd": "oakfield.example"}, "response_type": response_type}
        site = SITE | {"logo": str(ROOT / "service/web/art/castle.svg")}
        apps = json.dumps([entry | {"sign_in": sign_in, "site": site}])
        with Server(PASSGO_APPS=apps, PASSGO_RULESETS="harbour") as server:
            provider.run(
                program("node"), "tests/web/provider.js", str(provider.port), f"{server.url}/"
            )
            yield Api(server.url)


def sign_in(page, login):
    click(page, "Sign in with your account")
    page.fill("[name=login]", login)
    page.fill("[name=password]", "any")
    click(page, "Sign-in", "Continue")


@pytest.mark.parametrize("response_type", ["code", "id_token"])
def test_a_school_lets_in_its_pupils_and_offers_nothing_that_it_refuses(new_page, response_type):
    with club(response_type, guests=False, free_text=False) as api:
        ada, bo, stranger = new_page(), new_page(PHONE), new_page()
        ada.goto(api.url)
        expect(ada).to_have_title("Oakfield <Games>")
        expect(ada.locator("footer")).to_have_text("Ask in room 4API")
        expect(ada.locator("body")).to_have_css("background-color", "rgb(255, 224, 102)")
        expect(ada.locator(".brand img")).to_have_attribute("src", "/v1/site/logo")
        assert serious_faults(ada) == []
        refused = []
        for page in ada, bo:
            page.on("response", lambda r: r.status in (401, 403, 422) and refused.append(r.url))

        sign_in(ada, "Ada@oakfield.example")
        expect(ada.get_by_role("radio", name="Harbour")).to_be_checked()
        expect(ada.get_by_role("link", name="Make your own board")).to_have_count(0)
        ada.get_by_text("Options").click()
        expect(ada.locator("input:not([type], [inputmode])")).to_have_count(0)
        ada.get_by_label("Chat").check()
        ada.get_by_label("Public").check()
        click(ada, "Invite friends")
        link = ada.get_by_label("Invitation link").input_value()

        stranger.goto(link)
        sign_in(stranger, "Eve@elsewhere.example")
        expect(stranger.get_by_role("alert")).to_contain_text("That account cannot play here.")
        bo.goto(link)
        sign_in(bo, "Bo@oakfield.example")
        click(bo, "Sit down", "Good luck")
        expect(ada.get_by_role("log", name="Chat")).to_contain_text("Bo")
        expect(bo.get_by_role("textbox", name="Your message")).to_have_count(0)
        assert serious_faults(bo) == []
        click(ada, "Start the game")
        expect(bo.get_by_role("list", name="Players")).to_contain_text("Ada")
        assert refused == []

        bo.goto(f"{api.url}/?page=me")
        click(bo, "Sign out")
        click(dialog(bo), "Sign out")
        expect(bo.get_by_role("status")).to_have_text("Sign in to play here.")


def test_a_guest_who_signs_in_keeps_their_seat(page):
    with club() as api:
        page.goto(api.url)
        click(page, "Invite friends")
        table = game_of(page, api)
        page.goto(f"{api.url}/?page=me")
        sign_in(page, "Ada@oakfield.example")
        expect(page.get_by_role("heading", level=1)).to_have_text("Ada")
        page.goto(f"{api.url}/?game={table['id']}")
        click(page, "+ Bot", "Start the game")
        expect(button(page, "Hint")).to_be_visible()


def say(page, text):
    page.get_by_label("Your message").fill(text)
    page.keyboard.press("Enter")


def about(page, text):
    line = page.get_by_role("log", name="Chat").get_by_role("listitem").filter(has_text=text)
    click(line, "About this message")


def table_with_a_troll(new_page, api):
    host, troll = new_page(), new_page()
    host.goto(api.url)
    host.get_by_text("Options").click()
    host.get_by_label("Chat").check()
    click(host, "Invite friends")
    troll.goto(host.get_by_label("Invitation link").input_value())
    troll.get_by_label("Your name").fill("Troll")
    click(troll, "Sit down")
    say(troll, "you <b>stink</b>")
    return host, troll


def test_players_remove_silence_and_block_from_the_line_itself(new_page, any_api):
    host, troll = table_with_a_troll(new_page, any_api)
    chat = host.get_by_role("log", name="Chat")
    expect(host.get_by_role("listitem").filter(has_text="Here now")).to_contain_text("Troll")
    about(troll, "stink")
    expect(button(troll, "Report")).to_have_count(0)
    click(troll, "Remove this message")
    click(dialog(troll), "Remove")
    expect(chat).not_to_contain_text("stink")

    say(troll, "again")
    about(host, "again")
    assert serious_faults(host) == []
    click(host, "Silence Troll")
    expect(troll.get_by_text("You have been silenced")).to_be_visible()
    click(dialog(host), "Let Troll speak", "Block Troll", "Close")
    expect(chat).not_to_contain_text("again")
    click(host, "Remove Troll")
    expect(dialog(host)).to_contain_text("cannot come back")
    click(dialog(host), "Remove")
    expect(troll.get_by_text("The host has removed you.")).to_be_visible()
    expect(button(troll, "Sit down")).to_have_count(0)
    host.reload()
    say(host, "peace")
    expect(chat).to_contain_text("peace")
    expect(chat).not_to_contain_text("again")
    assert "Troll" not in host.evaluate("JSON.stringify(localStorage)")


def test_a_moderator_deals_with_a_report_on_a_phone(new_page):
    with Server() as server:
        api = Api(server.url)
        host, troll = table_with_a_troll(new_page, api)
        about(host, "stink")
        click(host, "Report this message")
        click(dialog(host), "Report")
        expect(dialog(host)).to_contain_text("Reported. Thank you.")

        session = ok(api.post("/v1/sessions", {"name": "Mo"}), 201)
        code = api.post("/v1/users/me/codes", token=session["token"]).json()["code"]
        (mo := new_page(PHONE)).goto(f"{api.url}/?page=moderation#code={code}")
        expect(mo.get_by_role("status")).to_have_text("This page is for moderators.")
        passgo("user", session["user"]["id"], "--moderator", **server.settings)
        # A worker remembers a session for a few seconds.
        eventually(lambda: ok(api.get("/v1/users/me", token=session["token"])).get("moderator"))
        mo.goto(api.url)
        mo.get_by_role("link", name="Moderation").click()
        report = mo.get_by_role("region", name="Open reports")
        expect(report).to_contain_text("you <b>stink</b>")
        assert serious_faults(mo) == []
        assert mo.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]

        click(report, "See the table")
        click(dialog(mo), "Remove this message")
        click(dialog(mo), "Remove")
        expect(host.get_by_role("log", name="Chat")).not_to_contain_text("stink")
        mo.keyboard.press("Escape")
        click(report, "Ban")
        expect(dialog(mo)).to_contain_text("Troll will be signed out")
        click(dialog(mo), "Ban")
        expect(button(report, "Lift the ban")).to_be_visible()
        click(report, "Close the report")
        expect(report).to_contain_text("You have none to deal with.")

        users = mo.get_by_role("region", name="Users")
        mo.get_by_label("The start of a name").fill("tr")
        click(users, "Search")
        expect(users.get_by_role("listitem")).to_have_text([says("Banned")])
        click(mo.get_by_role("region", name="Waiting to start"), "See the table")
        click(dialog(mo), "Close the table")
        click(dialog(mo), "Close the table")
        expect(troll.get_by_role("status")).to_contain_text("This table has closed.")
