"""Every kind of move, and what the table says about it."""

import re
from functools import partial

import pytest
from playwright.sync_api import expect

from tests.support.client import ok
from tests.web.browsing import (
    DESKTOP,
    PHONE,
    button,
    check_greyed_out,
    click,
    decision,
    dialog,
    link_to,
    owned,
    says,
    serious_faults,
    sit_at,
    space,
)

ON_BOTH = pytest.mark.parametrize("viewport", [DESKTOP, PHONE], ids=["desktop", "phone"])


@ON_BOTH
def test_an_auction_at_a_shared_screen(new_page, viewport, any_api):
    page = new_page(viewport)
    sit_at(page, any_api.create(setup={"dice": [2, 4]}), "p1", "p2")
    click(page, "Roll the dice", "Put it up for auction", "Bid $50")
    expect(decision(page)).to_contain_text("Player 1 leads with $50")
    expect(page.get_by_label("Who is playing")).to_have_value("p2")
    assert serious_faults(page) == []
    page.get_by_label("Your bid").fill("770")
    page.keyboard.press("Enter")
    expect(dialog(page)).to_contain_text("$770 is far above the price.")
    click(page, "Cancel")
    page.get_by_label("Your bid").fill("77")
    page.get_by_role("button", name="Bid", exact=True).click()
    expect(decision(page)).to_contain_text("Player 2 leads with $77")
    click(page, "Pass")
    expect(space(page, 6)).to_have_accessible_name(says("owned by Player 2"))
    expect(page.locator(".cash")).to_have_text(["$900", "$823"])


@ON_BOTH
def test_an_offer_a_counter_offer_and_a_mortgage_taken_over(new_page, viewport, any_api):
    deeds = owned("p1", 1, 5) + owned("p2", 3, mortgaged=True) + owned("p3", 12)
    table = any_api.create(players=3, setup={"properties": deeds})
    page, partner = new_page(viewport), new_page(viewport)
    sit_at(page, table, "p1")
    sit_at(partner, table, "p2")
    click(page, "Trade", "Send the offer")
    expect(dialog(page).get_by_role("alert")).to_contain_text("loans are not allowed")
    cash = page.get_by_role("group", name="Player 1 gives").get_by_label("Cash")
    cash.fill("100")
    for player in "p3", "p2":
        page.get_by_label("Trade with").select_option(player)
    expect(cash).to_have_value("100")
    page.get_by_role("checkbox", name="Pinocchio").check()
    table.act("p1", {"type": "mortgage", "space": 5})
    expect(page.get_by_role("checkbox", name=re.compile("Carpet.*mortgaged"))).to_be_visible()
    assert serious_faults(page) == []
    click(page, "Send the offer")

    click(partner, "Player 1's offer", "Counter-offer")
    partner.get_by_role("group", name="Player 1 gives").get_by_label("Cash").fill("150")
    click(partner, "Send the offer")
    click(page, "Player 2's offer")
    theirs = page.get_by_role("region", name="Player 2 gives")
    expect(theirs).to_contain_text("Brown · $60 · mortgaged")
    expect(theirs).to_contain_text("pays $33 to lift that, or $3 to keep it")
    assert len(table.game()["trades"]) == 1
    assert serious_faults(page) == []
    click(page, "Accept", "Lift the mortgage on Pinocchio")
    expect(partner.locator(".cash")).to_have_text(["$817", "$1,050", "$900"])


@ON_BOTH
def test_three_castles_take_three_clicks(new_page, viewport, any_api):
    page = new_page(viewport)
    setup = {"properties": owned("p1", 6, 8, 9, 11)}
    table = sit_at(page, any_api.create(setup=setup, options={"undo": True}), "p1")
    click(page, "Build")
    expect(dialog(page)).to_contain_text("You need every site of this colour to build.")
    assert serious_faults(page) == []
    click(page, "Light blue: build up to “1 castle” on every site, for $750.")
    click(dialog(page), "Build")
    expect(dialog(page)).to_contain_text("You have $150.")
    assert [deed["buildings"] for deed in table.game()["properties"]] == [5, 5, 5, 0]
    click(page, "Close")
    expect(page.locator(".band .castle")).to_have_count(3)
    click(page, "Undo")
    expect(page.locator(".cash").first).to_have_text("$900")
    expect(page.get_by_role("log")).to_contain_text("Taken back: 15 moves at once")


