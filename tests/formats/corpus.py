"""A corpus: seeded games that a release played, with a digest of what it said after each move.

    python -m tests.formats.corpus FILE    records one from the code as it is

A line is a game: any definition that was posted for it, the request that created it, its moves,
and the digests. A move is a player and an action, a player and "orders" with their standing
orders, or "wait", which lets time pass until the bots or the clock act.
"""

import hashlib
import json
import random
import sys
import tempfile
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from service.engine.core.legality import RefusedError
from service.store import open_store
from tests.support.bench import Bench
from tests.support.processes import ROOT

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


def _boards():
    examples = sorted(ROOT.glob("examples/boards/*.json"))
    dearer = {"base": "harbour", "fine": 80, "spaces": [{"space": 39, "price": 900}]}
    fair = {"base": "junior", "name": "Fête", "options": {"starting_cash": 12}}
    return [
        "disney",
        "harbour",
        *(json.loads(path.read_bytes()) for path in examples),
        dearer,
        fair,
    ]


def _opening(bench, number, rng):
    boards = _boards()
    chosen = boards[number % len(boards)]
    game = {} if isinstance(chosen, str) else {"definition": chosen}
    board = bench.post_ruleset(chosen) if game else bench.repository.library.find(chosen)
    seats, is_clocked = rng.randint(2, min(board.max_players, 5)), number % 7 == 3
    kinds = [[None], [None], ["steady"], [None, "steady", "random"]][number // len(boards) % 4]
    bots = [None if is_clocked else rng.choice(kinds) for _ in range(seats)]
    options = {"max_rounds": rng.choice([10, 20]) if None in bots else 100, "undo": number % 5 < 3}
    options |= {"turn_seconds": 60} if is_clocked else {}
    setup = {"seed": f"second corpus {number}"}
    if board.rules == "classic":
        options["rent"] = rng.choice(["automatic", "claimed"])
        for rule in "free_parking_jackpot", "double_go", "no_auctions":
            options[rule] = rng.random() < 0.3
        colours = [g for g in board.groups.values() if board.spaces[g[0]].building_price]
        setup["properties"] = [
            {"space": space, "owner": f"p{index + 1}", "buildings": 2 * index}
            for index, group in enumerate(rng.sample(colours, rng.choice([0, 2])))
            for space in group
        ]
    players = [{"name": f"Player {n}", "bot": bot} for n, bot in enumerate(bots, 1)]
    request = {"ruleset": board.id, "players": players, "start": True, "options": options}
    return game | {"request": request | {"setup": setup}}


def _orders(rng):
    orders = {"end_turn": True, "claim_rent": True, "roll_turns": rng.randint(1, 4)}
    orders |= {"buy_reserve": 50, "bid_percent": rng.randint(40, 150), "build_reserve": 100}
    chosen = {name: value for name, value in orders.items() if rng.random() < 0.7}
    return json.dumps(chosen | {"raise_money": True}, separators=",:")


def _choose(game, is_clocked, with_orders, rng):
    people = [player for player in game.players if not (player.bot or player.out)]
    awaited = [player for player in people if player.id in game.turn.waiting_for]
    if not awaited or (is_clocked and rng.random() < 0.3):
        return WAIT
    player, luck = rng.choice(people), rng.random()
    if with_orders and rng.random() < 0.15:
        return f"{player.id} orders {_orders(rng)}"
    if game.debt and rng.random() < 0.5:
        player = awaited[0]
    if game.trades and luck > 0.7:
        player = next((p for p in people if p.id == game.trades[-1]["to"]), player)
        action = {"type": "accept_trade", "trade": game.trades[-1]["id"]}
    elif luck < (0.1 if player.id == (game.auction or {}).get("high_bidder") else 0.004):
        action = {"type": "resign"}
    elif luck < (0.6 if game.debt else 0.1) and player.trade_partners and not is_clocked:
        action = _offer(game, player, rng)
    else:
        listed = player.legal_actions
        if (luck > 0.35 and not game.debt) or not listed or with_orders:
            player = rng.choice(awaited)
            listed = [legal for legal in player.legal_actions if legal.awaited]
        action = dict(rng.choice([listed[0], *listed]).action)
        action.pop("decision", None)
    short = action["type"] if len(action) == 1 else json.dumps(action, separators=",:")
    return f"{player.id} {short}"


def _offer(game, player, rng):
    def goods(side, may_pay):
        owned = [p["space"] for p in game.properties if p["owner"] == side.id and p["tradable"]]
        return {
            "cash": rng.randint(0, side.cash) if may_pay else 0,
            "spaces": rng.sample(owned, min(len(owned), rng.randrange(3))),
            "jail_cards": side.jail_cards[: rng.randrange(2)],
        }

    to, pays = rng.choice(player.trade_partners), rng.random() < 0.5
    if game.debt and game.debt["creditor"] in player.trade_partners and rng.random() < 0.6:
        to = game.debt["creditor"]
    partner = next(other for other in game.players if other.id == to)
    return {
        "type": "propose_trade",
        "to": to,
        "give": goods(player, pays),
        "receive": goods(partner, not pays),
        "settles_debt": bool(game.debt) and rng.random() < 0.6,
    }


def record(bench, number):
    rng = random.Random(number)
    game, moves = _opening(bench, number, rng), []
    played, is_clocked = Playthrough(bench, game, 2), "turn_seconds" in game["request"]["options"]
    while played.game.turn:
        move = _choose(played.game, is_clocked, number % 5 in (2, 4), rng)
        try:
            played.move(move)
        except RefusedError:
            continue
        moves.append(move)
    return game | {"moves": moves, "digests": " ".join(played.digests)}


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(open_store(None, Path(folder) / "games.sqlite3"))
        lines = [json.dumps(record(bench, number), separators=",:") for number in range(30)]
    Path(sys.argv[1]).write_text("\n".join([*lines, ""]))
