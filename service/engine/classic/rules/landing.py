"""D4, D5 and D13 to D16: moving, and what each space and card does."""

from service.engine.classic.position import ClassicPlayer, ClassicPosition
from service.engine.classic.rules import ClassicPlay, jail, rent
from service.engine.classic.steps import BuyStep, PayStep
from service.engine.facts.event_types import Reason
from service.engine.facts.events import CardDrawn, Paid
from service.engine.facts.vocabulary import BANK, POT
from service.rulesets.board import Space
from service.rulesets.definition import CardEffect
from service.rulesets.types import CASTLE, NEAREST, EffectType, SpaceType


def walk(
    play: ClassicPlay,
    player: ClassicPlayer,
    steps: int,
    reason: Reason,
    *,
    as_nearest: bool = False,
) -> None:
    """Move by `steps`, collect any salary, and resolve the new space in full."""
    position, board = play.position, play.position.board
    laps, space = divmod(player.space + steps, board.size)
    play.move(player, space, steps, reason)
    if laps > 0:
        salary = board.spaces[0].amount * (2 if space == 0 and position.options.double_go else 1)
        play.pay(Paid(BANK, player.id, salary, Reason.SALARY))
    if space in position.deeds:
        rent.charge(play, player, space, as_nearest=as_nearest)
    elif space in board.group_of:
        position.steps.append(BuyStep(player.id, space))
    else:
        _land(play, player, board.spaces[space])


def _land(play: ClassicPlay, player: ClassicPlayer, space: Space) -> None:
    position = play.position
    match space.type:
        case SpaceType.CARD:
            _draw(play, player, space.deck)
        case SpaceType.TAX:
            tax = PayStep(player.id, position.collector, space.amount, Reason.TAX, space.number)
            position.steps.append(tax)
        case SpaceType.GO_TO_JAIL:
            jail.lock_up(play, player, Reason.SPACE)
        case SpaceType.FREE_PARKING:
            play.pay(Paid(POT, player.id, position.pot, Reason.POT))


def _draw(play: ClassicPlay, player: ClassicPlayer, deck: str) -> None:
    card = play.luck.draw(deck)
    effect = play.position.board.decks[deck][card].effect
    play.tell(CardDrawn(player.id, deck, card))
    if effect.type is EffectType.JAIL_FREE:
        player.jail_cards.append(deck)
    else:
        play.luck.put_under(deck, card)
        _follow(play, player, effect)


def _follow(play: ClassicPlay, player: ClassicPlayer, effect: CardEffect) -> None:
    position, board, amount = play.position, play.position.board, effect.amount or 0
    match effect.type:
        case EffectType.ADVANCE:
            walk(play, player, board.distance(player.space, effect.space or 0), Reason.CARD)
        case EffectType.NEAREST_TRANSPORT | EffectType.NEAREST_POWER:
            nearest = board.next_of(board.of_type(NEAREST[effect.type]), player.space)
            walk(play, player, board.distance(player.space, nearest), Reason.CARD, as_nearest=True)
        case EffectType.BACK:
            walk(play, player, -(effect.steps or 0), Reason.CARD)
        case EffectType.GO_TO_JAIL:
            jail.lock_up(play, player, Reason.CARD)
        case EffectType.COLLECT:
            play.pay(Paid(BANK, player.id, amount, Reason.CARD))
        case EffectType.PAY:
            position.push([_bill(player.id, position.collector, amount)])
        case EffectType.REPAIRS:
            position.push([_bill(player.id, position.collector, repairs(position, player, effect))])
        case EffectType.PAY_EACH:
            position.push([_bill(player.id, to.id, amount) for to in position.opponents(player)])
        case EffectType.COLLECT_EACH:
            position.push([_bill(by.id, player.id, amount) for by in position.opponents(player)])


def _bill(payer: str, payee: str, amount: int) -> PayStep:
    return PayStep(payer, payee, amount, Reason.CARD)


def repairs(position: ClassicPosition, player: ClassicPlayer, effect: CardEffect) -> int:
    per_cottage, per_castle = effect.amount or 0, effect.per_castle or 0
    built = (position.deeds[space].buildings for space in position.deeds_of(player))
    return sum(per_castle if count == CASTLE else count * per_cottage for count in built)
