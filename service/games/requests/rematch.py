"""Playing again. It takes two writes, to two games, which no store can make as one."""

from contextlib import suppress

from service.games.access import Caller, digest, identify
from service.games.commands.play import Start
from service.games.commands.seats import SitDown
from service.games.commands.table import LinkRematch
from service.games.errors import GameError, GameErrorCode
from service.games.model import Game, Seat, Status, new_game
from service.games.repository import GameRepository, Outcome
from service.games.transaction import Transaction
from service.text import notices


def rematch(repository: GameRepository, caller: Caller, game_id: str) -> Outcome:
    """The new game is stored first, so that a `rematch_id` never leads nowhere."""
    made: dict[str, str] = {}

    def link(transaction: Transaction) -> None:
        old = transaction.game
        identify(old, caller)
        if old.status is not Status.FINISHED:
            raise GameError(GameErrorCode.NOT_FINISHED, notices.REMATCH_AFTER_END)
        if not old.rematch_id:
            made[old.commit] = _play_again(repository, old, caller.sponsor).id
            transaction.run(LinkRematch(made[old.commit]))

    try:
        outcome = repository.write(game_id, caller, link)
    finally:
        _remove_strays(repository, game_id, made)
    game = repository.load(outcome.game.rematch_id or "")
    return outcome._replace(game=game, etag=game.etag)


def _play_again(repository: GameRepository, old: Game, sponsor: str) -> Game:
    def make() -> Game:
        game = new_game(old.board, old.position.options, repository.now())
        # All who ask at once arrive at one game, and it has the tokens of that very commit.
        game.id = digest(old.salt, old.commit)
        game.listed, game.seats_made = old.listed, old.seats_made
        game.app, game.tags = old.app, old.tags
        game.host_hash, game.join_code_hash = old.host_hash, old.join_code_hash
        return game

    def fill(transaction: Transaction) -> None:
        for player in old.position.players:
            # Not its entropy: what was public before the new commitment would prove nothing.
            was = old.seats[player.id]
            seat = Seat(was.token_hash, was.bot, was.hosted, external_id=was.external_id)
            transaction.run(SitDown(player.id, player.name, player.mover, seat))
        transaction.run(Start())

    return repository.create(Caller(sponsor=sponsor), make, fill).game


def _remove_strays(repository: GameRepository, game_id: str, made: dict[str, str]) -> None:
    """A game made from a commit that another write then followed can never be linked."""
    for commit, new_id in made.items():
        with suppress(GameError):
            old = repository.load(game_id)
            if old.commit == commit or old.rematch_id == new_id:
                continue
        with suppress(GameError):
            repository.delete(new_id, lambda _: None)