def test_a_level_that_the_bank_cannot_supply_costs_nothing(page, any_api):
    deeds = owned("p2", 11, 13, 14, 16, 18, 19, buildings=4) + owned("p2", 1, 3, buildings=2)
    table = sit_at(page, any_api.create(setup={"properties": deeds + owned("p1", 6, 8, 9)}), "p1")
    click(page, "Build")
    expect(dialog(page).get_by_role("status")).to_contain_text("The bank has 4")
    click(page, "Light blue: build up to “2 cottages”")
    click(dialog(page), "Build")
    expect(page.locator(".notice")).to_contain_text("cottages")
    assert table.game()["players"][0]["cash"] == 900


def test_quick_building_has_one_level_less(page, any_api):
    setup = {"properties": owned("p1", 1, 3)}
    sit_at(page, any_api.create(setup=setup, options={"quick_castles": True}), "p1")
    click(page, "Build", "Brown: build up to “1 castle” on every site, for $400.")
    click(dialog(page), "Build")
    expect(dialog(page)).to_contain_text("You have $500.")
    expect(page.locator(".levels button")).to_have_count(4)


@ON_BOTH
def test_the_bus_and_three_of_a_kind(new_page, viewport, any_api):
    setup = {
        "dice": [4, 6, 2, 2],
        "speed_dice": ["bus", "2"],
        "players": [{"id": p, "lapped": True} for p in ("p1", "p2")],
    }
    table = sit_at(
        page := new_page(viewport),
        any_api.create(setup=setup, options={"speed_die": True}),
        "p1",
        "p2",
    )
    click(page, "Roll the dice")
    expect(decision(page).get_by_role("button")).to_have_count(3)
    expect(page.locator(".die.speed")).to_have_text("🚌")
    assert serious_faults(page) == []
    decision(page).get_by_role("button", name="Jail").click()
    click(page, "End your turn", "Roll the dice")
    expect(page.locator(".choosable")).to_have_count(39)
    space(page, 20).click()
    dialog(page).locator(".primary").click()
    expect(button(page, "End your turn")).to_be_enabled()
    assert [player["position"] for player in table.game()["players"]] == [10, 20]


def test_any_move_can_be_typed_and_an_offer_leaves_a_sign_and_a_draft(page, any_api):
    table = sit_at(
        page, any_api.create(setup={"properties": owned("p1", 1) + owned("p2", 3)}), "p1"
    )
    page.keyboard.press("/")
    page.keyboard.type("rol\n")
    expect(dialog(page).get_by_role("status")).to_contain_text("Did you mean roll")
    assert serious_faults(page) == []
    page.get_by_label("Your move").fill("offer p2 snow white and $40 for pinocchio")
    page.keyboard.press("Enter")
    expect(button(page, "Offer sent to Player 2")).to_be_visible()
    table.act("p2", {"type": "reject_trade", "trade": "t1"})
    click(page, "Trade", "Start from your last offer")
    expect(page.get_by_role("group", name="Player 1 gives").get_by_label("Cash")).to_have_value(
        "40"
    )
    expect(page.get_by_role("checkbox", checked=True)).to_have_count(2)


def test_sums_are_shown_and_typed_in_the_boards_own_money(page, any_api):
    definition = {"base": "harbour", "money_unit": 0.01, "currency": "€{amount}"}
    board = ok(any_api.post("/v1/rulesets", definition), 201)["id"]
    table = sit_at(page, any_api.create(board, setup={"dice": [2, 4]}), "p1")
    expect(page.locator(".cash").first).to_have_text("€15.00")
    click(page, "Roll the dice", "Put it up for auction")
    page.get_by_label("Your bid").fill("1.25")
    page.keyboard.press("Enter")
    expect(decision(page)).to_contain_text("leads with €1.25")
    assert table.game()["auction"]["high_bid"] == 125


