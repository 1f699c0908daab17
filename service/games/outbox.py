"""What a game has still to tell its app. A commit leaves a job that points into the log."""

import msgspec
from msgspec import Struct

from service.games import codec
from service.games.model import Game
from service.games.views import summarise_for_app
from service.store.ports import Job


class Cursor(Struct, omit_defaults=True):
    after: int = 0
    """The last event that has been delivered."""
    until: int = 0
    """The last event of the message under way. It is fixed first, so that a repeat is the same."""
    language: str = ""
    failures: int = 0
    failing_since: int = 0
    deleted: str = ""
    """Once the game is deleted: its last `AppGame`, as JSON."""
    deleted_at: int = 0
    host_user: str = ""
    """That game's, in case they are erased before the message has gone."""
    erased: str = ""
    """In the job of a user, who was erased at `deleted_at`: their `ErasedUser`, as JSON."""


read_cursor = msgspec.json.Decoder(Cursor).decode


def queue_of(app: str) -> str:
    """Each app has its own, so that no receiver can hold up another."""
    return f"webhooks:{app}:due"


def job_for(game: Game, cursor: Cursor, due: int) -> Job:
    return Job(queue_of(game.app), game.id, due, codec.encode(cursor))


def job_for_deletion(game: Game, now: int) -> Job:
    last_seen = codec.encode(summarise_for_app(game)).decode()
    return job_for(game, Cursor(deleted=last_seen, deleted_at=now, host_user=game.host.user), now)
