"""What `expert` would do in a seat, and who is likely to win. Both go by what is public."""

from types import SimpleNamespace
from typing import Annotated

from service.engine.classic.rules.trades import AcceptTrade, RejectTrade
from service.engine.core import legality
from service.engine.core.legality import RefusedError
from service.engine.core.position import AnyPosition, Player
from service.engine.facts import refusals
from service.engine.facts.vocabulary import GameAction
from service.games.model import Game, Status
from service.policies.expert import advisor
from service.policies.expert.reasons import Advice, Ground
from service.shapes import Shape, message
from service.shapes.errors import CodedError
from service.text.facts import label, label_with_terms, tell
from service.text.notation.verbs import write
from service.text.wording import Wording

_PLACES = 4


class NothingToDecideError(CodedError):
    """The player has nothing to get a hint about."""

    status, code = 409, "nothing_to_decide"
    sentence = message("There is nothing for you to decide just now.")


class Hint(Shape):
    """What `expert` would do."""

    action: Annotated[GameAction, "Accepted if posted as it stands."]
    label: Annotated[str, "A button's text. For a trade, it states the terms."]
    reason: Annotated[str, "How it compares with the best other choice, and why."]
    notation: Annotated[str, "The same action as text for a batch."]


class PlayerChance(Shape):
    """A player's chance of winning."""

    player: Annotated[str, "The player."]
    chance: Annotated[float, "From 0 to 1."]


def hint(game: Game, wording: Wording, player_id: str, trade: str | None) -> Hint:
    position, player = game.position, game.player(player_id)
    legality.require_running(position)
    if trade:
        legality.admit(game.rules, position, player, RejectTrade(trade).posted())
        advice = advisor.answer(position, player, trade)
        # A good offer may have to wait for the dice.
        if advice is None and RejectTrade(trade).found_in(position).to == player_id:  # type: ignore[arg-type]
            legality.admit(game.rules, position, player, AcceptTrade(trade).posted())
    elif position.paused:
        raise RefusedError(refusals.GamePaused(), position, player_id)
    else:
        advice = advisor.reply(position, player) if player_id in game.attention else None
        if advice is None and player in position.awaited():
            advice = advisor.move(position, player, game.memory)
    if advice is None:
        raise NothingToDecideError
    action = advice.action
    decision = position.decision if action.is_awaited(position, player) else None
    return Hint(
        action.posted(decision),
        label_with_terms(wording, position, player, action),
        reason(wording, position, player, advice),
        write(position, action),
    )


def reason(wording: Wording, position: AnyPosition, player: Player, advice: Advice) -> str:
    def told(ground: Ground) -> str:
        choice = ground.choice and label(wording, position, player, ground.choice)
        facts = SimpleNamespace(**ground._asdict() | {"choice": choice})
        return tell(wording, ground.kind.value, facts, position.names)

    return " ".join(map(told, advice.all_grounds(player.id)))


def chances(game: Game) -> list[PlayerChance]:
    if game.status is Status.LOBBY:
        legality.require_running(game.position)
    exact = advisor.chances(game.position)
    rounded = {player: round(chance, _PLACES) for player, chance in exact.items()}
    if game.status is Status.FINISHED:
        rounded = exact
    else:
        best = max(rounded, key=rounded.__getitem__)
        rounded[best] = round(rounded[best] + 1 - sum(rounded.values()), _PLACES)
    return [PlayerChance(*each) for each in rounded.items()]
