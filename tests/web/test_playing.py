import re

import pytest
from playwright.sync_api import expect

from tests.support.browsing import DESKTOP, PHONE, click, serious_faults, sit_at


def owned(owner, *spaces, **fields):
    return [{"space": space, "owner": owner, **fields} for space in spaces]


def space(page, number):
    return page.locator(f"[data-space='{number}']")


def says(text):
    return re.compile(re.escape(text))


@pytest.fixture(params=[DESKTOP, PHONE], ids=["desktop", "phone"])
def page(new_page, request):
    return new_page(request.param)


def test_an_auction(page, any_api):
    sit_at(page, any_api.create(setup={"dice": [2, 4]}, options={"turn_seconds": 600}), "p1", "p2")
    expect(page.get_by_role("timer")).to_have_text(re.compile(r"\d+:\d\d"))
    click(page, "Roll the dice")
    click(page, "Put it up for auction")
    first, second = (page.get_by_role("group", name=f"Player {n}'s moves") for n in (1, 2))
    click(first, "+$50")
    expect(page.get_by_role("region", name="Auction")).to_contain_text("Player 1 leads with $50")
    second.get_by_label("Your bid").fill("77")
    assert serious_faults(page) == []
    click(second, "Bid")
    click(first, "Pass")
    expect(space(page, 6)).to_have_accessible_name(says("owned by Player 2"))
    expect(page.locator(".cash")).to_have_text(["$900", "$823"])


def test_a_half_typed_bid_and_a_half_made_click_survive_other_bids(page, any_api):
    table = any_api.create(players=3, setup={"dice": [2, 4]})
    table.act("p1", "roll")
    table.act("p1", "decline")
    sit_at(page, table, "p1")
    auction = page.get_by_role("region", name="Auction")

    def rival_bids(player, amount):
        table.act(player, {"type": "bid", "space": 6, "amount": amount})
        expect(auction).to_contain_text(f"leads with ${amount}")

    page.get_by_label("Your bid").press("9")
    rival_bids("p2", 25)
    page.keyboard.type("5\n")
    expect(auction).to_contain_text("Player 1 leads with $95")
    rival_bids("p2", 100)
    page.get_by_role("button", name="+$10").hover()
    page.mouse.down()
    rival_bids("p3", 120)
    page.mouse.up()
    expect(auction).to_contain_text("Player 1 leads with $130")


def test_six_long_names_at_one_screen_fit(page, any_api):
    table = any_api.create(players=6, setup={"dice": [2, 4]})
    for player in table.tokens:
        table.change(player, name="W" * 39 + player[1])
    sit_at(page, table, *table.tokens)
    for name in "Roll the dice", "Put it up for auction", "Pass":
        click(page, name)
        assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]


def test_a_trade_and_then_building_and_mortgaging_from_the_deed(page, new_page, any_api, errors):
    table = any_api.create(setup={"properties": owned("p1", 1, 5) + owned("p2", 3)})
    partner = new_page()
    sit_at(page, table, "p1")
    sit_at(partner, table, "p2")
    click(page, "Trade")
    click(page, "Send the offer")
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("loans are not allowed")
    assert "409" in errors.pop()
    page.get_by_role("checkbox", name="Pinocchio").check()
    page.get_by_role("group", name="Player 1 gives").get_by_label("Cash").fill("150")
    assert serious_faults(page) == []
    click(page, "Send the offer")
    expect(partner.get_by_role("group", name="Offer")).to_contain_text("$150 for Pinocchio")
    click(partner, "Accept Player 1's offer")

    space(page, 3).click()
    click(page, "Build a cottage on Pinocchio")
    expect(page.get_by_role("dialog")).to_contain_text("Landing here costs $20.")
    expect(page.get_by_role("row", name="Castle")).to_contain_text("$450")
    assert serious_faults(page) == []
    click(page, "Close")
    expect(space(partner, 3).locator(".cottage")).to_have_count(1)
    space(page, 5).click()
    click(page, "Mortgage Aladdin's Flying Carpet")
    expect(space(partner, 5)).to_have_accessible_name(says("mortgaged"))
    expect(partner.locator(".cash")).to_have_text(["$800", "$1,050"])


