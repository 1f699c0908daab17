"""A corpus: seeded games that a release played, with a digest of what it said after each move.

    python -m tests.formats.corpus FILE    records one from the code as it is

A line is a game: the request that created it, its moves, and the digests. A move is a player and
an action, or "wait", which lets time pass until the bots or the clock act.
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

from service.engine.core.referee import RefusedError
from service.store import open_store
from tests.support.bench import Bench

WAIT = "wait"


# These shapes pick out what the first release said, without its wording, times and ids.
_Event = msgspec.defstruct(
    "_Event",
    [
        (name, Any, None)
        for name in """seq action_number type player to payer payee amount from_space space steps
        dice reason deck card buildings trade give receive claim round winners name mover bot
        """.split()
    ],
    omit_defaults=True,
)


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
    properties: Any
    trades: Any
    rent_claims: Any
    turn: _Turn | None = None
    result: _Result | None = None
    auction: Any = None
    debt: Any = None
    bank: Any = None
    pot: int | None = None
    tinker_bell_space: int | None = None


_pick = msgspec.json.Decoder(tuple[list[_Event], _Game]).decode


class Playthrough:
    def __init__(self, bench, request, revision=None):
        self.bench, self.digests = bench, []
        self._note(bench.create_from(request, revision))

    def _note(self, outcome):
        self.events, self.game = said = _pick(msgspec.json.encode(self.bench.shown(outcome)))
        self.digests.append(hashlib.sha256(msgspec.json.encode(said)).hexdigest()[:5])

    def move(self, move):
        if move == WAIT:
            self._note(self.bench.wait_until_due())
        else:
            player, action = move.split(" ", 1)
            action = json.loads(action) if action.startswith("{") else {"type": action}
            self._note(self.bench.post(player, action))


def _request(number, rng):
    is_junior, is_clocked = number % 5 == 4, number % 8 == 3
    seats = rng.randint(2, 4 if is_junior else 6)
    kinds = [None] if is_clocked else rng.choice([[None], ["steady"], [None, "steady", "random"]])
    bots = [rng.choice(kinds) for _ in range(seats)]
    options = {"max_rounds": rng.choice([8, 15, 25]) if None in bots else 150}
    options |= {"turn_seconds": 60} if is_clocked else {}
    options |= {"bot_delay_ms": 500} if None in bots and number % 6 == 0 else {}
    setup = {"seed": f"corpus {number}"}
    if is_junior:
        options["starting_cash"] = rng.choice([8, 31])
    else:
        options["starting_cash"] = rng.choice([300, 900, 1500])
        options["rent"] = rng.choice(["automatic", "claimed"])
        for rule in "free_parking_jackpot", "double_go", "no_auctions", "tinker_bell":
            options[rule] = rng.random() < 0.3
        if number % 2:
            groups = rng.sample([(1, 3), (6, 8, 9), (16, 18, 19), (21, 23, 24), (37, 39)], 3)
            setup["properties"] = [
                {"space": space, "owner": f"p{index % seats + 1}", "buildings": built}
                for index, (group, built) in enumerate(zip(groups, (0, 3, 5), strict=True))
                for space in group
            ]
    players = [{"name": f"Player {n}", "bot": bot} for n, bot in enumerate(bots, 1)]
    ruleset = "junior" if is_junior else "disney"
    return {
        "ruleset": ruleset,
        "players": players,
        "start": True,
        "options": options,
        "setup": setup,
    }


def _choose(game, is_clocked, rng):
    people = [player for player in game.players if not (player.bot or player.out)]
    awaited = [player for player in people if player.id in game.turn.waiting_for]
    if not awaited or (is_clocked and rng.random() < 0.3):
        return WAIT
    player, luck = rng.choice(people), rng.random()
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
        if (luck > 0.35 and not game.debt) or not listed:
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
    request, moves = _request(number, rng), []
    played = Playthrough(bench, request)
    while played.game.turn:
        move = _choose(played.game, "turn_seconds" in request["options"], rng)
        try:
            played.move(move)
        except RefusedError:
            continue
        moves.append(move)
    return {"request": request, "moves": moves, "digests": " ".join(played.digests)}


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(open_store(None, Path(folder) / "games.sqlite3"))
        lines = [json.dumps(record(bench, number), separators=",:") for number in range(50)]
    Path(sys.argv[1]).write_text("\n".join([*lines, ""]))
