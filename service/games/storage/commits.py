"""What the store is told of a game, whether it is being played or imported."""

from service.games.listing import indexes
from service.games.model import Game
from service.games.storage import codec
from service.games.storage.library import is_posted
from service.rulesets.compiler import canonical
from service.store.ports import Commit, Entry


def commit_of(
    game: Game, entries: list[Entry], checkpoints: dict[int, bytes], parent: str | None
) -> Commit:
    needs = game.board.id if is_posted(game.board) else None
    return Commit(
        game_id=game.id,
        parent=parent,
        parent_entries=0,
        entries=entries,
        snapshot=codec.encode(game),
        checkpoints=checkpoints,
        due=game.due,
        expires_at=game.expires_at,
        listing=indexes.listing(game),
        needs=needs,
        needed_data=canonical(game.board) if needs and not parent else None,
    )