def test_a_debt_and_then_a_bankruptcy(page, any_api):
    setup = {
        "dice": [2, 2, 2, 3],
        "players": [{"id": "p1", "cash": 80}],
        "properties": owned("p1", 5, 1) + owned("p2", 6, 8, 9, buildings=5),
    }
    sit_at(page, any_api.create(setup=setup), "p1")
    click(page, "Roll the dice")
    debt = page.get_by_role("region", name="Debt")
    expect(debt).to_contain_text("$120 still to raise")
    assert serious_faults(page) == []
    click(page, "Mortgage Snow White")
    expect(debt).to_contain_text("$90 still to raise")
    click(page, "Mortgage Aladdin's")
    click(page, "Roll again")
    expect(debt).to_contain_text("Player 1 owes Player 2 $600")
    expect(page.get_by_role("button", name="Declare bankruptcy")).not_to_be_focused()
    click(page, "Declare bankruptcy")
    click(page, "Leave the game")
    expect(page.get_by_role("heading", name="Player 2 won!")).to_be_visible()
    expect(page.get_by_role("list", name="Standings").get_by_role("listitem")).to_have_text(
        [says("Player 2"), says("Out")]
    )


def test_a_turn_by_keyboard_alone(new_page, any_api):
    page = new_page()
    sit_at(page, any_api.create(setup={"dice": [2, 4]}), "p1")
    for name in "Roll the dice", "Buy Fantasia", "End your turn":
        expect(page.get_by_role("button", name=name)).to_be_focused()
        page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Player 2's turn")).to_be_visible()
    space(page, 0).focus()
    for key in [*["ArrowLeft"] * 6, "Enter"]:
        page.keyboard.press(key)
    expect(page.get_by_role("dialog", name="Fantasia")).to_contain_text("Player 1 owns it.")
    page.keyboard.press("Escape")
    expect(space(page, 6)).to_be_focused()


@pytest.mark.parametrize(("motion", "places"), [("no-preference", 7), ("reduce", 1)])
def test_movers_walk_and_money_moves_unless_motion_is_reduced(new_page, any_api, motion, places):
    page = new_page(reduced_motion=motion)
    setup = {"dice": [3, 4], "decks": [{"id": "show_time", "top": ["collect_50"]}]}
    sit_at(page, any_api.create(setup=setup), "p1")
    page.evaluate("""() => {
      const mover = document.querySelector("[data-mover=p1]");
      const start = mover.style.cssText;
      window.seen = {places: new Set(), money: new Set()};
      new MutationObserver(() => {
        if (mover.style.cssText !== start) seen.places.add(mover.style.cssText);
        for (const money of document.querySelectorAll(".money")) seen.money.add(money.textContent);
      }).observe(mover.parentNode, {attributes: true, childList: true, subtree: true});
    }""")
    click(page, "Roll the dice")
    expect(page.get_by_role("button", name="End your turn")).to_be_visible()
    assert page.evaluate("[seen.places.size, [...seen.money]]") == [places, ["+$50"] * (places > 1)]
    expect(page.locator(".drawn")).to_contain_text("Your puppet show sells out.")
    expect(page.get_by_role("img", name="A die showing")).to_have_count(2)


def test_a_stand_in_and_a_resignation(new_page, any_api):
    page = new_page()
    sit_at(page, any_api.create(players=3, setup={}), "p2")
    for choice, shown in ("Let a bot play", "Bot"), ("Take the seat back", ""):
        click(page.locator(".players"), "Player 2")
        click(page, choice)
        expect(page.locator(".players small").nth(1)).to_have_text(shown)
    click(page.locator(".players"), "Player 2")
    click(page, "Resign")
    click(page, "Give up")
    expect(page.locator(".players small").nth(1)).to_have_text("Out")
