"""A corpus: seeded games that a release played, with a digest of what it said after each move.

A line is a game: any definition that was posted for it, the request that created it, its moves,
and the digests. A move is a player and an action, a player and "orders" with their standing
orders, or "wait", which lets time pass until the bots or the clock act.

The same line of `corpus-bots.jsonl` has what that release's bots chose, by the action's number and
its player. Those choices are played again, so today's bots are free to choose better.
"""

import hashlib
import json
from typing import Any

import msgspec
from msgspec import Struct

from service.engine.facts.vocabulary import GameAction
from service.engine.referee import RULEBOOKS

WAIT = "wait"


_FIRST_FIELDS = """seq action_number type player to payer payee amount from_space space steps dice
    reason deck card buildings trade give receive claim round winners name mover bot"""
_EVENT_FIELDS = {
    1: _FIRST_FIELDS,
    2: f"""{_FIRST_FIELDS} changes former_name forked ending broke out_of_actions owed forced
    obstacle owner visitor proposer partner settles_debt message by""",
}


class _Legal(Struct):
    action: Any
    awaited: bool
    cash_change: int | None = None
    max_amount: int | None = None


class _Player(Struct):
    id: str
    cash: int
    position: int
    out: bool
    net_worth: int
    legal_actions: list[_Legal]
    bot: str | None = None
    in_jail: bool | None = None
    jail_turns: int | None = None
    jail_cards: list[str] = []
    trade_partners: list[str] = []
    booths_left: int | None = None


class _Turn(Struct):
    player: str
    round: int
    phase: str
    decision: int
    waiting_for: list[str]
    space: int | None = None
    dice: list[int] = []


class _Property(Struct, omit_defaults=True):
    space: int
    owner: str
    rent: int | None = None
    rent_multiplier: int | None = None
    buildings: int | None = None
    mortgaged: bool | None = None
    tradable: bool | None = None


class _Standing(Struct):
    player: str
    rank: int


class _Result(Struct):
    winners: list[str]
    reason: str
    standings: list[_Standing]


class _Game(Struct):
    version: int
    players: list[_Player]
    properties: list[_Property]
    trades: Any
    rent_claims: Any
    turn: _Turn | None = None
    result: _Result | None = None
    auction: Any = None
    debt: Any = None
    bank: Any = None
    pot: int | None = None
    tinker_bell_space: int | None = None


def _picker(release):
    """Picks out what a release said, without its wording, times and ids."""
    fields = [(name, Any, None) for name in _EVENT_FIELDS[release].split()]
    event = msgspec.defstruct("Event", fields, omit_defaults=True)
    return msgspec.json.Decoder(tuple[list[event], _Game]).decode


class LoggedBot:
    def __init__(self, choices):
        self._choices = choices

    def decide(self, position, player, is_awaited):
        key = f"{position.actions + 1} {player.id}" + ("" if is_awaited else " reply")
        if not (choice := self._choices.get(key)):
            return None
        posted = msgspec.convert({"type": choice} if type(choice) is str else choice, GameAction)
        return RULEBOOKS[position.board.rules].actions[posted.type].read(posted)


class Playthrough:
    """A release is named by its storage format. Each of the first two had its own rules."""

    def __init__(self, bench, game, release):
        self.bench, self.digests, self._pick = bench, [], _picker(release)
        if "definition" in game:
            bench.post_ruleset(game["definition"])
        self._note(bench.create_from(game["request"], revision=release))

    def _note(self, outcome):
        self.events, self.game = said = self._pick(msgspec.json.encode(self.bench.shown(outcome)))
        self.digests.append(hashlib.sha256(msgspec.json.encode(said)).hexdigest()[:5])

    def move(self, move):
        if move == WAIT:
            return self._note(self.bench.wait_until_due())
        player, action = move.split(" ", 1)
        if action.startswith("orders "):
            return self._note(self.bench.set_orders(player, json.loads(action[7:])))
        action = json.loads(action) if action.startswith("{") else {"type": action}
        return self._note(self.bench.post(player, action))
