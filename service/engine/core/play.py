"""A position in play, with its luck and the events so far.

All money, movement and dice pass through it, so adding up the events gives everybody's cash and
place.
"""

from typing import Generic, TypeVar

from service.engine.core.luck import Luck
from service.engine.core.position import AnyPosition, Player
from service.engine.facts.events import Event, GameFinished, Moved, Paid, Rolled, TurnStarted
from service.engine.facts.views import GameResult, Standing
from service.engine.facts.vocabulary import BANK, POT, Ending, Reason, SpeedDie

G = TypeVar("G", bound=AnyPosition)


class Play(Generic[G]):
    def __init__(self, position: G, luck: Luck) -> None:
        self.position = position
        self.luck = luck
        self.events: list[Event] = []

    def tell(self, event: Event) -> None:
        self.events.append(event)

    def roll(
        self, player: Player, count: int, reason: Reason, speed_die: SpeedDie | None = None
    ) -> list[int]:
        """One die, or two."""
        die = self.luck.die
        dice = [die(), die()] if count == 2 else [die()]
        self.tell(Rolled(player.id, dice, reason, speed_die))
        return dice

    def pay(self, payment: Paid) -> None:
        """Move money that the payer has."""
        if payment.amount:
            self._credit(payment.payer, -payment.amount)
            self._credit(payment.payee, payment.amount)
            self.tell(payment)

    def _credit(self, party: str, amount: int) -> None:
        if party == POT:
            self.position.pot += amount
        elif party != BANK:
            self.position.player(party).cash += amount

    def move(self, player: Player, space: int, steps: int | None, reason: Reason) -> None:
        """Put the mover on a space: by `steps`, or in one jump if there are none."""
        self.tell(Moved(player.id, player.space, space, reason, steps))
        player.space = space

    def start_turn(self, seat: int) -> None:
        position = self.position
        position.turn = seat
        position.dice, position.speed_die = [], None
        for player in position.players:
            player.offers_made = player.side_actions = 0
        self.tell(TurnStarted(position.players[seat].id, position.round))

    def pass_turn(self) -> bool:
        """Start the next player's turn. False if the last round has ended, and so the game."""
        position = self.position
        seat = position.turn
        while True:
            seat = (seat + 1) % len(position.players)
            if seat == position.starter:
                if position.round == position.final_round:
                    self.finish(Ending.TIME_UP if position.last_round else Ending.ROUND_LIMIT)
                    return False
                position.round += 1
            if not position.players[seat].out:
                self.start_turn(seat)
                return True

    def adjust(self, party: str, gain: int, reason: Reason) -> None:
        """Have the bank make up a difference, either way."""
        payer, payee = (BANK, party) if gain > 0 else (party, BANK)
        self.pay(Paid(payer, payee, abs(gain), reason))

    def put_out(self, player: Player) -> None:
        player.out = True
        self.position.leavers.append(player.id)

    def finish(
        self, ending: Ending, *, broke: str | None = None, out_of_actions: bool = False
    ) -> None:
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
        position.paused = False
        self.tell(GameFinished(winners, ending, broke, out_of_actions))
