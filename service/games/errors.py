"""What can go wrong around a game, as opposed to within its rules."""

from service.shapes import DescribedEnum
from service.shapes.errors import CodedError
from service.text import notices


class GameErrorCode(DescribedEnum):
    TOKEN_REQUIRED = "token_required", "The route needs `Authorization: Bearer` with a token."
    WRONG_TOKEN = "wrong_token", "The token is not one of this game's, or has been replaced."
    WRONG_JOIN_CODE = "wrong_join_code", "The game is not listed, and needs its `join_code`."
    HOST_ONLY = "host_only", "Only the host's token may do this."
    SEAT_ONLY = "seat_only", "Only a seat's token may do this."
    NOT_YOUR_SEAT = "not_your_seat", "The token may not act for that seat."
    PUT_OUT = "put_out", "The host or the app has put this player out of the game."
    GAME_NOT_FOUND = "game_not_found", "There is no such game, or it was deleted or has expired."
    PLAYER_NOT_FOUND = "player_not_found", "The game has no such player."
    ACTION_NOT_FOUND = "action_not_found", "The game has no action of that number."
    MESSAGE_NOT_FOUND = "message_not_found", "The event with that `seq` is not a message."
    RATED_GAME = "rated_game", "This is not possible in a rated game until it is over."
    TOO_MANY_INVITATIONS = "too_many_invitations", "The lobby has 50 open invitations."
    TOO_MANY_REPORTS = "too_many_reports", "The seat has made 10 reports, or the game has had 60."
    ALREADY_STARTED = "already_started", "This is possible only in the lobby."
    TABLE_FULL = "table_full", "Every seat is taken."
    MOVER_TAKEN = "mover_taken", "Another player has that mover."
    TOO_FEW_PLAYERS = "too_few_players", "The game needs more players to start."
    NOT_FINISHED = "not_finished", "This is possible only once the game has finished."
    TOO_MANY_CHANGES = "too_many_changes", "The seat or the table has been changed too often."
    TOO_MANY_RULESETS = "too_many_rulesets", "The app has posted 1,000 rule sets, or the user 100."
    CHAT_IS_OFF = "chat_is_off", "The game does not have `options.chat`."
    TOO_MANY_MESSAGES = "too_many_messages", "The game has had its 2,000 messages."
    NOTHING_TO_DECIDE = "nothing_to_decide", "The player has nothing to get a hint about."
    STALE_ETAG = "stale_etag", "The game has changed since the ETag in `If-Match`."
    KEY_REUSED = "idempotency_key_reused", "The `Idempotency-Key` was used with another body."
    GAME_UNREADABLE = "game_unreadable", "What is stored for this game is damaged."
    NEWER_FORMAT = "newer_format", "A newer release stored this game. It is left untouched."
    BUSY = "busy", "The server is at a limit, or shutting down. Try again."


class GameError(CodedError):
    pass


class NoSuchGameError(GameError):
    def __init__(self) -> None:
        super().__init__(GameErrorCode.GAME_NOT_FOUND, notices.NO_SUCH_GAME)


def unreadable() -> GameError:
    return GameError(GameErrorCode.GAME_UNREADABLE, notices.UNREADABLE)
