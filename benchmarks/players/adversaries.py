"""Players who are out to farm a bot. They learn its limits as anybody can: by making offers."""

from collections.abc import Iterator

import msgspec

from service.engine.classic.position import AuctionStep, ClassicPlayer, ClassicPosition, EndTurnStep
from service.engine.classic.rules import ClassicAction
from service.engine.classic.rules.auctions import Bid
from service.engine.classic.rules.trades import ProposeTrade
from service.engine.core import legality
from service.engine.facts.vocabulary import TradeGoods
from service.engine.referee import clock_choice
from service.policies.expert import classic as expert
from service.policies.expert.scene import Scene
from service.policies.memory import Memory

Offers = Iterator[ProposeTrade]


class Adversary:
    """It plays as `expert` does, but for its own offers, and for bidding in steps of one."""

    def __init__(self, position: ClassicPosition, player: str, memory: Memory) -> None:
        self.position, self._id, self._memory = position, player, memory
        self._offers: Offers = iter(())
        self._round = 0

    @property
    def me(self) -> ClassicPlayer:
        return self.position.player(self._id)

    def offers(self) -> Offers:
        raise NotImplementedError

    def decide(
        self, position: ClassicPosition, me: ClassicPlayer, is_awaited: bool
    ) -> ClassicAction | None:
        if is_awaited:
            return legality.first_allowed(position, me, self._wishes()) or clock_choice(
                position, me
            )
        return legality.first_allowed(
            position, me, (r.action for r in expert.replies(position, me))
        )

    def _wishes(self) -> Iterator[ClassicAction]:
        position, step = self.position, self.position.steps[-1]
        if isinstance(step, EndTurnStep):
            if self._round != position.round:
                self._round, self._offers = position.round, self.offers()
            while self.me.offers_made < 20 and (offer := next(self._offers, None)):
                yield offer
        for wish, *_ in expert.moves(position, self.me, self._memory):
            if isinstance(wish, Bid) and isinstance(step, AuctionStep):
                yield Bid(step.space, step.high_bid + max(step.high_bid // 50, 1))
            elif not isinstance(wish, ProposeTrade):
                yield wish

    def wanted(self) -> Iterator[tuple[str, tuple[int, ...]]]:
        """Each rival's sites of a group that it has begun, nearly whole and cheap ones first."""
        position, found = self.position, []
        for group in position.board.groups.values():
            held = position.count_held(self.me.id, group)
            if position.board.spaces[group[0]].building_price and 0 < held < len(group):
                for rival in position.opponents(self.me):
                    if theirs := tuple(s for s in group if s in position.deeds_of(rival)):
                        found.append((len(group) - held - len(theirs), group, rival.id, theirs))
        return ((rival, theirs) for _, _, rival, theirs in sorted(found))

    def spare(self) -> list[int]:
        position = self.position
        return [
            s for s in position.deeds_of(self.me) if len(position.owners_deeds_in_group(s)) == 1
        ]

    def price(self, spaces: tuple[int, ...]) -> int:
        return sum(self.position.board.spaces[space].price for space in spaces)


class Farmer(Adversary):
    """Buys up a group at rising prices, and sells spare deeds dear to keep rivals poor."""

    def offers(self) -> Offers:
        for rival, spaces in list(self.wanted())[:2]:
            for times in 1, 1.5, 2, 3, 4:
                if (cash := int(times * self.price(spaces))) <= self.me.cash * 0.7:
                    yield ProposeTrade(rival, TradeGoods(cash), TradeGoods(0, spaces))
        spare = self.spare()
        for space in spare[self.position.round % max(len(spare), 1) :][:1]:
            for times in 2, 1.4, 0.95:
                for rival in self.position.opponents(self.me):
                    asked = TradeGoods(int(times * self.price((space,))))
                    yield ProposeTrade(rival.id, TradeGoods(0, (space,)), asked)


class Haggler(Adversary):
    """Tries every swap from a greedy price towards its own limit, by `expert`'s own forecast."""

    def offers(self) -> Offers:
        position, me, wanted = self.position, self.me.id, list(self.wanted())
        scene, ideas = Scene.of(position), []
        for rival, spaces in wanted:
            theirs = position.player(rival)
            gifts = [
                tuple(
                    s for s in position.board.group_of[other[0]] if s in position.deeds_of(self.me)
                )
                for partner, other in wanted
                if partner == rival and other != spaces
            ]
            for given in (), *gifts:
                span = self.me.cash + theirs.cash
                for price in (-theirs.cash + span * step // 8 for step in range(9)):
                    terms = TradeGoods(max(price, 0), given), TradeGoods(max(-price, 0), spaces)
                    after = scene.with_trade(me, rival, *terms).chances
                    mine, other = (after[p] - scene.chances[p] for p in (me, rival))
                    if mine > 0.005 and other > 0:
                        ideas.append((mine, ProposeTrade(rival, *terms)))
        deeds = msgspec.msgpack.encode(position.deeds)
        for _, offer in sorted(ideas, key=lambda idea: -idea[0]):
            if msgspec.msgpack.encode(position.deeds) == deeds:
                yield offer


class Stonewaller(Adversary):
    """Makes no offers, so that every trade is one that a rival has had to pay for."""

    def offers(self) -> Offers:
        return iter(())


ADVERSARIES = {"farmer": Farmer, "haggler": Haggler, "stonewaller": Stonewaller}
