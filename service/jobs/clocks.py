"""The job of a game that is due: its paced bots move, its clock acts, or its lobby does."""

from contextlib import suppress

from service import lanes, metrics
from service.engine.facts.vocabulary import By
from service.games import autoplay, quota
from service.games.commands import Amend
from service.games.errors import NoSuchGameError
from service.games.model import Game, Status
from service.games.repository import GameRepository, Outcome
from service.games.rights import Caller
from service.games.transaction import AUTOMATIC_ACTIONS, Transaction
from service.shapes.errors import CodedError
from service.store.ports import Removal


class _StillWantedError(Exception):
    pass


def _check_given_up(game: Game, now: int) -> None:
    if (at := autoplay.given_up_at(game)) is None or now < at:
        raise _StillWantedError


def attend(
    repository: GameRepository, game_id: str, budget: int = AUTOMATIC_ACTIONS
) -> Outcome | None:
    """Do what is due. Returns the write, if it was this worker that made one."""
    passed: list[int] = []

    def do_what_is_due(transaction: Transaction) -> None:
        lanes.work_for(transaction.game.quota.sponsor)
        transaction.budget = budget
        if transaction.game.status is Status.LOBBY:
            autoplay.attend_to_lobby(transaction)
        else:
            play_on(transaction)
        if not transaction.write.done:
            # After an outage its waits have moved, and its job has yet to.
            due = transaction.game.due
            autoplay.conclude(transaction)
            if transaction.game.due != due:
                transaction.run(Amend())

    def play_on(transaction: Transaction) -> None:
        quota.check(transaction.game, repository.limiter)
        transaction.keep_time_limit()
        # Bots first: after an outage, the clock should not take the move of a bot that was ready.
        if (
            autoplay.run_bots_and_orders(transaction) != transaction.now
            and transaction.game.deadline
        ):
            passed.append(transaction.game.deadline)
            autoplay.run_clock(transaction)

    try:
        outcome = repository.write(game_id, Caller(), do_what_is_due)
    except NoSuchGameError:
        # Before format 4 it could expire, and leave its job behind.
        repository.store.games.delete(Removal(game_id))
        return None
    if outcome.write is None:
        if outcome.game.lobby.match:
            with suppress(CodedError, _StillWantedError):
                repository.delete(game_id, lambda game: _check_given_up(game, repository.now()))
        return None
    if passed and any(logged.by is By.CLOCK for logged in outcome.write.actions()):
        metrics.LATENESS.observe((repository.now() - passed[-1]) / 1000)
    return outcome
