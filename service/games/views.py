"""A game as everybody sees it. Nothing here may tell of tokens, or of luck to come."""

from datetime import datetime
from typing import Annotated, Any

from msgspec.structs import asdict

from service.engine.core.luck import commitment
from service.engine.core.rulebook import describe_position, describe_result, describe_turn
from service.engine.facts.views import GameResult, PositionView, Turn
from service.engine.facts.vocabulary import Bot
from service.games.model import Game, Status
from service.rulesets.options import GameOptions
from service.shapes import Shape
from service.text.facts import legal_actions
from service.text.wording import Wording
from service.timing import moment
from service.users.model import User

_ATTENTION = "The players whom the game waits for, or who have an offer or a claim to answer."

_Name = Annotated[str | None, "The table's name. It is users' text: show it as text."]
_TableSize = Annotated[int | None, "It seats no more, and starts when it is full."]
_FreeSeats = Annotated[int | None, "How many more may sit down: 0 once it has started."]
_Paused = Annotated[bool, "Only `resign` is allowed, and bots, orders and the clock rest."]
_Rated = Annotated[bool, "It changes its users' ratings."]


class Fairness(Shape):
    """What shows that the dice were not chosen."""

    commitment: Annotated[str, "The hex SHA-256 of the seed's UTF-8 text, public from creation."]
    entropy: Annotated[list[str], "What players added on joining, in seat order."]
    seed: Annotated[str | None, "Once finished: the secret behind the dice and the decks."] = None


class GameView(PositionView):
    """A game. It is the same for everybody: it is played face up."""

    id: Annotated[str, "Unguessable, and all that it takes to read a game that is not private."]
    ruleset: Annotated[str, "The id of its rule set."]
    status: Annotated[Status, "How far it has come."]
    version: Annotated[int, "Rises by one with each write, which may hold several bots' actions."]
    last_action: Annotated[int, "The number of its latest action; 0 before the first."]
    last_event: Annotated[int, "The `seq` of its latest event."]
    created_at: Annotated[datetime, "When it was created."]
    listed: Annotated[bool, "Whether it is in the public list, and anyone may join."]
    sandbox: Annotated[bool, "Whether it began from a setup or a fork."]
    options: Annotated[GameOptions, "Its options, defaults included."]
    fairness: Annotated[Fairness, "What shows that the dice were not chosen."]
    attention: Annotated[list[str], _ATTENTION]
    expires_at: Annotated[
        datetime | None, "When it is removed, unless it changes first. Absent if it is kept."
    ] = None
    rematch_id: Annotated[str | None, "The game that this table went on to."] = None
    name: _Name = None
    table_size: _TableSize = None
    free_seats: _FreeSeats = None
    paused: _Paused = False
    any_seat_may_start: Annotated[
        bool, "In a rematch's lobby, and in a listed lobby whose host has gone."
    ] = False
    rated: _Rated = False
    host_user: Annotated[str | None, "The id of the user who is its host."] = None
    expected: Annotated[
        list[str] | None, "In a rematch's lobby: the names of those who have yet to come back."
    ] = None
    fills_at: Annotated[
        datetime | None, "With `fill_after_seconds`, in the lobby: when bots take the free seats."
    ] = None
    ends_at: Annotated[
        datetime | None,
        "With `max_minutes`: when the round under way becomes the last. A pause has none.",
    ] = None


class PlayerSummary(Shape):
    """Who sits in a seat."""

    id: Annotated[str, "The player's id."]
    name: Annotated[str, "The player's own text: show it as text."]
    mover: Annotated[str, "The id of one of the rule set's movers."]
    bot: Annotated[Bot | None, "The bot that plays the seat."] = None
    user: Annotated[str | None, "The id of the user who holds the seat."] = None


class GameSummary(Shape):
    """Enough of a game for a list."""

    id: Annotated[str, "The game's id."]
    ruleset: Annotated[str, "The id of its rule set."]
    status: Annotated[Status, "How far it has come."]
    version: Annotated[int, "As in the Game."]
    created_at: Annotated[datetime, "When it was created."]
    listed: Annotated[bool, "As in the Game."]
    sandbox: Annotated[bool, "As in the Game."]
    options: Annotated[GameOptions, "Its options."]
    players: Annotated[list[PlayerSummary], "In seat order."]
    attention: Annotated[list[str], _ATTENTION]
    turn: Annotated[Turn | None, "While playing: what the game waits for."] = None
    result: Annotated[GameResult | None, "Once finished: who won."] = None
    name: _Name = None
    table_size: _TableSize = None
    free_seats: _FreeSeats = None
    paused: _Paused = False
    rated: _Rated = False
    started_at: Annotated[datetime | None, "When it began, if that was stored."] = None
    finished_at: Annotated[datetime | None, "When it ended, likewise."] = None


