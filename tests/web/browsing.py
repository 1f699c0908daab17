"""Real Chromium, driven as a person would."""

import json
import re

from playwright.sync_api import expect

from tests.support.client import ok
from tests.support.processes import ROOT, program

DESKTOP = {"width": 1366, "height": 650}
PHONE = {"width": 375, "height": 553}
SIDEWAYS = {"width": 844, "height": 340}
PLAIN_HOST = "passgo.test"
"""Leads to loopback, as `localhost` does, but its pages are not a secure context."""
_ARGUMENTS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--no-proxy-server",
    f"--host-resolver-rules=MAP {PLAIN_HOST} 127.0.0.1",
]


def launch(playwright):
    return playwright.chromium.launch(
        executable_path=program("chromium"),
        args=_ARGUMENTS,
        ignore_default_args=["--disable-back-forward-cache"],
    )


def keys_for(table, *players, host=False):
    """A script that stores a game's tokens, as the client does."""
    keys = {"seats": {player: table.tokens[player] for player in players}}
    keys |= {"host": table.host, "joinCode": table.created["join_code"]} if host else {}
    return f"localStorage['passgo.game.{table.id}'] ??= {json.dumps(json.dumps(keys))};"


def link_to(table):
    return f"{table.api.url}/?game={table.id}"


def sit_at(page, table, *players, host=False):
    """Open a game that was made over the API, as the browser that holds these seats."""
    page.add_init_script(keys_for(table, *players, host=host))
    page.goto(link_to(table))
    page.locator("main").wait_for()
    return table


def owned(owner, *spaces, **fields):
    return [{"space": space, "owner": owner, **fields} for space in spaces]


def says(text):
    return re.compile(re.escape(text))


def space(page, number):
    return page.locator(f"#space-{number}")


def dialog(page):
    return page.get_by_role("dialog").last


def button(scope, name):
    return scope.get_by_role("button", name=re.compile(f"^{re.escape(name)}")).first


def click(scope, *names):
    """Playwright waits for a button that rests, as a person who has read it would have."""
    for name in names:
        button(scope, name).click()


def spot_of(locator):
    """Where to put the pointer, once the button is ready."""
    locator.click(trial=True)
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def check_greyed_out(page, name, reason):
    greyed = button(page, name)
    expect(greyed).to_have_attribute("title", says(reason))
    greyed.click(force=True)
    expect(page.locator(".notice")).to_contain_text(reason)


def wait_to_roll(page):
    """A bot that begins may put a deed up for auction first."""
    ready = page.locator(":is(.dock, .decision) button:not([aria-disabled])")
    wanted = ready.filter(has_text=re.compile("Roll the dice|^Pass$"))
    while wanted.inner_text() == "Pass":
        wanted.click()


def serious_faults(page):
    # Text that is fading in or out has too little contrast for a moment.
    page.evaluate("document.getAnimations().forEach((each) => each.finish())")
    page.evaluate((ROOT / "node_modules/axe-core/axe.min.js").read_text(encoding="utf-8"))
    found = page.evaluate("axe.run({preload: false})")["violations"]
    return [
        (fault["id"], fault["nodes"][0]["html"], fault["nodes"][0]["failureSummary"])
        for fault in found
        if fault["impact"] in ("serious", "critical")
    ]


def game_of(page, api):
    expect(page).to_have_url(says("game="))
    return ok(api.get("/v1/games/" + re.search(r"game=(\w+)", page.url)[1]))


def decision(page):
    return page.get_by_role("group", name="Decision")


def moves(table):
    return [each["action"]["type"] for each in table.everything("actions")]
