"""Which of the store's indexes a game is in, and which to read for a list."""

from service.games.model import Game, Status
from service.store.ports import Listing

# Format 1 has an index for each of these. All other rule sets share one, beside their own.
_FIRST_RULESETS = ("disney", "junior")
_OTHERS = "other"
_UNLISTED = Listing()


def listing(game: Game) -> Listing:
    if not game.listed:
        return _UNLISTED
    ruleset = game.board.id
    groups = [ruleset] if ruleset in _FIRST_RULESETS else [ruleset, _OTHERS]
    indexes = frozenset(f"{group}:{game.status}" for group in groups)
    return Listing(f"{game.created_at:013}-{game.id}", indexes)


def public_indexes(ruleset: str | None, status: Status | None) -> list[str]:
    groups = [ruleset] if ruleset else [*_FIRST_RULESETS, _OTHERS]
    return [f"{group}:{stage}" for group in groups for stage in ([status] if status else Status)]


def game_at(place: str) -> str:
    return place.partition("-")[2]
