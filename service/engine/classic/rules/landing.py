"""D4, D5 and D13 to D16: moving, and what each space and card does."""

from service.engine.classic.board import BOARD, CASTLE, GROUP_OF, GROUPS, next_of
from service.engine.classic.decks import DECKS, Effect, Instruction
from service.engine.classic.position import ClassicPlayer, ClassicPosition, ClassicTable
from service.engine.classic.rules import jail, rent
from service.engine.classic.steps import BuyStep, PayStep
from service.engine.facts.events import Reason
from service.engine.facts.vocabulary import BANK, POT
from service.rulesets.board import Space, SpaceType

_BY_CARD = "as the card says"


def walk(
    table: ClassicTable,
    player: ClassicPlayer,
    steps: int,
    reason: Reason,
    *,
    as_nearest: bool = False,
) -> None:
    """Move by `steps`, collect any salary, and resolve the new space in full."""
    position = table.position
    laps, place = divmod(player.position + steps, len(BOARD))
    table.move(player, BOARD[place], steps, reason)
    if laps > 0:
        salary = BOARD[0].amount * (2 if place == 0 and position.options.double_go else 1)
        table.pay(BANK, player.id, salary, Reason.SALARY, "at Go")
    if place in position.deeds:
        rent.charge(table, player, place, as_nearest=as_nearest)
    elif place in GROUP_OF:
        position.steps.append(BuyStep(player.id, place))
    else:
        _land(table, player, BOARD[place])


def _land(table: ClassicTable, player: ClassicPlayer, space: Space) -> None:
    position = table.position
    match space.type:
        case SpaceType.CARD:
            _draw(table, player, space.deck)
        case SpaceType.TAX:
            what = f"for {space.name}"
            position.steps.append(
                PayStep(player.id, position.collector, space.amount, Reason.TAX, what, space.space)
            )
        case SpaceType.GO_TO_JAIL:
            jail.lock_up(table, player, Reason.SPACE)
        case SpaceType.FREE_PARKING:
            table.pay(POT, player.id, position.pot, Reason.POT, "from the jackpot")


def _draw(table: ClassicTable, player: ClassicPlayer, deck: str) -> None:
    card = table.luck.draw(deck)
    instruction = DECKS[deck][card]
    table.show_card(player, deck, card, instruction.text)
    if instruction.effect is Effect.KEEP:
        player.jail_cards.append(deck)
    else:
        table.luck.put_under(deck, card)
        _follow(table, player, instruction)


def _follow(table: ClassicTable, player: ClassicPlayer, card: Instruction) -> None:
    position = table.position
    match card.effect:
        case Effect.ADVANCE:
            walk(table, player, _distance(player, card.number), Reason.CARD)
        case Effect.NEAREST_TRANSPORT:
            _go_to_nearest(table, player, "transport")
        case Effect.NEAREST_POWER:
            _go_to_nearest(table, player, "power")
        case Effect.BACK:
            walk(table, player, -card.number, Reason.CARD)
        case Effect.GO_TO_JAIL:
            jail.lock_up(table, player, Reason.CARD)
        case Effect.COLLECT:
            table.pay(BANK, player.id, card.number, Reason.CARD, _BY_CARD)
        case Effect.PAY:
            position.push([_bill(player.id, position.collector, card.number)])
        case Effect.REPAIRS:
            position.push([_bill(player.id, position.collector, _repairs(position, player, card))])
        case Effect.PAY_EACH:
            position.push(
                [_bill(player.id, other.id, card.number) for other in position.opponents(player)]
            )
        case Effect.COLLECT_FROM_EACH:
            position.push(
                [_bill(other.id, player.id, card.number) for other in position.opponents(player)]
            )


def _distance(player: ClassicPlayer, space: int) -> int:
    return (space - player.position) % len(BOARD)


def _go_to_nearest(table: ClassicTable, player: ClassicPlayer, group: str) -> None:
    nearest = next_of(GROUPS[group].spaces, player.position)
    walk(table, player, _distance(player, nearest), Reason.CARD, as_nearest=True)


def _bill(payer: str, payee: str, amount: int) -> PayStep:
    return PayStep(payer, payee, amount, Reason.CARD, _BY_CARD)


def _repairs(position: ClassicPosition, player: ClassicPlayer, card: Instruction) -> int:
    built = (position.deeds[space].buildings for space in position.deeds_of(player))
    return sum(card.per_castle if count == CASTLE else count * card.number for count in built)
