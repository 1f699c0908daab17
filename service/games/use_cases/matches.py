"""Quick match: a seat at the table that is waiting on the same terms, or at a new one.

All tables of the same terms are in one shard. So one commit can seat a player and record their
request, or open a table only if no other is waiting. No crash can leave either half done.
"""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Annotated, Any

from msgspec import Meta

from service.games import codec, gates, indexes, quota, rated, receipts
from service.games.commands import Amend
from service.games.errors import NoSuchGameError
from service.games.model import Game, Lobby, new_game
from service.games.rated import ABOUT_RATED
from service.games.repository import GameRepository, Outcome
from service.games.rights import Caller
from service.games.transaction import Transaction
from service.games.use_cases import change_limits, seats
from service.games.use_cases.seats import SeatRequest
from service.games.use_cases.table import SOME_OPTIONS, TableSize, check_table_size, choose_options
from service.hashes import digest
from service.rulesets import compiler
from service.shapes import AppsText, ExternalId, Name, Shape, Word
from service.shapes.errors import BusyError, InvalidError, raise_any
from service.text.languages import Languages
from service.timing import attempts


class MatchRequest(Shape):
    """A player who wants a game. All but who they are make the terms on which others match."""

    ruleset: Annotated[Word, "The id of a rule set."]
    table_size: Annotated[TableSize, "How many are to play."]
    name: Annotated[Name | None, "The player's name. Only a user may leave it out."] = None
    mover: Annotated[Word | None, "The mover that they would like, if it is free."] = None
    options: Annotated[
        dict[str, Any],
        "Those that differ from the defaults. `turn_seconds` is 60 if left out.",
        SOME_OPTIONS,
    ] = {}
    fill_after_seconds: Annotated[
        Annotated[int, Meta(ge=1, le=600)] | None,
        "Bots take the empty seats this long after somebody first sat down.",
    ] = None
    external_id: Annotated[ExternalId | None, "Only with an app's key: its own id of the user."] = (
        None
    )
    pool: Annotated[AppsText | None, "Any text: only those who give the same meet."] = None
    rated: Annotated[bool, f"For users. {ABOUT_RATED}"] = False


class _LookAgainError(Exception):
    pass


def find_seat(
    repository: GameRepository, languages: Languages, caller: Caller, request: MatchRequest
) -> Outcome:
    board = compiler.require(repository.library.find, request.ruleset, "ruleset")
    check_table_size(board, request.table_size, 1)
    raise_any(seats.faults_of(caller, SeatRequest(request.name)))
    options = choose_options(board, rated.with_clock(request.options), languages)
    gates.admit_board(repository.users, repository.library, caller, board)
    if request.rated:
        _check_rated(caller, request)
        rated.check_ruleset(repository.library, caller, board)
        rated.check_options(caller, board, options)
    # Any other term of a rated game would let two users make a pool of their own.
    terms = options.turn_seconds if request.rated else (options, request.fill_after_seconds)
    wanted = board.id, request.table_size, caller.home, request.rated, request.pool, terms
    match_key = digest(codec.encode(wanted).decode())

    def make() -> Game:
        game = new_game(board, options, repository.now())
        game.id, game.app = match_key[0] + game.id[1:], caller.home
        game.rated, game.members_only = request.rated, repository.users.app(game.app).is_private
        game.lobby = Lobby(request.table_size, request.fill_after_seconds, match_key)
        return game

    if request.mover:
        seats.check_mover_exists(make(), request.mover, "mover")
    if request.external_id:
        seats.check_only_for_app(make(), caller, "external_id", request.external_id)
    if (options.turn_seconds or 0) < rated.TURN_SECONDS:
        # Its clock will not rest at the limit, so the limit has to hold here.
        repository.limiter.check(quota.LIMIT, caller.sponsor)
    if retry := caller.retry:
        # Other terms lead to another shard, where a key that is used again would not be noticed.
        receipts.claim_key(repository.store.records, retry, repository.now())
        caller = replace(
            caller, retry=replace(retry, receipt_key=match_key[0] + retry.receipt_key[1:])
        )
    sit = partial(_sit, caller=caller, request=request)
    for _ in attempts():
        with suppress(_LookAgainError):
            if outcome := repository.replay_origin(caller):
                return outcome
            if places := repository.store.games.listed([indexes.match_index(match_key)], None, 1):
                return _join(repository, indexes.game_id_of(places[0]), caller, request)
            if outcome := repository.try_to_create(caller, make(), sit):
                return outcome
    raise BusyError


def _check_rated(caller: Caller, request: MatchRequest) -> None:
    if not (caller.user or (caller.app and request.external_id)):
        raise InvalidError("rated", "Needs a user's token, or an app's key and an external_id.")
    if request.pool and not caller.app:
        raise InvalidError("pool", "Only an app's key may give a rated game a pool.")


def _join(
    repository: GameRepository, game_id: str, caller: Caller, request: MatchRequest
) -> Outcome:
    def sit(transaction: Transaction) -> None:
        game, retry = transaction.game, caller.retry
        if not game.awaits_match or (retry and repository.store.games.game_of(retry.receipt_key)):
            raise _LookAgainError
        is_seated = seats.seat_of(game, caller, request.external_id)
        if is_seated and not retry:
            return
        change_limits.count_lobby_write(game, caller, "join", request.external_id)
        game.origins += [retry.receipt_key] if retry else []
        if is_seated:
            transaction.run(Amend())  # For the origin, or a late retry would get a second seat.
        else:
            _sit(transaction, caller, request)

    try:
        return repository.write(game_id, replace(caller, etags=None), sit)
    except NoSuchGameError as error:
        raise _LookAgainError from error


def _sit(transaction: Transaction, caller: Caller, request: MatchRequest) -> None:
    """A mover that is taken is no reason to be left out."""
    game = transaction.game
    gates.admit_joiner(transaction.users, caller, game)
    wanted, mover = (
        SeatRequest(request.name, external_id=request.external_id),
        game.mover_for(request.mover),
    )
    seats.sit_down(transaction, caller, wanted, mover, hosted=False, is_own=True)
