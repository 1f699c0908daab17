"""Messages: saying, reading, removing and reporting them."""

from bisect import bisect_left
from collections.abc import Callable
from itertools import islice
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from service.games import codec, gates, reports
from service.games.commands import Amend, Say
from service.games.events import GameEvent, MessageRemoved, Said
from service.games.log import Done, Write
from service.games.model import Game, Report
from service.games.replay import history
from service.games.rights import Caller, NotYourSeatError, identify, require_seat
from service.games.transaction import Transaction
from service.games.use_cases import change_limits
from service.shapes import OneOf, ReadAs, Shape, Word, message
from service.shapes.errors import CodedError, InvalidError
from service.store.ports import GameLog
from service.text.ruleset.view import PHRASES
from service.text.wording import Wording


class MessageRequest(Shape):
    """Something to say: a text or a phrase."""

    text: Annotated[
        Annotated[str, Meta(min_length=1, max_length=500), ReadAs.LINES] | None,
        "It may have line breaks.",
    ] = None
    phrase: Annotated[
        Annotated[Word, OneOf(tuple(PHRASES))] | None, "The id of one of the Ruleset's `phrases`."
    ] = None


class ReportRequest(Shape):
    """A complaint about a player's name, or about a message of theirs."""

    player: Annotated[Word, "Whom it is about. They may have left the lobby."]
    seq: Annotated[Annotated[int, Meta(ge=1, le=1_000_000_000)] | None, "Their message."] = None


MAX_MESSAGES = 2_000


class ChatIsOffError(CodedError):
    """The game does not have `options.chat`."""

    status, code = 409, "chat_is_off"
    sentence = message("This game has no chat.")


class TooManyMessagesError(CodedError):
    """The game has had its 2,000 messages."""

    status, code = 409, "too_many_messages"
    sentence = message("This game has had as many messages as it can hold.")


class NoSuchMessageError(CodedError):
    """The event with that `seq` is not a message."""

    status, code = 404, "message_not_found"
    sentence = message("There is no such message.")


def check_message(request: MessageRequest) -> None:
    if request.text and request.phrase:
        raise InvalidError("phrase", "Send either text or a phrase, and not both.")
    if not (request.text or request.phrase):
        raise InvalidError("text", "This field is required, unless there is a phrase.")


def say(
    transaction: Transaction, caller: Caller, request: MessageRequest, count: Callable[[str], None]
) -> None:
    """`count` is given the seat or its user, and holds them to their rate limit."""
    game = transaction.game
    player, _ = require_seat(game, caller)
    seat, users = game.seats[player], transaction.users
    user = gates.admit_words_of_seat(users, game, seat)
    # An app's key may pass on what its user has typed, so that is not the app's own.
    speaker = Caller() if user else caller
    gates.admit_words(users, game.app, speaker, are_typed=bool(request.text))
    if not game.position.options.chat:
        raise ChatIsOffError
    if game.messages >= MAX_MESSAGES:
        raise TooManyMessagesError
    change_limits.count_lobby_write(game, caller, "message", seat.external_id)
    count(f"user {user.id}" if user and not user.is_stand_in else f"seat {game.id} {player}")
    transaction.run(Say(player, request.text, request.phrase))


def page(
    games: GameLog, game: Game, wording: Wording, after: int, limit: int, *, with_chat: bool
) -> list[GameEvent]:
    """A message is the first event of its write."""
    writes = history.writes(games, game.id, "last_event", after, game.last_event)
    said = (
        write.events(wording, write.seqs[:1], with_chat=with_chat)[0]
        for write in writes
        if _said_in(write) and write.after_event >= after
    )
    return list(islice(said, min(limit, game.messages)))


def _said_in(write: Write) -> Said | None:
    first = next((event for done in write.done[:1] for event in done.events), None)
    return first if isinstance(first, Said) else None


def without_words(player: str) -> Done:
    return Done(Say(player), [Said(player, removed=True)])


def remove(transaction: Transaction, caller: Caller, seq: int) -> None:
    game, games = transaction.game, transaction.store.games
    rights = identify(game, caller)
    write, said = _find(games, game, seq)
    if not (
        rights.is_host
        or rights.moderates
        or said.player in rights.seats
        or _has_left(games, game, caller, said)
    ):
        name = write.names[said.player]
        raise NotYourSeatError(player=name)
    if said.removed:
        return
    write.done[0] = without_words(said.player)
    place = bisect_left(
        range(game.entries), seq, key=lambda at: history.entry(games, game.id, at).last_event
    )
    entry = history.entry(games, game.id, place)
    transaction.rewritten[place] = replace(entry, data=codec.pack(write))
    transaction.run(Amend(MessageRemoved(seq), rights.by(said.player)))


def _has_left(games: GameLog, game: Game, caller: Caller, said: Said) -> bool:
    """Whether the caller is a user who said it from a seat that they have since left."""
    if caller.user is None or said.player in game.seats:
        return False
    return game.is_held_by(history.all_who_sat(games, game)[said.player].seat, caller.user)


def _find(games: GameLog, game: Game, seq: int) -> tuple[Write, Said]:
    if 1 <= seq <= game.last_event:
        write = next(history.writes(games, game.id, "last_event", seq - 1, seq))
        if write.after_event == seq - 1 and (said := _said_in(write)):
            return write, said
    raise NoSuchMessageError


def report(transaction: Transaction, caller: Caller, request: ReportRequest) -> None:
    """Reporting the same thing again changes nothing."""
    game, games, player = transaction.game, transaction.store.games, request.player
    reporter, _ = require_seat(game, caller)
    gates.check_not_banned(gates.user_behind(transaction.users, game, game.seats[reporter]))
    if player in game.seats:
        name, seat = game.names[player], game.seats[player]
    elif leaver := history.all_who_sat(games, game).get(player):
        name, seat = leaver.name, leaver.seat
    else:
        raise InvalidError("player", "This game has had no such player.")
    message = None
    if request.seq:
        write, said = _find(games, game, request.seq)
        if said.player != player:
            raise InvalidError("seq", "That message is another player's.")
        name, message = write.names[player], said.message or said.phrase
    user = gates.user_behind(transaction.users, game, seat)
    external_id = user.external_id if user and user.app == game.app else seat.external_id
    who = user.id if user else None, external_id or None
    made = Report(transaction.now, reporter, player, name, *who, request.seq, message)
    # An app's key sends the reports of all its users, so it is held only to the app's limit.
    sender = "" if caller.owns(game) else caller.sponsor
    reports.make(transaction.store.records, reports.of_game(game, made, sender))