def test_only_a_bots_own_move_is_called_the_bots(page, any_api):
    table = any_api.create(players=[None, "steady"], setup={"dice": [2, 4]})
    for action in "roll", "decline", {"type": "bid", "space": 6, "amount": 800}:
        table.act("p1", action)
    sit_at(page, table, "p1")
    expect(space(page, 6)).to_have_accessible_name(says("owned by Player 1"))
    expect(page.get_by_text("by the bot")).to_have_count(0)


def test_whoever_is_out_can_skip_the_rest_of_the_bots_game(page, any_api):
    table = any_api.create(
        players=[None, "steady", "steady"], options={"bot_delay_ms": 100}, setup={}
    )
    table.act("p1", "resign")
    sit_at(page, table, "p1", host=True)
    click(page, "Skip to the end", "Make this the last round")
    expect(page.get_by_role("table", name="Standings")).to_contain_text("Gave up")


def test_a_paid_debt_closes_its_dialog_though_the_reply_overtook_the_stream(new_page, any_api):
    setup = {
        "dice": [1, 3],
        "players": [{"id": "p1", "cash": 150}],
        "properties": owned("p1", 5) + owned("p2", 15),
    }
    page, table = new_page(DESKTOP), any_api.create(setup=setup)
    page.route("**/stream*", lambda _: None)
    sit_at(page, table, "p1")
    click(page, "Roll the dice", "Raise cash")
    # The page has not heard of this, so it cannot show the reply until it has caught up.
    ok(table.change("p2", name="Bo"))
    click(page, "Mortgage Aladdin's")
    expect(page.get_by_role("dialog")).to_have_count(0, timeout=5000)


@ON_BOTH
def test_a_debt_and_then_a_hopeless_one(new_page, viewport, any_api):
    setup = {
        "dice": [2, 2, 2, 3],
        "players": [{"id": "p1", "cash": 80}],
        "properties": owned("p1", 5, 1) + owned("p2", 6, 8, 9, buildings=5),
    }
    page = new_page(viewport)
    sit_at(page, any_api.create(setup=setup), "p1")
    click(page, "Roll the dice")
    expect(decision(page)).to_contain_text("Still to raise: $120")
    check_greyed_out(page, "Declare bankruptcy", "You can still pay")
    assert serious_faults(page) == []
    click(page, "Raise cash", "Mortgage Snow White")
    expect(dialog(page)).to_contain_text("Still to raise: $90")
    click(page, "Mortgage Aladdin's")
    expect(page.get_by_role("dialog")).to_have_count(0)
    click(page, "Roll again")
    expect(decision(page)).to_contain_text("Player 1 owes Player 2 $600")
    expect(decision(page)).to_contain_text("would not be enough")
    click(page, "Declare bankruptcy")
    expect(dialog(page)).to_contain_text("Player 1 will be out of the game.")
    click(dialog(page), "Declare bankruptcy")
    expect(page.get_by_role("heading", name="Player 2 won!")).to_be_visible()
    expect(page.locator(".ending")).to_contain_text("Player 2 is the last player left")
    rows = page.get_by_role("table", name="Standings").get_by_role("row")
    expect(rows).to_have_text([says("Net worth"), says("Player 2"), says("Out")])
    assert serious_faults(page) == []


def test_what_cannot_be_done_is_greyed_out_with_the_reason(page, any_api):
    me = {"id": "p1", "cash": 40, "in_jail": True, "jail_turns": 2}
    table = any_api.create(setup={"dice": [2, 2], "players": [me], "properties": owned("p2", 5)})
    sit_at(page, table, "p1")
    expect(decision(page)).to_contain_text("Last try: a double, or pay $50")
    expect(decision(page)).to_contain_text("The fine is $50, and you have $40.")
    check_greyed_out(page, "End your turn", "waiting for you to roll")
    assert serious_faults(page) == []
    table.act("p2", {"type": "propose_trade", "to": "p1", "give": {"spaces": [5]}})
    click(page, "Roll the dice")
    expect(decision(page)).to_contain_text("costs $160, and you have $40.")
    expect(button(page, "Buy for $160")).to_be_disabled()
    click(page, "Put it up for auction", "Player 2's offer")
    expect(dialog(page)).to_contain_text("That has to wait a moment.")
    expect(button(page, "Accept")).to_be_disabled()


