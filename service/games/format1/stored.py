"""Reading what the first release stored. Nothing is rewritten until the game next changes."""

from typing import Any

from msgspec import field

from service.engine.facts.events import GameStarted
from service.games.commands import Act, AnyCommand, ChangeSeat, LinkRematch, ReplaceToken, Start
from service.games.events import GameEvent, PlayerChanged, RematchCreated, TokenReplaced
from service.games.log import ALL, Done, LoggedAction, Write
from service.text.wording import Wording
from service.timing import milliseconds

Json = dict[str, Any]

# Primed the compressor. Stored logs and checkpoints cannot be read without these very bytes.
PRIMER = (
    b'"type":"card_drawn","text":" drew a card: ","deck":"show_time","magic_moments","card":"'
    b'"type":"trade_proposed","trade":"t1","to":"p3","give":{"cash":,"receive":{"spaces":['
    b'"type":"mortgaged"," mortgaged "unmortgage","type":"built"," built a cottage on ,"buildings":'
    b'"type":"auction_passed"," passed.","type":"bid_placed"," bid $"type":"deed_bought"," bought '
    b'"reason":"purchase"," collected $200 at Go.","payer":"bank","amount":200,"reason":"salary"}'
    b'"type":"paid","text":" paid $ to the bank for  in rent for ","payer":"p4","payee":"p2",'
    b'"amount":,"space":,"reason":"rent"}]}"by":"bot","action":{"type":"end_turn","decision":'
    b'"type":"turn_started","text":"It is \'s turn.","player":"p2","round":'
    b'{"version":,"actions":[{"number":,"player":"p1","by":"player","at":"2027-01-01T00:00:00.'
    b'000000Z","action":{"type":"roll","decision":}}],"events":[{"seq":,"action_number":,"at":"'
    b'000Z","type":"rolled","text":" rolled  and .","player":"p1","dice":[],"reason":"move"},'
    b'{"seq":000Z","type":"moved","text":" moved to .","player":"p1","from_space":,"space":,'
    b'"steps":,"reason":"roll"},{"seq":'
)
_EVENT_FIELDS = frozenset(
    """type player to payer payee amount from_space space steps dice reason deck card buildings
    trade give receive claim round winners name mover bot""".split()
)
_RULES = {"disney": "classic", "junior": "junior"}
_COTTAGES, _CASTLES = 32, 12


class FirstWrite(Write, kw_only=True):
    """It has its events in English, and no commands but its actions. So `done` is empty."""

    at: int = 0
    after_event: int = 0
    after_action: int = 0
    names: dict[str, str] = {}
    done: list[Done] = []
    logged: list[LoggedAction] = field(name="actions")
    told: list[GameEvent] = field(name="events")

    def __post_init__(self) -> None:
        self.at, self.after_event = milliseconds(self.told[0].at), self.told[0].seq - 1

    def actions(self) -> list[LoggedAction]:
        return self.logged

    @property
    def seqs(self) -> range:
        return range(self.told[0].seq, self.told[-1].seq + 1)

    def events(
        self, wording: Wording, seqs: range = ALL, *, with_chat: bool = False
    ) -> list[GameEvent]:
        return [event for event in self.told if event.seq in seqs]

    def commands(self) -> list[AnyCommand]:
        """From the start of play, which is as far back as a replay goes."""
        first, commands = self.told[0], list[AnyCommand]()
        if any(event.type == GameStarted.type for event in self.told):
            commands.append(Start())
        elif first.type == PlayerChanged.type:
            commands.append(
                ChangeSeat(first.player or "", first.name or "", first.mover or "", first.bot)
            )
        elif first.type == TokenReplaced.type:
            commands.append(ReplaceToken(first.player or "", token_hash=""))
        elif first.type == RematchCreated.type:
            commands.append(LinkRematch(game_id=""))
        return commands + [Act(a.number, a.player, a.action, a.by) for a in self.logged]


def agrees(true: Json, claimed: Json) -> bool:
    """Whether an event is as claimed. One stored in format 1 has only the fields of that format."""
    return claimed in (true, {name: true[name] for name in true if name in _EVENT_FIELDS})


def _without(tree: Json, *names: str) -> Json:
    return {name: value for name, value in tree.items() if name not in names}


def migrate_game(game: Json) -> Json:
    """From a snapshot or a checkpoint."""
    position = game["position"]
    refused = {player["id"]: player.get("refused") for player in position["players"]}
    return _without(game, "ruleset", "rules_revision", "origin") | {
        "entries": game["version"],
        "etag": game["commit"],
        "origins": [game["origin"]] if game.get("origin") else [],
        # It was not recorded who had seated a stand-in.
        "seats": {
            p: seat | {"bot_is_imposed": bool(seat["bot"])} for p, seat in game["seats"].items()
        },
        "position": migrate_position(position, game["rules_revision"]),
        "memory": {"refused": {player: each for player, each in refused.items() if each}},
    }


def migrate_options(options: Json) -> Json:
    return {"language": "en", "undo": False, "chat": False, "stand_in_seconds": 120} | options


def migrate_position(position: Json, revision: int) -> Json:
    steps = [
        _without(step, "colour", "what") | ({"group": step["colour"]} if "colour" in step else {})
        for step in position["steps"]
    ]
    if steps:
        steps[-1]["first_decision"] = position["decision"]
    players = [
        _without(player, "position", "refused") | {"space": player["position"]}
        for player in position["players"]
    ]
    migrated = _without(position, "ruleset", "cottages", "castles") | {
        "rules": _RULES[position["ruleset"]],
        "board": position["ruleset"],
        "revision": revision,
        "options": migrate_options(position["options"]),
        "players": players,
        "steps": steps,
    }
    if migrated["rules"] == "classic":
        migrated["cottages_built"] = _COTTAGES - position.get("cottages", _COTTAGES)
        migrated["castles_built"] = _CASTLES - position.get("castles", _CASTLES)
    return migrated
