"""D4, D5, D13 to D16 and V17 to V19: moving, and what each space and card does."""

from service.engine.classic.position import BuyStep, ClassicPlayer, ClassicPosition
from service.engine.classic.rules import ClassicPlay, jail, rent, settle
from service.engine.facts.events import CardDrawn, Paid
from service.engine.facts.vocabulary import BANK, POT, Reason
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
        play.pay(Paid(BANK, player.id, salary(position, player, space), Reason.SALARY))
    if space in position.deeds:
        rent.charge(play, player, space, sent_by)
    elif space not in board.group_of:
        _land(play, player, board.spaces[space])
    elif position.may_buy(player):
        position.steps.append(BuyStep(player.id, space))


def salary(position: ClassicPosition, player: ClassicPlayer, space: int) -> int:
    """For a move that passes Go or reaches it, and ends on this space. The bots ask this too."""
    is_doubled = space == 0 and position.options.double_go
    return position.board.spaces[0].amount * (2 if is_doubled else 1)


def arrival(
    position: ClassicPosition,
    player: ClassicPlayer,
    number: int,
    roll: int,
    sent_by: CardEffect | None = None,
) -> list[Paid]:
    """The payments that resting on a space brings at once. The bots and the hints ask this too."""
    space = position.board.spaces[number]
    if number in position.deeds:
        return list(filter(None, [rent.rent_for(position, player, number, roll, sent_by)]))
    if space.type is SpaceType.TAX:
        return [
            Paid(player.id, position.collector, tax(position, player, space), Reason.TAX, number)
        ]
    if space.type is SpaceType.FREE_PARKING:
        return [Paid(POT, player.id, position.pot, Reason.POT)]
    return _payments(position, player, space.effect, Reason.SPACE, number) if space.effect else []


def _land(play: ClassicPlay, player: ClassicPlayer, space: Space) -> None:
    settle(play, arrival(play.position, player, space.number, play.position.rolled_total))
    if space.type is SpaceType.CARD:
        _draw(play, player, space.deck)
    elif space.type is SpaceType.FREE_PARKING:
        fill_pot(play)
    elif effect := play.position.board.effect_at(space.number):
        _move_on(play, player, effect, Reason.SPACE)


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
        settle(play, _payments(play.position, player, effect, Reason.CARD, None))
        _move_on(play, player, effect, Reason.CARD)


def _move_on(play: ClassicPlay, player: ClassicPlayer, effect: CardEffect, reason: Reason) -> None:
    if (steps := play.position.board.steps_of(effect, player.space)) is not None:
        walk(play, player, steps, reason, effect)
    elif effect.type is EffectType.GO_TO_JAIL:
        jail.lock_up(play, player, reason)


def _payments(
    position: ClassicPosition,
    player: ClassicPlayer,
    effect: CardEffect,
    reason: Reason,
    space: int | None,
) -> list[Paid]:
    """Those that a card or a space asks for."""
    amount, me = effect.amount or 0, player.id
    match effect.type:
        case EffectType.COLLECT:
            return [Paid(BANK, me, amount, reason, space)]
        case EffectType.PAY:
            return [Paid(me, position.collector, amount, reason, space)]
        case EffectType.REPAIRS:
            return [Paid(me, position.collector, repairs(position, player, effect), reason, space)]
        case EffectType.PAY_EACH:
            return [Paid(me, to.id, amount, reason, space) for to in position.opponents(player)]
        case EffectType.COLLECT_EACH:
            return [Paid(by.id, me, amount, reason, space) for by in position.opponents(player)]
    return []


def repairs(position: ClassicPosition, player: ClassicPlayer, effect: CardEffect) -> int:
    per_cottage, per_castle = effect.amount or 0, effect.per_castle or 0
    built = (position.deeds[space].buildings for space in position.deeds_of(player))
    return sum(per_castle if count == CASTLE else count * per_cottage for count in built)