def test_every_space_says_what_it_does_and_the_rent_in_force_is_marked(page, any_api):
    deeds = owned("p1", 1, 3, 5, 15, 12, 11) + owned("p2", 37, 39, buildings=2)
    sit_at(page, any_api.create(setup={"properties": deeds}))
    expect(space(page, 10)).to_contain_text("Just visiting")
    space(page, 4).click()
    expect(dialog(page)).to_contain_text("Pay $200 when you land here.")
    in_force = {
        1: "whole colour",
        5: "With 2 of 4",
        12: "With 1 of 2",
        11: "Bare",
        39: "2 cottages",
    }
    for number, label in in_force.items():
        click(page, "Close")
        space(page, number).click()
        expect(dialog(page).locator("tr[aria-current]")).to_contain_text(label)
    assert serious_faults(page) == []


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
    expect(button(page, "End your turn")).to_be_enabled()
    assert page.evaluate("[seen.places.size, [...seen.money]]") == [places, ["+$50"] * (places > 1)]
    expect(page.locator(".drawn")).to_contain_text("Your puppet show sells out.")
    expect(page.get_by_role("img", name="A die showing")).to_have_count(2)


def test_a_stand_in_and_a_resignation(page, any_api):
    sit_at(page, any_api.create(players=3, setup={}), "p2")
    click(page, "Menu", "Let a bot play")
    click(dialog(page), "Let a bot play")
    expect(decision(page)).to_contain_text("A bot is playing for Player 2.")
    click(decision(page), "Take the seat back")
    expect(decision(page)).to_have_count(0)
    click(page.locator(".players"), "Player 2")
    click(page, "Give up")
    click(dialog(page), "Give up")
    expect(page.locator(".cash").nth(1)).to_have_text("Out")
    expect(page.get_by_text("You are out of the game")).to_be_visible()


def test_the_clock_shows_in_dialogs_and_its_moves_are_called_its_own(page, any_api):
    sit_at(page, any_api.create(options={"turn_seconds": 600}, setup={}), "p1")
    click(page, "Trade")
    expect(dialog(page).get_by_role("timer")).to_have_text(re.compile(r"\d+:\d\d"))
    sit_at(page, any_api.create(options={"turn_seconds": 2}, setup={"dice": [4, 6]}), "p1")
    expect(page.get_by_role("alert")).to_have_text("Time ran out, so the clock moved for Player 1.")
    expect(page.get_by_role("log")).to_contain_text("Player 1 rolled 4 and 6. by the clock")


def test_a_hint_undo_a_pause_and_rent_to_ask_for(page, any_api):
    setup = {"dice": [2, 4, 2, 4], "first": "p1"}
    table = any_api.create(options={"undo": True, "rent": "claimed"}, setup=setup)
    sit_at(page, table, "p1", host=True)
    expect(page).to_have_title(says("Your turn"))
    click(page, "Roll the dice", "Buy for $100", "Undo")
    expect(page.locator(".cash")).to_have_text(["$900", "$900"])
    expect(page.get_by_role("log")).to_contain_text("Taken back: “Player 1 bought Fantasia.”")
    click(page, "Menu")
    expect(dialog(page)).to_contain_text("The owner must ask for it")
    assert serious_faults(page) == []
    click(page, "Pause the game")
    check_greyed_out(page, "Roll the dice", "The game is paused.")
    click(page, "Go on playing")
    expect(button(page, "Buy for $100")).to_be_enabled()
    click(page, "Hint", "Buy Fantasia for $100", "End your turn")
    expect(page).not_to_have_title(says("Your turn"))
    table.act("p2", "roll")
    click(page, "Ask Player 2 for $6 in rent")
    expect(page.locator(".cash")).to_have_text(["$806", "$894"])


