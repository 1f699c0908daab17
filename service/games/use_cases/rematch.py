"""Playing again. It takes writes to two games, which no store can make as one."""

from contextlib import suppress

from service.games.access import APP, HOST, Caller, identify, require_seat
from service.games.commands import ChangeSeat, LinkRematch, SitDown, Start
from service.games.errors import GameError, GameErrorCode
from service.games.model import Game, Seat, Status, new_game
from service.games.repository import GameRepository, Outcome
from service.games.transaction import Transaction
from service.games.use_cases import guards
from service.text import notices
from service.tokens import digest


def rematch(repository: GameRepository, caller: Caller, game_id: str, *, lobby: bool) -> Outcome:
    """The new game is stored first, so that a `rematch_id` never leads to one that was not made."""
    made: dict[str, str] = {}

    def link(transaction: Transaction) -> None:
        old = transaction.game
        asker = _asker(old, caller)
        if old.status is not Status.FINISHED:
            raise GameError(GameErrorCode.NOT_FINISHED, notices.REMATCH_AFTER_END)
        if not (old.rematch_id and repository.store.games.heads([old.rematch_id])[0]):
            guards.check_table_may_change(old)
            made[old.commit] = _play_again(repository, old, asker, caller.sponsor, lobby).id
            transaction.run(LinkRematch(made[old.commit]))

    try:
        outcome = repository.write(game_id, caller, link)
    finally:
        _remove_strays(repository, game_id, made)
    old = outcome.game
    asker = _asker(old, Caller(caller.token, app=caller.app, player=caller.player))
    game = repository.write(
        old.rematch_id or "",
        Caller(),
        lambda transaction: _come_back(transaction, caller, old, asker),
    ).game
    return outcome._replace(game=game, etag=game.etag)


def _asker(old: Game, caller: Caller) -> str | None:
    """The seat that asks. The host has none, nor has an app unless it names one."""
    holder = identify(old, caller)
    if not caller.player and (holder == HOST or (holder == APP and not caller.token)):
        return None
    return require_seat(old, caller)[0]


def _play_again(
    repository: GameRepository, old: Game, asker: str | None, sponsor: str, lobby: bool
) -> Game:
    """By consent, only the asker and the bots sit down. The other people are expected."""
    people = [player for player, seat in old.seats.items() if seat.token_hash]

    def make() -> Game:
        game = new_game(old.board, old.position.options, repository.now())
        # The id comes from the old game's commit, so simultaneous requests make one game.
        game.id = digest(old.salt, old.commit)
        game.name, game.seats_made = old.name, old.seats_made
        game.app, game.tags = old.app, old.tags
        game.host_hash, game.join_code_hash = old.host_hash, old.join_code_hash
        game.listed, game.expected = (False, people) if lobby else (old.listed, [])
        return game

    def fill(transaction: Transaction) -> None:
        for player in old.seats:
            if not lobby or player == asker or player not in people:
                _sit_again(transaction, old, player, is_asking=player == asker)
        if not (lobby and people):
            transaction.run(Start())

    return repository.create(Caller(sponsor=sponsor), make, fill).game


def _sit_again(transaction: Transaction, old: Game, player_id: str, *, is_asking: bool) -> None:
    """Without its entropy: what was public before the new commitment would prove nothing."""
    player, was = old.player(player_id), old.seats[player_id]
    bot = None if was.token_hash and (is_asking or was.bot_is_imposed) else was.bot
    seat = Seat(was.token_hash, bot, was.hosted, external_id=was.external_id)
    mover = transaction.game.mover_for(player.mover)
    transaction.run(SitDown(player.id, player.name, mover, seat))


def _come_back(transaction: Transaction, caller: Caller, old: Game, asker: str | None) -> None:
    game = transaction.game
    if asker is None or not old.seats[asker].token_hash:
        return
    if asker not in game.seats:
        guards.require_lobby(game)
        guards.count_lobby_write(game, caller, "join", old.seats[asker].external_id)
        _sit_again(transaction, old, asker, is_asking=True)
    elif game.seats[asker].bot and not game.seats[asker].changes and not game.position.result:
        player = game.player(asker)
        transaction.run(ChangeSeat(asker, player.name, player.mover, None))


def _remove_strays(repository: GameRepository, game_id: str, made: dict[str, str]) -> None:
    """A game made from a commit that another write then followed can never be linked."""
    for commit, new_id in made.items():
        with suppress(GameError):
            old = repository.load(game_id)
            if old.commit == commit or old.rematch_id == new_id:
                continue
        with suppress(GameError):
            repository.delete(new_id, lambda _: None)
