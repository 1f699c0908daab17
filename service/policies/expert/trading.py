"""How `expert` trades.

It judges a trade by what it does to both sides' chances. Its own offers begin at what looks fair
on paper, and get better after each refusal, up to its limit. It begins lower with a partner who
has taken its offers. A partner who keeps refusing is *hard*, and is offered only what helps them at
least as much as itself. It does not give way like that to one who never gives way in turn.
"""

from collections.abc import Iterator
from typing import NamedTuple

from service.engine.classic.position import ClassicPlayer, ClassicPosition, Offer
from service.engine.classic.rules import ClassicAction
from service.engine.classic.rules.trades import AcceptTrade, ProposeTrade, RejectTrade
from service.engine.facts.vocabulary import Phase, TradeGoods
from service.policies.expert.estate import MORTGAGED
from service.policies.expert.reasons import (
    Advice,
    Ground,
    Kind,
    Wishes,
    also,
    by_rule,
    judged,
    mortgages_among,
    percent,
)
from service.policies.expert.scene import Scene, worth_of_jail_card
from service.policies.expert.weights import WEIGHTS
from service.policies.memory import Memory

_CONCESSIONS = (0.0, 0.35, 1.0)
"""For each try: how far it goes from its first price towards its limit."""
_LEEWAY = 0.15
_WARINESS = 0.5
_LAST_ROUNDS = 5
_QUIET_ROUNDS = 12
_PATIENCE_OF_A_PARTNER = 6
_PESTERING = 10
"""A partner pesters once more than this many of their offers in a row have come to nothing."""
_SMALL = 3
"""Swaps of this rank and later bring nobody near to a whole group."""


class _Swap(NamedTuple):
    partner: str
    given: tuple[int, ...]
    wanted: tuple[int, ...]

    def goods(self, price: int) -> tuple[TradeGoods, TradeGoods]:
        """A price below zero is what the partner pays."""
        return TradeGoods(max(price, 0), self.given), TradeGoods(max(-price, 0), self.wanted)

    def made(self, scene: Scene, me: str, price: int) -> Scene:
        return scene.with_trade(me, self.partner, *self.goods(price))

    def gains(self, scene: Scene, me: str, price: int) -> tuple[float, float]:
        return _gains(scene, self.made(scene, me, price), me, self.partner)


def _gains(before: Scene, after: Scene, me: str, partner: str) -> tuple[float, float]:
    return after.chances[me] - before.chances[me], after.chances[partner] - before.chances[partner]


def _surplus(position: ClassicPosition, mine: float, theirs: float, share: float) -> float:
    """Above zero for a trade that it would make. In a game that drags on, it asks for less."""
    patience = min(1.0, 60 / position.round)
    return mine - max(WEIGHTS.least_gain, share * theirs) * patience


def answer(
    position: ClassicPosition, scene: Scene, me: ClassicPlayer, offer: Offer
) -> Advice | None:
    """To an offer that it was made; or, for its own, whether to withdraw it."""
    accept, reject = AcceptTrade(offer.id), RejectTrade(offer.id)
    after = scene.with_trade(offer.player, offer.to, offer.give, offer.receive)
    if offer.settles_debt:
        after = after.without_first_debt()
    if offer.player == me.id:
        standing = ProposeTrade(offer.to, offer.give, offer.receive)
        mine, _ = _gains(scene, after, me.id, offer.to)
        return judged(reject, scene, standing, after) if mine < 0 else None
    mine, theirs = _gains(scene, after, me.id, offer.player)
    # Each further offer in a turn has to be better, so that haggling cannot find its limit.
    wariness = _WARINESS * max(position.player(offer.player).offers_made - 1, 0)
    is_gift = offer.receive == TradeGoods() and mine > 0
    is_rescue = scene.chances[me.id] == 0 < mine
    surplus = _surplus(position, mine, theirs, WEIGHTS.share_taken + wariness)
    if is_gift or is_rescue or (surplus > 0 and _is_sane(position, scene, offer, wariness)):
        advice = judged(accept, after, reject, scene)
    elif mine <= 0:
        advice = judged(reject, scene, accept, after)
    else:
        now, then = (percent(each.chances[offer.player]) for each in (scene, after))
        gains = Ground(Kind.RIVAL_GAINS, player=offer.player, number=now, other_number=then)
        is_lopsided = theirs > mine and then > now
        advice = by_rule(reject, accept, gains if is_lopsided else Ground(Kind.HOLD_OUT))
    return also(advice, *mortgages_among(scene, offer.player, offer.give.spaces))


def _is_sane(position: ClassicPosition, scene: Scene, offer: Offer, wariness: float) -> bool:
    """A second opinion, as a haggler would find whatever the forecast gets wrong."""
    if offer.settles_debt or scene.rounds_left < _LAST_ROUNDS:
        return True
    fair = _fair_on_paper(
        scene, offer.player, _Swap(offer.to, offer.give.spaces, offer.receive.spaces)
    )
    cards = len(offer.give.jail_cards) - len(offer.receive.jail_cards)
    price = offer.give.cash - offer.receive.cash + cards * worth_of_jail_card(scene.board)
    completes = any(_completes(scene, offer.to, offer.give.spaces, s) for s in offer.give.spaces)
    if -price > _can_spare(position, scene, offer.to) and not completes:
        return False
    printed = sum(scene.board.spaces[s].price for s in offer.give.spaces + offer.receive.spaces)
    return price >= fair - _LEEWAY * max(1 - wariness, -1) * printed


