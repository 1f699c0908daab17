import re

import pytest

from tests.support.client import ok
from tests.support.processes import eventually
from tests.web import webdriver

_NOTE_ERRORS = """window.errors = [];
addEventListener("error", (event) => errors.push(event.message));
addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));"""
_FILL = """const field = document.querySelector(arguments[0]);
field.value = arguments[1];
field.dispatchEvent(new Event("input"));"""
_NEXT_MOVE = ".dock button, .decision .row > :not(.deed), .decision > * > .pair:last-child > button"


@pytest.mark.parametrize("open_browser", [webdriver.firefox, webdriver.webkit])
def test_a_game_from_the_front_page_to_its_end(open_browser, any_api):
    with open_browser() as window:
        window.send("/url", url=any_api.url)
        window.run(_NOTE_ERRORS)
        eventually(lambda: window.click("summary"))
        window.run(_FILL, ".options > :nth-child(4) input", "5000")  # Too much cash for a debt.
        window.run(_FILL, ".options > :nth-child(5) input", "3")  # The round limit.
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
        assert window.run("return errors") == []