class UserGame(GameSummary, kw_only=True):
    """A game's summary, for one user."""

    seats: Annotated[
        list[str], "The players that are theirs: none if they only host, or are invited."
    ]


class AppPlayer(PlayerSummary):
    """Who sits in a seat, as the app knows them."""

    external_id: Annotated[str | None, "The app's own id of the user."] = None


class AppGame(GameSummary, kw_only=True):
    """A game's summary, with what only its app may see."""

    players: Annotated[list[AppPlayer], "In seat order."]  # type: ignore[assignment]
    tags: Annotated[list[str], "The app's own words for it."]
    last_event: Annotated[int, "The `seq` of its latest event."]
    rematch_id: Annotated[str | None, "The game that this table went on to."] = None


def present(game: Game, wording: Wording) -> GameView:
    rules, position = game.rules, game.position
    shown = describe_position(rules, position)
    for seen, player in zip(shown.players, position.players, strict=True):
        seat = game.seats[player.id]
        seen.bot, seen.user, seen.muted = seat.bot, seat.user, seat.muted
        seen.rating, seen.rating_change = seat.rating, seat.rating_change
        seen.legal_actions = legal_actions(wording, rules, position, player)
    _add_deadline(game, shown.turn)
    return GameView(
        last_action=position.actions,
        last_event=game.last_event,
        fairness=fairness(game),
        expires_at=moment(game.expires_at) if game.expires_at else None,
        rematch_id=game.rematch_id,
        any_seat_may_start=game.any_seat_may_start and game.status is Status.LOBBY,
        host_user=game.host.user or None,
        expected=_awaited_names(game) if game.lobby.reserved else None,
        fills_at=moment(game.fills_at) if game.fills_at else None,
        ends_at=moment(game.ends_at) if game.ends_at else None,
        **_of_the_table(game),
        **asdict(shown),
    )


def _awaited_names(game: Game) -> list[str] | None:
    reserved = game.lobby.reserved.items()
    return [each.name for player, each in reserved if player not in game.seats] or None


def summarise(game: Game) -> GameSummary:
    turn = _add_deadline(game, describe_turn(game.position))
    result = describe_result(game.position)
    return GameSummary(
        players=who_sits(game),
        turn=turn,
        result=result,
        started_at=moment(game.started_at) if game.started_at else None,
        finished_at=moment(game.finished_at) if game.finished_at else None,
        **_of_the_table(game),
    )


def summarise_for_user(user: User, game: Game) -> UserGame:
    return UserGame(**asdict(summarise(game)), seats=game.seats_of(user))


def _of_the_table(game: Game) -> dict[str, Any]:
    """What a Game and its summary both have."""
    return {
        "id": game.id,
        "ruleset": game.board.id,
        "status": game.status,
        "version": game.version,
        "created_at": moment(game.created_at),
        "listed": game.listed,
        "sandbox": game.is_sandbox,
        "options": game.position.options,
        "attention": game.attention,
        "name": game.name,
        "table_size": game.lobby.table_size,
        "free_seats": game.free_seats,
        "paused": game.position.paused,
        "rated": game.rated,
    }


def summarise_for_app(game: Game) -> AppGame:
    summary = summarise(game)
    players = [
        AppPlayer(**asdict(each), external_id=game.seats[each.id].external_id)
        for each in summary.players
    ]
    fields: dict[str, Any] = asdict(summary) | {"players": players, "tags": list(game.tags)}
    return AppGame(**fields, last_event=game.last_event, rematch_id=game.rematch_id)


def who_sits(game: Game) -> list[PlayerSummary]:
    return [
        PlayerSummary(p.id, p.name, p.mover, game.seats[p.id].bot, game.seats[p.id].user)
        for p in game.position.players
    ]


def fairness(game: Game) -> Fairness:
    seed = game.luck.seed
    return Fairness(commitment(seed), game.entropy, seed if game.position.result else None)


def _add_deadline(game: Game, turn: Turn | None) -> Turn | None:
    if turn and (deadline := game.deadline):
        turn.deadline = moment(deadline)
    return turn
