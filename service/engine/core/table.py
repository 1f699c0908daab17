"""The table: a position in play. All money, movement and dice pass through it, and are told."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any, Generic, TypeVar

from service.engine.core.luck import Luck
from service.engine.core.position import Player, Position
from service.engine.facts.events import EventType, GameEvent, Reason
from service.engine.facts.results import GameResult, Standing
from service.engine.facts.vocabulary import BANK, POT, Ending
from service.rulesets.board import Space

G = TypeVar("G", bound=Position[Any, Any])


class Table(Generic[G]):
    def __init__(self, position: G, luck: Luck, at: datetime, last_event: int = 0) -> None:
        self.position = position
        self.luck = luck
        self.at = at
        self.last_event = last_event
        self.events: list[GameEvent] = []

    def tell(self, event_type: EventType, text: str, **fields: Any) -> None:
        self.last_event += 1
        self.events.append(
            GameEvent(self.last_event, self.position.actions, self.at, event_type, text, **fields)
        )

    def roll(self, player: Player, count: int, reason: Reason) -> list[int]:
        """One die, or two."""
        die = self.luck.die
        dice = [die(), die()] if count == 2 else [die()]
        text = f"{player.name} rolled {dice[0]}{f' and {dice[1]}' if count == 2 else ''}."
        self.tell(EventType.ROLLED, text, player=player.id, dice=dice, reason=reason)
        return dice

    def pay(
        self,
        payer: str,
        payee: str,
        amount: int,
        reason: Reason,
        what: str,
        space: int | None = None,
    ) -> None:
        """Move money that the payer has. `what` ends the sentence: "in rent for Bambi"."""
        if not amount:
            return
        self._credit(payer, -amount)
        self._credit(payee, amount)
        name_of = self.position.name_of
        if payer in (BANK, POT) and payee != POT:
            text = f"{name_of(payee)} collected ${amount:,} {what}."
        else:
            who = "The bank" if payer == BANK else name_of(payer)
            text = f"{who} paid ${amount:,} to {name_of(payee)} {what}."
        self.tell(
            EventType.PAID,
            text,
            payer=payer,
            payee=payee,
            amount=amount,
            reason=reason,
            space=space,
        )

    def _credit(self, party: str, amount: int) -> None:
        if party == POT:
            self.position.pot += amount
        elif party != BANK:
            self.position.player(party).cash += amount

    def move(self, player: Player, to: Space, steps: int | None, reason: Reason) -> None:
        """Put the mover on a space: by `steps`, or in one jump if there are none."""
        start, player.position = player.position, to.space
        self.tell(
            EventType.MOVED,
            f"{player.name} moved to {to.name}.",
            player=player.id,
            from_space=start,
            space=to.space,
            steps=steps,
            reason=reason,
        )

    def show_card(self, player: Player, deck: str, card: str, text: str) -> None:
        said = f"{player.name} drew a card: {text}"
        self.tell(EventType.CARD_DRAWN, said, player=player.id, deck=deck, card=card)

    def start_turn(self, seat: int) -> None:
        position = self.position
        position.turn = seat
        position.dice = []
        for player in position.players:
            player.offers_made = player.side_actions = 0
        player = position.players[seat]
        text = f"It is {player.name}'s turn."
        self.tell(EventType.TURN_STARTED, text, player=player.id, round=position.round)

    def pass_turn(self) -> bool:
        """Start the next player's turn. False if the last round has ended, and so the game."""
        position = self.position
        seat = position.turn
        while True:
            seat = (seat + 1) % len(position.players)
            if seat == position.starter:
                if position.round == position.options.max_rounds:
                    self.finish(Ending.ROUND_LIMIT)
                    return False
                position.round += 1
            if not position.players[seat].out:
                self.start_turn(seat)
                return True

    def put_out(self, player: Player) -> None:
        player.out = True
        self.position.leavers.append(player.id)

    def finish(self, ending: Ending) -> None:
        position = self.position
        worth = {player.id: position.net_worth(player) for player in position.still_in()}
        standings = [
            Standing(player, 1 + sum(other > worth[player] for other in worth.values()))
            for player in sorted(worth, key=lambda player: -worth[player])
        ]
        for player in reversed(position.leavers):
            standings.append(Standing(player, len(standings) + 1))
        winners = [standing.player for standing in standings if standing.rank == 1]
        position.result = GameResult(winners, ending, standings)
        position.steps.clear()
        names = list_names([position.name_of(winner) for winner in winners])
        self.tell(EventType.GAME_FINISHED, f"{names} won the game.", winners=winners)


def list_names(names: Sequence[str]) -> str:
    """Names as a sentence has them: "Ada, Bo and Cy"."""
    return f"{', '.join(names[:-1])} and {names[-1]}" if len(names) > 1 else names[0]