def _completes(scene: Scene, player: str, gained: tuple[int, ...], space: int) -> bool:
    return all(s in scene.holdings[player] or s in gained for s in scene.board.group_of[space])


class _Idea(NamedTuple):
    """A swap that is worth making at its first price. The best sorts last."""

    promise: float
    swap: _Swap
    tries: int
    price: int
    share: float
    """Of the partner's gain: the least that it wants for itself."""
    is_hard: bool


def proposals(
    position: ClassicPosition, scene: Scene, me: ClassicPlayer, memory: Memory, done: ClassicAction
) -> Wishes:
    """One a turn for each partner, and none while one of this turn waits for its answer."""
    if me.offers_made and any(offer.player == me.id for offer in position.offers):
        return
    for idea in sorted(_ideas(position, scene, me, memory), reverse=True)[: WEIGHTS.most_priced]:
        swap, price = idea.swap, _price_to_offer(position, scene, me, idea)
        mine, theirs = swap.gains(scene, me.id, price)
        refused = memory.haggle(me.id, swap.partner, swap.given, swap.wanted)
        is_no_better = idea.tries and refused and price <= refused.price
        if mine > 0 and not (is_no_better or (idea.is_hard and theirs < mine)):
            offer = ProposeTrade(swap.partner, *swap.goods(price))
            advice = judged(offer, swap.made(scene, me.id, price), done, scene)
            yield also(advice, *mortgages_among(scene, swap.partner, swap.wanted))


def _ideas(
    position: ClassicPosition, scene: Scene, me: ClassicPlayer, memory: Memory
) -> Iterator[_Idea]:
    for swap, tries in _worth_asking(position, scene, me, memory):
        goodwill = memory.goodwill.get(f"{me.id}>{swap.partner}", 0)
        if (price := _first_price(position, scene, me, swap, goodwill)) is None:
            continue
        mine, theirs = swap.gains(scene, me.id, price)
        if is_hard := goodwill <= WEIGHTS.hard_partner:
            promise, share = (mine + theirs) / 2, WEIGHTS.shares_with_hard[tries]
            if _never_gives_way(position, memory, me, swap.partner):
                share = WEIGHTS.share_with_unyielding
        else:
            promise, share = mine / (1 + tries), WEIGHTS.share_offered
        if _surplus(position, mine, theirs, share) > 0:
            yield _Idea(promise, swap, tries, price, share, is_hard)


def _price_to_offer(position: ClassicPosition, scene: Scene, me: ClassicPlayer, idea: _Idea) -> int:
    """A hard partner is offered its limit at once."""
    if not (concession := 1 if idea.is_hard else _CONCESSIONS[idea.tries]):
        return idea.price
    # Its limit is the highest price at which it still gains its share.
    low, high = idea.price, me.cash if idea.swap.wanted else idea.price // 2
    for _ in range(7):
        middle = (low + high + 1) // 2
        is_worth_it = _surplus(position, *idea.swap.gains(scene, me.id, middle), idea.share) > 0
        low, high = (middle, high) if is_worth_it else (low, middle - 1)
    return idea.price + int((low - idea.price) * concession)


def _never_gives_way(
    position: ClassicPosition, memory: Memory, me: ClassicPlayer, partner: str
) -> bool:
    """They pester it with bad offers, or make none at a table where somebody else would deal."""
    dealers = [rival.id for rival in position.opponents(me) if memory.has_made_offers(rival.id)]
    in_a_row, _ = memory.refusals_by(partner, me.id)
    return in_a_row > _PESTERING or (bool(dealers) and partner not in dealers)


def _first_price(
    position: ClassicPosition, scene: Scene, me: ClassicPlayer, swap: _Swap, goodwill: int
) -> int | None:
    """None if either side lacks the cash for a fair one."""
    fair = _fair_on_paper(scene, me.id, swap, goodwill)
    price = max(fair, -_can_spare(position, scene, swap.partner))
    is_a_giveaway = not swap.wanted and price > WEIGHTS.least_price * fair
    return price if price <= me.cash and not is_a_giveaway else None


def _can_spare(position: ClassicPosition, scene: Scene, player: str) -> int:
    """Nobody parts with their last cash, least of all when rents are high."""
    kept = WEIGHTS.cushion * scene.odds.middle_price
    kept += WEIGHTS.cushion_for_rent * scene.dearest_rent(player)
    return max(position.player(player).cash - int(kept), 0)


