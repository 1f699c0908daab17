import re

import pytest

from tests.support.client import ok
from tests.support.processes import eventually
from tests.web import webdriver
from tests.web.browsing import keys_for, link_to

_NOTE_ERRORS = """window.errors = [];
addEventListener("error", (event) => errors.push(event.message));
addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));"""
_FILL = """const field = document.querySelector(arguments[0]);
field.value = arguments[1];
field.dispatchEvent(new Event("input"));"""
_NEXT_MOVE = ".dock button, .decision .row > :not(.deed), .decision > * > .pair:last-child > button"


@pytest.mark.parametrize("open_browser", [webdriver.firefox, webdriver.webkit])
def test_a_game_from_the_front_page_to_its_end_and_an_auction(open_browser, any_api):
    with open_browser() as window:
        window.send("/url", url=any_api.url)
        window.run(_NOTE_ERRORS)
        eventually(lambda: window.click("summary"))
        window.run(_FILL, "[name=starting_cash]", "5000")  # Too much cash for a debt.
        window.run(_FILL, "[name=max_rounds]", "3")
        eventually(lambda: window.click(".launch .primary"))

        def play_on():
            window.click(_NEXT_MOVE)
            return window.run("return document.querySelector('.ending') !== null")

        eventually(play_on, 200)
        game_id = re.search(r"game=(\w+)", window.run("return location.href"))[1]
        game = ok(any_api.get(f"/v1/games/{game_id}"))
        assert (game["status"], game["options"]["max_rounds"]) == ("finished", 3)
        cash = window.run("return [...document.querySelectorAll('.cash')].map(e => e.textContent)")
        assert cash == [f"${player['cash']:,}" for player in game["players"]]
        assert window.run("return document.documentElement.scrollHeight <= innerHeight")
        assert window.click(".space:nth-child(7)")
        eventually(lambda: window.run("return document.querySelector('dialog[open] table')"))

        bid_against_two_bots(window, any_api)
        assert window.run("return errors") == []


def bid_against_two_bots(window, api):
    """It outbids them for the dearest deed, at the client's own pace."""
    me = {"id": "p1", "position": 34, "cash": 20_000}
    setup = {"dice": [2, 3], "first": "p1", "players": [me]}
    table = api.create(
        players=[None, "expert", "steady"], options={"bot_delay_ms": 700}, setup=setup
    )
    table.act("p1", "roll")
    table.act("p1", "decline")
    assert window.run("return errors") == []
    window.run(keys_for(table, "p1"))
    window.send("/url", url=link_to(table))
    window.run(_NOTE_ERRORS)

    def bid_on():
        window.click(".lead + .pair > :last-child")
        return "auction" not in table.game()

    eventually(bid_on, 200)
    bidders = {
        each["player"] for each in table.everything("actions") if each["action"]["type"] == "bid"
    }
    assert (bidders, table.game()["properties"][0]["owner"]) == ({"p1", "p2", "p3"}, "p1")