def test_a_hint_follows_the_game(page, any_api):
    table = any_api.create(setup={"dice": [2, 4]})
    table.act("p1", "roll")
    table.act("p1", "decline")
    sit_at(page, table, "p1")
    click(page, "Hint")
    expect(button(dialog(page), "Bid $")).to_be_visible()
    table.act("p2", {"type": "bid", "space": 6, "amount": 800})
    expect(button(dialog(page), "Pass")).to_be_visible()


def test_standing_orders_are_switches(page, any_api):
    table = sit_at(page, any_api.create(setup={"dice": [2, 4]}), "p1")
    click(page, "Menu", "Standing orders")
    for name in "End my turn for me", "Buy deeds for me", "Bid for me", "Roll for me":
        page.get_by_role("switch", name=name).check()
    expect(page.locator("h1")).to_have_text("Player 2's turn")
    assert serious_faults(page) == []
    with page.expect_response(lambda reply: reply.request.method == "PUT"):
        page.get_by_role("switch", name="Roll for me").uncheck()
    orders = any_api.get(f"{table.path}/players/p1/orders", token=table.tokens["p1"]).json()
    assert orders == {"end_turn": True, "buy_reserve": 180, "bid_percent": 100, "bid_reserve": 180}
    expect(page.locator(".history")).to_contain_text("bought Fantasia. by a standing order")
    page.reload()
    with page.expect_response(lambda reply: reply.request.method == "PUT") as stopped:
        click(page, "Stop standing orders")
    assert stopped.value.json() == {}


def test_chat_stays_text_and_goes_on_after_the_end(page, new_page, any_api):
    table, other = any_api.create(options={"chat": True}), new_page(PHONE)
    sit_at(page, table, "p1")
    sit_at(other, table, "p2")
    click(page, "Chat")
    page.get_by_label("Your message").fill("<img src=x> {player}")
    page.keyboard.press("Enter")
    expect(button(other, "Chat")).to_contain_text("1")
    table.act("p1", "resign")
    expect(other.get_by_role("heading", name="Player 2 won!")).to_be_visible()
    expect(other.locator(".ending")).to_contain_text("Player 1 resigned.")
    click(other, "Chat")
    expect(dialog(other)).to_contain_text("Player 1 said: <img src=x> {player}")
    other.get_by_label("Your message").fill("Good game")
    click(other, "Send")
    expect(dialog(page)).to_contain_text("Player 2 said: Good game")
    assert serious_faults(page) == []


def test_at_a_shared_screen_chat_goes_out_under_the_chosen_name(page, any_api):
    sit_at(page, any_api.create(options={"chat": True}, setup={"first": "p2"}), "p1", "p2")
    click(page, "Chat", "Good luck!")
    expect(dialog(page)).to_contain_text("Player 1 said: Good luck!")
    page.get_by_label("Who is playing").select_option("p2")
    click(page, "Thank you!")
    expect(dialog(page)).to_contain_text("Player 2 said: Thank you!")


def test_a_watcher_reads_no_chat_until_they_sit_down(page, any_api):
    table = any_api.create(start=False, listed=True, options={"chat": True})
    say = partial(any_api.post, f"{table.path}/messages", token=table.tokens["p1"])
    ok(say({"text": "Early words"}), 201)
    page.goto(link_to(table))
    expect(page.locator(".chat")).to_contain_text("Player 1 said something to the table.")
    page.get_by_label("Your name").fill("Cy")
    click(page, "Sit down")
    expect(page.locator(".chat")).to_contain_text("Player 1 said: Early words")
    ok(say({"text": "Later words"}), 201)
    expect(page.locator(".chat")).to_contain_text("Player 1 said: Later words")
    expect(page.locator(".chat")).not_to_contain_text("said something")