def _worth_asking(
    position: ClassicPosition, scene: Scene, me: ClassicPlayer, memory: Memory
) -> Iterator[tuple[_Swap, int]]:
    """Each swap, and how often it has been refused lately. It does not nag."""
    found = []
    for partner in position.opponents(me):
        is_open = any((offer.player, offer.to) == (me.id, partner.id) for offer in position.offers)
        if is_open or memory.has_done(position, me.id, f"offered {partner.id}"):
            continue
        in_a_row, latest = memory.refusals_by(me.id, partner.id)
        if position.round - latest < min(in_a_row - _PATIENCE_OF_A_PARTNER + 2, _QUIET_ROUNDS):
            continue
        for rank, swap in _swaps(position, scene, me.id, partner.id):
            refused = memory.haggle(me.id, *swap)
            is_recent = refused and position.round - refused.round < _QUIET_ROUNDS
            tries = refused.count % len(_CONCESSIONS) if refused else 0
            # Small business waits for the end of the turn, and for a partner who likes it.
            is_small = rank >= _SMALL
            is_welcome = position.phase is Phase.END_TURN and in_a_row < _PATIENCE_OF_A_PARTNER
            if not (is_recent and (is_small or not tries)) and (is_welcome or not is_small):
                # Where there are too many, they take turns.
                found.append((rank, hash((position.round, swap[1:])), swap, tries))
    return ((swap, tries) for _, _, swap, tries in sorted(found)[: WEIGHTS.most_tried])


def _swaps(
    position: ClassicPosition, scene: Scene, me: str, partner: str
) -> Iterator[tuple[int, _Swap]]:
    """With a rank: those that complete a group come first."""
    board, mine, theirs = scene.board, scene.holdings[me], scene.holdings[partner]
    shared, spare, for_sale = [], list[int](), list[int]()
    for group in board.groups.values():
        own, other = (tuple(space for space in group if space in held) for held in (mine, theirs))
        is_colour = bool(board.spaces[group[0]].building_price)
        if is_colour and own and other:
            shared.append((own, other, len(own) + len(other) == len(group)))
        elif own and not (is_colour and len(own) == len(group)):
            spare += own
        if not (is_colour and (own or len(other) == len(group))):
            for_sale += other
    visits = scene.odds.visits
    rents = scene.estate(me).rents
    spare = [space for space in spare if space in rents]
    spare.sort(
        key=lambda s: (
            position.count_held(me, board.group_of[s]),
            visits[s] * rents[s] / board.spaces[s].price,
        )
    )
    for _, wanted, completes in shared:
        yield 0 if completes else 2, _Swap(partner, (), wanted)
        for given, _, helps in shared:
            if board.group_of[given[0]] != board.group_of[wanted[0]] and (completes or not helps):
                yield 0 if completes else 2, _Swap(partner, given, wanted)
        for count in (1, 2, 3, 4) if completes else ():
            if len(spare) >= count:
                yield 1, _Swap(partner, tuple(sorted(spare[:count])), wanted)
    for given, _, _ in shared:
        yield 2, _Swap(partner, given, ())
    is_building = any(upgrade.is_building for upgrade in scene.estate(me).upgrades)
    for place, space in enumerate(spare):
        yield 1 if is_building and place < 2 else _SMALL, _Swap(partner, (space,), ())
    for space in for_sale:
        yield _SMALL, _Swap(partner, (), (space,))


def _share(held: int, group: tuple[int, ...]) -> float:
    return 1.0 if held == len(group) else WEIGHTS.nearly_whole * (held == len(group) - 1 > 1)


def _fair_on_paper(scene: Scene, me: str, swap: _Swap, goodwill: int = 0) -> int:
    """The price at which both gain alike, as a person would reckon it with no forecast."""
    board, odds = scene.board, scene.odds

    def worth(spaces: tuple[int, ...], giver: str) -> int:
        return sum(
            deed.price
            - (deed.unmortgage_cost + deed.interest)
            * (scene.holdings[giver][deed.number] == MORTGAGED)
            for deed in map(board.spaces.__getitem__, spaces)
        )

    def premium(spaces: tuple[int, ...], giver: str, taker: str) -> float:
        """For the groups that it makes whole or nearly so, and those that it breaks up."""
        turns = 0.0
        for group in dict.fromkeys(board.group_of[space] for space in spaces):
            moved = sum(space in spaces for space in group)
            had, has = (sum(s in scene.holdings[each] for s in group) for each in (giver, taker))
            gained = _share(has + moved, group) - _share(has, group)
            turns += odds.built_rent[group] * (
                gained + _share(had, group) - _share(had - moved, group)
            )
        return WEIGHTS.group_premium * odds.payback * turns

    generosity = 1 - WEIGHTS.haggling * goodwill
    sweetener = WEIGHTS.sweetener * generosity
    price = (1 + sweetener) * worth(swap.wanted, swap.partner)
    price -= (1 - sweetener) * worth(swap.given, me)
    gained, lost = premium(swap.wanted, swap.partner, me), premium(swap.given, me, swap.partner)
    price += (generosity * gained - (2 - generosity) * lost) / 2
    unit = max(int(odds.middle_price // 40), 1)
    return -int(-price // unit) * unit
