"""D4, D5, D13 to D16 and V17 to V19: moving, and what each space and card does."""

from service.engine.classic.position import ClassicPlayer, ClassicPosition
from service.engine.classic.rules import ClassicPlay, jail, rent
from service.engine.classic.steps import BuyStep, PayStep
from service.engine.facts.event_types import Reason
from service.engine.facts.events import CardDrawn, Paid
from service.engine.facts.vocabulary import BANK, POT
from service.rulesets.board import Space
from service.rulesets.definition import CardEffect
from service.rulesets.types import CASTLE, EffectType, SpaceType


def walk(
    play: ClassicPlay,
    player: ClassicPlayer,
    steps: int,
    reason: Reason,
    sent_by: CardEffect | None = None,
) -> None:
    """Move by `steps`, collect any salary, and resolve the new space in full."""
    position, board = play.position, play.position.board
    laps, space = divmod(player.space + steps, board.size)
    play.move(player, space, steps, reason)
    if laps > 0:
        player.lapped = position.counts_laps
        salary = board.spaces[0].amount * (2 if space == 0 and position.options.double_go else 1)
        play.pay(Paid(BANK, player.id, salary, Reason.SALARY))
    if space in position.deeds:
        rent.charge(play, player, space, sent_by)
    elif space not in board.group_of:
        _land(play, player, board.spaces[space])
    elif position.may_buy(player):
        position.steps.append(BuyStep(player.id, space))


def _land(play: ClassicPlay, player: ClassicPlayer, space: Space) -> None:
    position = play.position
    match space.type:
        case SpaceType.CARD:
            _draw(play, player, space.deck)
        case SpaceType.TAX:
            owed = tax(position, player, space)
            position.push([PayStep(player.id, position.collector, owed, Reason.TAX, space.number)])
        case SpaceType.EFFECT if space.effect:
            _follow(play, player, space.effect, Reason.SPACE)
        case SpaceType.GO_TO_JAIL:
            jail.lock_up(play, player, Reason.SPACE)
        case SpaceType.FREE_PARKING:
            play.pay(Paid(POT, player.id, position.pot, Reason.POT))
            fill_pot(play)


def tax(position: ClassicPosition, player: ClassicPlayer, space: Space) -> int:
    if not space.percent:
        return space.amount
    wealth = player.cash + sum(map(position.cost_of, position.deeds_of(player)))
    share = wealth * space.percent // 100
    return min(share, space.amount or share)


def fill_pot(play: ClassicPlay) -> None:
    """V14."""
    if not play.position.pot:
        play.pay(Paid(BANK, POT, play.position.options.pot_start or 0, Reason.POT))


def _draw(play: ClassicPlay, player: ClassicPlayer, deck: str) -> None:
    card = play.luck.draw(deck)
    effect = play.position.board.decks[deck][card].effect
    play.tell(CardDrawn(player.id, deck, card))
    if effect.type is EffectType.JAIL_FREE:
        player.jail_cards.append(deck)
    else:
        play.luck.put_under(deck, card)
        _follow(play, player, effect, Reason.CARD)


def _follow(play: ClassicPlay, player: ClassicPlayer, effect: CardEffect, reason: Reason) -> None:
    """Do what a card or a space says."""
    position, amount = play.position, effect.amount or 0
    space = player.space if reason is Reason.SPACE else None

    def bill(payer: str, payee: str, amount: int) -> PayStep:
        return PayStep(payer, payee, amount, reason, space)

    if (steps := position.board.steps_of(effect, player.space)) is not None:
        walk(play, player, steps, reason, effect)
    match effect.type:
        case EffectType.GO_TO_JAIL:
            jail.lock_up(play, player, reason)
        case EffectType.COLLECT:
            play.pay(Paid(BANK, player.id, amount, reason, space))
        case EffectType.PAY:
            position.push([bill(player.id, position.collector, amount)])
        case EffectType.REPAIRS:
            position.push([bill(player.id, position.collector, repairs(position, player, effect))])
        case EffectType.PAY_EACH:
            position.push([bill(player.id, to.id, amount) for to in position.opponents(player)])
        case EffectType.COLLECT_EACH:
            position.push([bill(by.id, player.id, amount) for by in position.opponents(player)])


def repairs(position: ClassicPosition, player: ClassicPlayer, effect: CardEffect) -> int:
    per_cottage, per_castle = effect.amount or 0, effect.per_castle or 0
    built = (position.deeds[space].buildings for space in position.deeds_of(player))
    return sum(per_castle if count == CASTLE else count * per_cottage for count in built)
