"""The table fits the screen."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.client import ok
from tests.support.processes import ROOT
from tests.web.browsing import DESKTOP, PHONE, SIDEWAYS, owned, sit_at

SCREENS = [PHONE, {"width": 390, "height": 720}, SIDEWAYS, DESKTOP, {"width": 1920, "height": 950}]
FAULTS = """() => {
  const faults = [];
  const inside = (inner, outer) => ["left", "top"].every((s) => inner[s] >= outer[s] - 1)
    && ["right", "bottom"].every((s) => inner[s] <= outer[s] + 1);
  const screen = {left: 0, top: 0, right: innerWidth, bottom: innerHeight};
  const box = (selector) => document.querySelector(selector).getBoundingClientRect();
  for (const each of document.querySelectorAll(".board, .cash, .tools button, .stage button")) {
    const within = each.closest(".stage") ? box(".stage") : screen;
    if (!inside(each.getBoundingClientRect(), within)) faults.push(`cut off: ${each.textContent}`);
    if (each.scrollWidth > each.clientWidth + 1) faults.push(`too narrow: ${each.textContent}`);
  }
  if (!inside(box(".latest p:last-child"), box(".news")) && box(".history").height < 44) {
    faults.push("no news");
  }
  const {scrollWidth, scrollHeight} = document.documentElement;
  if (scrollWidth > innerWidth || scrollHeight > innerHeight) faults.push("it scrolls");
  for (const each of document.querySelectorAll(".face :is(.name, .price), .band i")) {
    const size = each.matches("i") ? each.offsetWidth : parseFloat(getComputedStyle(each).fontSize);
    if (each.offsetParent && size < 11) faults.push(`too small: ${each.className}`);
  }
  return faults;
}"""


def faults_on_every_screen(page):
    page.locator(".stage button").first.wait_for()
    found = {}
    for screen in SCREENS:
        page.set_viewport_size(screen)
        found |= dict.fromkeys(page.evaluate(FAULTS), screen)
    return found


@pytest.mark.parametrize("board", ["disney", "harbour", "moon"])
def test_the_board_the_cash_the_news_and_the_move_are_in_view_together(new_page, any_api, board):
    page, count, dice, deeds = new_page(locale="de"), 6, [2, 4], owned("p2", 37, 39, buildings=4)
    if board == "moon":
        definition = json.loads((ROOT / "examples/boards/moon.json").read_text())
        board = ok(any_api.post("/v1/rulesets", definition), 201)["id"]
        count, dice, deeds = 4, [2, 3], owned("p2", 13, 15, buildings=4)
    setup = {"dice": dice, "properties": deeds, "players": [{"id": "p1", "cash": 10}]}
    options = {"undo": True, "chat": True, "turn_seconds": 600}
    table = any_api.create(board, players=count, setup=setup, options=options)
    table.change("p2", name="W" * 40)
    table.act("p1", "roll")
    sit_at(page, table, *table.tokens)
    expect(page.locator(".reason")).not_to_be_empty()
    assert faults_on_every_screen(page) == {}
    table.act("p1", "decline")
    expect(page.get_by_label("Dein Gebot")).to_be_visible()
    assert faults_on_every_screen(page) == {}


def test_junior_fits_too(new_page, any_api):
    setup = {"dice": [1], "decks": [{"id": "chance", "top": ["booth_blue"]}]}
    table = any_api.create("junior", players=4, setup=setup)
    table.act("p1", "roll")
    sit_at(page := new_page(locale="de"), table, "p1")
    assert faults_on_every_screen(page) == {}


def test_the_log_keeps_still_while_it_is_read(new_page, any_api):
    table = any_api.create(setup={"seed": "long"})
    table.play(150)
    sit_at(page := new_page(reduced_motion="reduce"), table)
    log = page.get_by_role("log")
    expect(log.get_by_role("listitem").last).to_be_in_viewport()
    log.hover()
    page.mouse.wheel(0, -1000)
    expect(log.get_by_role("listitem").last).not_to_be_in_viewport()
    page.wait_for_timeout(500)
    line = log.get_by_role("listitem").nth(100).element_handle()
    place, lines = line.bounding_box(), log.get_by_role("listitem").count()
    before = table.game()["last_event"]
    added = table.play(10)["last_event"] - before
    expect(log.get_by_role("listitem")).to_have_count(lines + added)
    assert line.bounding_box() == place
