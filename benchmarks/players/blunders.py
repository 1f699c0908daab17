"""Watching `expert` for the plain mistakes that a person would notice."""

from collections import defaultdict
from typing import Any

import passgo
from service.engine.classic.rules.buildings import Build

KINDS = {
    "completes": "passes, below the price and with twice that in cash, on its colour's last site",
    "cheap": "passes below the mortgage value",
    "loan": "mortgages in an auction, and then passes",
    "second thought": "mortgages a deed and lifts it in one turn",
    "idle": "ends a turn with over 1,000 beside a site under three cottages that it could build on",
}


def blunders_in(seed: int, **options: Any) -> set[str]:
    """In one game against three `steady`."""
    game, me = passgo.Game("disney", 4, f"blunders {seed}", options), f"p{seed % 4 + 1}"
    position, found = game._referee.position, set()
    bots = {player: passgo.bot("expert" if player == me else "steady") for player in game.players}
    done: dict[object, list[str]] = defaultdict(list)
    while not (game.finished or position.player(me).out):
        action = bots[player := game.attention[0]](game, player)
        if player == me:
            found.update(_blunders(position, position.player(me), action, done))
        game.apply(player, action)
    return found


def _blunders(position: Any, me: Any, action: passgo.Action, done: dict) -> list[str]:
    step, turn, found = position.steps[-1], (position.round, position.turn), {}
    if action.type == "mortgage" and position.phase == "auction":
        done[step.first_decision].append("loan")
    if action.type in ("mortgage", "unmortgage"):
        done[turn, action.space].append(action.type)
        found["second thought"] = done[turn, action.space][-2:] == ["mortgage", "unmortgage"]
    elif action.type == "pass":
        deed, lowest = position.board.spaces[step.space], step.high_bid + position.bid_step
        group = position.board.group_of[step.space]
        is_last = deed.building_price and position.count_held(me.id, group) == len(group) - 1
        found["completes"] = is_last and lowest <= min(deed.price, me.cash / 2)
        found["cheap"] = lowest <= min(deed.mortgage_value, me.cash)
        found["loan"] = done[step.first_decision]
    elif action.type == "end_turn" and me.cash > 1_000:
        low = [space for space in position.sites_of(me) if position.deeds[space].buildings < 3]
        found["idle"] = any(Build(space).check(position, me) is None for space in low)
    return [kind for kind, is_made in found.items() if is_made]
