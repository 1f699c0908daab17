"""A game's past, read from its log: its actions, its events, and how it stood at any moment."""

from collections.abc import Iterable, Iterator

from service import lanes
from service.engine.facts.events import Event
from service.games import codec
from service.games.commands import AUTOMATIC, Act, ChangeSeat, ReplaceToken, SitDown, Start
from service.games.events import GameEvent
from service.games.log import LoggedAction, Write, entries, missing
from service.games.model import Game, Status
from service.games.repository import GameRepository
from service.games.transaction import CHECKPOINT_EVERY
from service.shapes.errors import InvalidError
from service.store.ports import Counter, Entry, GameLog
from service.text.wording import Wording

_COUNTED_AT_ONCE = 1_000


def entry(games: GameLog, game_id: str, place: int) -> Entry:
    if found := games.entries(game_id, place, place + 1):
        return found[0]
    raise missing(games, game_id)


def all_who_sat(games: GameLog, game: Game) -> dict[str, SitDown]:
    """Each as they were at the start, or when they left: the snapshot knows nothing of those."""
    seated: dict[str, SitDown] = {}
    for each in entries(games, game):
        lanes.give_way()
        for command in codec.unpack_write(each.data).commands():
            match command:
                case SitDown():
                    seated[command.player] = command
                case ChangeSeat() if sat := seated.get(command.player):
                    sat.name = command.name
                case ReplaceToken(for_host=True) if sat := seated.get(command.player):
                    sat.seat.hosted = True
                case Start():
                    return seated
    return seated


def writes(
    games: GameLog, game_id: str, counter: Counter, after: int, until: int
) -> Iterator[Write]:
    """Those that hold the actions, or the events, from `after + 1` to `until`."""
    while after < until:
        batch = games.search(game_id, counter, after, min(until, after + _COUNTED_AT_ONCE))
        if not batch:
            raise missing(games, game_id)
        lanes.resume()
        for entry in batch:
            lanes.give_way()
            yield codec.unpack_write(entry.data)
        after = getattr(batch[-1], counter)


def events(
    games: GameLog, game_id: str, wording: Wording, after: int, until: int, *, with_chat: bool
) -> list[GameEvent]:
    found = writes(games, game_id, "last_event", after, until)
    seqs = range(after + 1, until + 1)
    told = [each for write in found for each in write.events(wording, seqs, with_chat=with_chat)]
    if len(told) != len(seqs):
        raise missing(games, game_id)
    return told


def actions(games: GameLog, game_id: str, after: int, until: int) -> list[LoggedAction]:
    found = writes(games, game_id, "last_action", after, until)
    made = [each for write in found for each in write.actions() if after < each.number <= until]
    if len(made) < until - after:
        raise missing(games, game_id)
    return made


def news_for(
    games: GameLog, game: Game, wording: Wording, player: str | None, most: int, *, with_chat: bool
) -> list[GameEvent]:
    """The latest events, from those of the last action or batch that the player made themselves."""
    told = events(
        games,
        game.id,
        wording,
        max(game.last_event - most, 0),
        game.last_event,
        with_chat=with_chat,
    )
    after = max(told[0].action_number - 1, 0)
    made = actions(games, game.id, after, game.position.actions) if player else []
    own = [each for each in made if each.player == player and each.by not in AUTOMATIC]
    since = max((each.number for each in own if not each.continues_batch), default=0)
    return [event for event in told if event.action_number >= since]


def checkpoint(repository: GameRepository, game_id: str, action: int) -> Game:
    packed = repository.store.games.checkpoint(game_id, action)
    if packed is None:
        raise missing(repository.store.games, game_id)
    return repository.read.checkpoint(packed)


def game_at(repository: GameRepository, latest: Game, number: int) -> Game:
    """The game as it stood after an action, replayed from the checkpoint before it."""
    if number > latest.position.actions:
        raise InvalidError("at_action", f"The latest action is number {latest.position.actions}.")
    if latest.status is Status.LOBBY:
        return latest
    game = checkpoint(repository, latest.id, number - number % CHECKPOINT_EVERY)
    if game.position.actions < number:
        log = entries(repository.store.games, latest, game.entries - 1)
        for _ in replay(game, (codec.unpack_write(entry.data) for entry in log)):
            if game.position.actions == number:
                break
    game.expires_at, game.name = latest.expires_at, latest.name
    return game


def replay(game: Game, log: Iterable[Write]) -> Iterator[list[Event]]:
    """Bring a checkpoint forward, and yield the events of each command as it is carried out.

    The log begins with the write in which the checkpoint was made.
    """
    made_after, has_begun = game.position.actions, False
    for write in log:
        for command in write.commands():
            if has_begun:
                yield command.carry_out(game, write.version, write.at)
                lanes.give_way()
            elif isinstance(command, (Act, Start)):
                has_begun = made_after == (command.number if isinstance(command, Act) else 0)
