"""Seeded random games, with every invariant checked after every action.

python -m tests.engine.conformance MINUTES    plays for that long, and says what it reached
"""

import random
import sys
import time
from collections import Counter

import msgspec

from service.engine.classic.rules.auctions import BidPlaced
from service.engine.classic.rules.deeds import DeedBought, DeedDeclined
from service.engine.core import legality
from service.engine.core.legality import RefusedError
from service.engine.core.luck import Luck
from service.engine.core.rulebook import describe_turn
from service.engine.facts.events import CardDrawn, Moved, Paid, Rolled
from service.engine.facts.vocabulary import (
    ActionType,
    Bot,
    Ending,
    GameAction,
    Phase,
    Reason,
    SpeedDie,
    TradeGoods,
)
from service.engine.referee import RULEBOOKS, Referee, clock_choice
from service.games.codec import encode
from service.policies.bots import moves_of, seat_bots
from service.policies.expert import advisor
from service.policies.memory import Memory
from service.rulesets.compiler import BUILT_IN, built_in
from service.shapes.errors import InvalidError
from service.text.facts import explain, sentence, unavailable_actions
from service.text.notation.reading import Reader
from tests.engine.dealing import deal, describe, late_setup, random_options
from tests.support.bench import LANGUAGES

NEVER_LISTED = (ActionType.RESIGN, ActionType.PROPOSE_TRADE)
UNDO = GameAction(ActionType.UNDO)
BOARDS = {name: built_in(name) for name in BUILT_IN}


def everything():
    """All that a long run has to reach."""
    cards = {
        f"card {deck} {card}"
        for board in BOARDS.values()
        for deck, cards in board.decks.items()
        for card in cards
    }
    actions = {
        f"{name} {action_type}"
        for name, board in BOARDS.items()
        for action_type in RULEBOOKS[board.rules].actions
    }
    endings = {f"{name} {ending}" for name in BOARDS for ending in Ending}
    phases = {f"{kind} {phase}" for phase in Phase for kind in ("phase", "resigned in")}
    never = {"disney out_of_money", "harbour out_of_money", "junior bankruptcies"}
    return {"batch"} | cards | actions | phases | endings - never


class Trial:
    def __init__(self, board, seed, late, languages=LANGUAGES, language=None):
        self.board, self.rules = board, RULEBOOKS[board.rules]
        self.rng = rng = random.Random(f"{board.id} {seed} {late}")
        self.wording = languages.wording(board, language or rng.choice(languages.spoken_on(board)))
        self.said, self.memory, self.past = set(), Memory(), []
        players = rng.randint(board.min_players, board.max_players)
        options = random_options(board, rng)
        # On some boards hardly any crowded position is possible.
        for tries_left in reversed(range(200)):
            setup = late_setup(board, options, players, rng) if late and tries_left else None
            self.start = board, options, players, str(seed), setup
            try:
                self.table = deal(*self.start)
                break
            except InvalidError:
                continue
        self.resign_rate = rng.choice([0, 0.002, 0.03])
        self.time_up_rate = rng.choice([0, 0, 0, 0.02])
        self.accepted, self.told, self.reached = [], [], Counter()
        self.cash = Counter({player.id: options.starting_cash for player in self.game.players})
        self.places, self.lapped = (
            Counter(),
            {p.id for p in setup.players if p.lapped} if setup else set(),
        )
        self.last_round = self.batch_of = None

    @property
    def game(self):
        return self.table.position

    def play(self):
        while True:
            scene = describe(self.game, self.wording)
            self.check_ledger(scene)
            self.check_conserved(scene)
            self.store_and_load()
            if scene.result:
                break
            self.check_awaited(scene)
            self.check_listing(scene)
            self.act(scene)
        self.check_result(scene)
        self.check_replay()
        return self.reached

    def refusal(self, player_id, action):
        try:
            legality.admit(self.rules, self.game, self.game.player(player_id), action)
        except RefusedError as error:
            refusal = error.refusal
        else:
            return None
        detail = explain(self.wording, refusal, self.game, player_id)
        assert "." in detail
        self.said.add(detail)
        self.reached[f"refusal {refusal.code}"] += 1
        return refusal

    def act(self, scene):
        rng, luck = self.rng, self.rng.random()
        still_in = [player for player in scene.players if not player.out]
        player = rng.choice(still_in)
        if rng.random() < self.time_up_rate and not self.game.last_round:
            self.apply(self.table, None, None)
            self.accepted.append((None, None, False))
            self.last_round = self.game.round
            return
        rate = self.resign_rate * (1 if scene.turn.phase in (Phase.ROLL, Phase.END_TURN) else 4)
        if rng.random() < rate:
            action = GameAction(ActionType.RESIGN)
            self.reached[f"resigned in {scene.turn.phase}"] += 1
        elif luck < (0.4 if scene.debt else 0.1) and player.trade_partners:
            action = self.random_trade(scene, player)
            if self.refusal(player.id, action):
                return
        elif (
            (undo_history := self.game.undo_history)
            and luck > 0.7
            and not self.refusal(undo_history.player, UNDO)
        ):
            player, action = self.game.player(undo_history.player), UNDO
        elif luck < 0.3 and player.legal_actions:
            action = rng.choice(player.legal_actions).action
        elif luck < 0.6:
            everyone = dict.fromkeys(
                (each.id for each in still_in), Bot.EXPERT if luck < 0.36 else Bot.STEADY
            )
            player, wish, _ = next(moves_of(self.game, seat_bots(everyone, self.memory, None), {}))
            action = wish.posted()
        else:
            waited_for = rng.choice(scene.turn.waiting_for)
            player = next(each for each in still_in if each.id == waited_for)
            legal = rng.choice([each for each in player.legal_actions if each.awaited])
            action = legal.action
            if legal.max_amount:
                amount = rng.randint(action.amount, legal.max_amount)
                action = msgspec.structs.replace(action, amount=amount)
        before = self.game.options.undo and self.without_counters()
        continues = self.batch_of == player.id and action != UNDO and rng.random() < 0.5
        self.apply(self.table, player.id, action, continues)
        if not continues:
            self.check_undo(action, before)
        has_luck = any(type(event) in (Rolled, CardDrawn) for event in self.table.events)
        self.batch_of = None if has_luck or action == UNDO else player.id
        self.reached["batch"] += continues
        self.accepted.append((player.id, action, continues))
        self.reached[f"{self.board.id} {action.type}"] += 1
        assert self.table.events, "every action is told"
        assert self.game.result or self.game.decision - scene.turn.decision in (0, 1)
        if (turn := describe_turn(self.game)) and turn.decision == scene.turn.decision:
            before = scene.turn
            assert (turn.player, turn.phase, turn.space) == (
                before.player,
                before.phase,
                before.space,
            )

    def without_counters(self):
        position, luck = msgspec.json.decode(encode((self.game, self.table.luck)))
        for counter in "actions", "decision", "offers_made", "claims_made", "trail", "last_round":
            position.pop(counter, None)
        for player in position["players"]:
            player["offers_made"] = player["side_actions"] = 0
        return position, luck

    def check_undo(self, action, before):
        if action.type is ActionType.UNDO:
            assert self.without_counters() == self.past.pop()
        else:
            self.past.append(before)

    def apply(self, table, player_id, posted, continues=False):
        """With no action, it calls the last round."""
        if posted is None:
            table.events += Referee(table.position, table.luck).call_last_round()
            return
        player = table.position.player(player_id)
        action = legality.admit(self.rules, table.position, player, posted)
        self.memory.note(table.position, player, action)
        table.events += Referee(table.position, table.luck).apply(
            player, action, continues=continues
        )

    def random_trade(self, scene, player):
        rng, partner = self.rng, self.rng.choice(player.trade_partners)

        def goods(side):
            owned = [held.space for held in scene.properties if held.owner == side.id]
            return TradeGoods(
                rng.randint(0, side.cash + 5) if rng.random() < 0.4 else 0,
                tuple(rng.sample(owned, min(len(owned), rng.randrange(3)))),
                tuple(deck for deck in side.jail_cards if rng.random() < 0.5),
            )

        return GameAction(
            ActionType.PROPOSE_TRADE,
            to=partner,
            give=goods(player),
            receive=goods(self.game.player(partner)),
            replaces=rng.choice([None, *(trade.id for trade in scene.trades)]),
            settles_debt=rng.random() < (0.4 if scene.debt else 0.02),
        )

    def check_awaited(self, scene):
        self.reached[f"phase {scene.turn.phase}"] += 1
        assert scene.turn.waiting_for
        for player in scene.players:
            flags = [legal.awaited for legal in player.legal_actions]
            assert flags == sorted(flags, reverse=True), "awaited actions come first"
            assert any(flags) == (player.id in scene.turn.waiting_for)
            assert not (player.out and flags)
            for legal in player.legal_actions:
                assert legal.action.decision == (scene.turn.decision if legal.awaited else None)
            if any(flags):
                mine = self.game.player(player.id)
                default = clock_choice(self.game, mine)
                assert default.is_awaited(self.game, mine), "a clock can answer"
        if self.game.actions % 20 == 0:
            assert abs(sum(advisor.chances(self.game).values()) - 1) < 1e-9
        assert scene.turn.last_round == (self.last_round is not None)
        assert self.last_round in (None, scene.turn.round)
        if scene.debt:
            assert self.game.player(scene.debt.debtor).cash < scene.debt.amount

    def check_listing(self, scene):
        """What is listed is accepted, what is not is refused, and asking changes nothing."""
        before = encode((self.game, self.table.luck))
        for player in scene.players:
            for legal in player.legal_actions:
                assert legal.label
                self.said.add(legal.label)
                assert self.refusal(player.id, legal.action) is None
        player = self.rng.choice(scene.players)
        reader = Reader([self.wording], self.game, self.game.player(player.id))
        for legal in player.legal_actions[:3]:
            assert reader.read(legal.notation) == [
                msgspec.structs.replace(legal.action, decision=None)
            ]
        for action in self.button_actions(scene, player):
            assert (self.refusal(player.id, action) is None) == self.is_listed(player, action), (
                action
            )
        listed = unavailable_actions(
            self.wording, self.rules, self.game, self.game.player(player.id)
        )
        for each in listed:
            assert self.refusal(player.id, each.action).code == each.code
            self.said.add(each.label)
        for other in scene.players if player.trade_partners is not None else ():
            # An empty offer is always refused: for being empty, if nothing else stands in its way.
            refusal = self.refusal(player.id, GameAction(ActionType.PROPOSE_TRADE, to=other.id))
            assert (refusal.code == "nothing_traded") == (other.id in player.trade_partners)
        stale = GameAction(ActionType.RESIGN, scene.turn.decision - 1)
        assert self.refusal(player.id, stale).code == "stale_decision"
        assert encode((self.game, self.table.luck)) == before
        assert not self.table.events

    def button_actions(self, scene, player):
        rng = self.rng
        owned = [held.space for held in scene.properties if held.owner == player.id]
        spaces = {
            rng.randrange(self.board.size + 5),
            scene.turn.space or 0,
            *rng.sample(owned, min(len(owned), 4)),
        }
        if scene.turn.phase in (Phase.PLACE_BOOTH, Phase.CHOOSE_MOVE):
            spaces = range(self.board.size + 1)
        for action_type in ActionType:
            if action_type is ActionType.BID:
                high = (scene.auction and scene.auction.high_bid) or 0
                lowest = high + (self.game.options.min_raise or 1)
                for amount in high, lowest - 1, lowest, player.cash, player.cash + 1:
                    yield GameAction(action_type, space=scene.turn.space or 0, amount=amount)
            elif action_type in (ActionType.ACCEPT_TRADE, ActionType.REJECT_TRADE):
                yield from (
                    GameAction(action_type, trade=t) for t in ["t0", *(t.id for t in scene.trades)]
                )
            elif action_type is ActionType.CLAIM_RENT:
                ids = ["c0", *(claim.id for claim in scene.rent_claims)]
                yield from (GameAction(action_type, claim=claim) for claim in ids)
            elif action_type not in NEVER_LISTED:
                action = self.rules.actions.get(action_type)
                if action and "space" in action.__struct_fields__:
                    yield from (GameAction(action_type, space=space) for space in spaces)
                else:
                    yield GameAction(action_type)

    def is_listed(self, player, action):
        if action.type is ActionType.SELL_GROUP:
            first, *_ = self.board.group_of.get(action.space, [action.space])
            action = GameAction(ActionType.SELL_GROUP, space=first)
        for legal in player.legal_actions:
            if action.type is legal.action.type is ActionType.BID:
                return legal.action.amount <= action.amount <= legal.max_amount
            if msgspec.structs.replace(legal.action, decision=None) == action:
                return True
        return False

    def check_ledger(self, scene):
        size, names = self.board.size, {player.id: player.name for player in scene.players}
        for event in self.table.events:
            self.told.append(event)
            self.said.add(sentence(self.wording, event, names))
            self.reached[f"event {event.type}"] += 1
            self.check_variants(event)
            if isinstance(event, Paid):
                assert event.amount > 0
                self.cash[event.payer] -= event.amount
                self.cash[event.payee] += event.amount
                assert event.payer == "bank" or self.cash[event.payer] >= 0
            elif isinstance(event, Moved):
                assert event.from_space == self.places[event.player]
                assert event.steps is None or (event.from_space + event.steps) % size == event.space
                self.places[event.player] = event.space
            elif isinstance(event, CardDrawn):
                self.reached[f"card {event.deck} {event.card}"] += 1
        self.table.events.clear()
        assert self.cash["pot"] == (scene.pot or 0)
        for player in scene.players:
            assert (player.cash, player.position) == (self.cash[player.id], self.places[player.id])
            assert not (player.out and (player.cash or player.net_worth or player.jail_cards))

    def check_variants(self, event):
        """Laps are counted here from the moves alone. An undo may take one back, so it forgives."""
        options = self.game.options
        match event:
            case Moved(steps=int(steps)) if event.from_space + steps >= self.board.size:
                self.lapped.add(event.player)
            case Rolled(speed_die=SpeedDie()):
                assert options.speed_die
                assert event.player in self.lapped
                assert event.reason is Reason.MOVE
            case DeedBought() | DeedDeclined() | BidPlaced() if options.lap_before_buying:
                assert event.player in self.lapped
            case Paid(reason=Reason.SNAKE_EYES):
                assert event.amount == options.snake_eyes_bonus
                assert next(e for e in reversed(self.told) if type(e) is Rolled).dice == [1, 1]

    def check_conserved(self, scene):
        held = {each.space: each for each in scene.properties}
        for deck, printed in self.board.decks.items():
            cards = Counter(self.table.luck.decks[deck])
            whole = Counter({name: card.copies for name, card in printed.items()})
            assert cards <= whole
            assert whole - cards <= Counter(self.board.jail_cards.get(deck, ()))
            kept = sum((player.jail_cards or []).count(deck) for player in scene.players)
            assert (whole - cards).total() == kept
        if scene.bank is None:
            for player in scene.players:
                placed = sum(each.owner == player.id for each in held.values())
                assert placed + player.booths_left == (12 if len(scene.players) == 2 else 10)
                assert player.booths_left >= 0
            return
        options = self.game.options
        assert (scene.pot or 0) >= (options.pot_start or 0)
        assert scene.result or len(self.game.leavers) < (options.end_after_bankruptcies or 8)
        built = [each.buildings for each in held.values()]
        assert 0 <= scene.bank.cottages == self.board.cottages - sum(n for n in built if n < 5)
        assert 0 <= scene.bank.castles == self.board.castles - built.count(5)
        for group in self.board.groups.values():
            sites = [held[space] for space in group if space in held]
            if any(counts := [site.buildings for site in sites]):
                assert len(sites) == len(group)
                assert len({site.owner for site in sites}) == 1
                levels = [0, 1, 2, 3, 5] if options.quick_castles else [0, 1, 2, 3, 4, 5]
                heights = list(map(levels.index, counts))
                assert max(heights) - min(heights) <= 1 or options.uneven_building
                assert not any(site.mortgaged for site in sites)
        for trade in scene.trades:
            for giver, goods in (trade.player, trade.give), (trade.to, trade.receive):
                assert all(
                    held[space].owner == giver and held[space].tradable for space in goods.spaces
                )
                assert goods.cash <= self.cash[giver]

    def store_and_load(self):
        """Play goes on from the loaded copy, so whatever storing loses shows in the replay."""
        table = self.table
        loaded = msgspec.json.decode(
            encode((table.position, table.luck)),
            type=tuple[self.rules.position_type, Luck],
            dec_hook=lambda _, name: {self.board.id: self.board}[name],
        )
        assert loaded == (table.position, table.luck)
        table.position, table.luck = loaded

    def check_result(self, scene):
        result = scene.result
        self.reached[f"{self.board.id} {result.reason}"] += 1
        best = max(player.net_worth for player in scene.players if not player.out)
        assert result.winners == [p.id for p in scene.players if not p.out and p.net_worth == best]
        assert sorted(each.player for each in result.standings) == [p.id for p in scene.players]
        assert not any((scene.turn, scene.auction, scene.debt, scene.trades, scene.rent_claims))
        assert not any(player.legal_actions for player in scene.players)
        assert self.refusal("p1", GameAction(ActionType.RESIGN)).code == "game_over"

    def check_replay(self):
        table = deal(*self.start)
        for accepted in self.accepted:
            self.apply(table, *accepted)
        assert table.events == self.told
        assert (table.position, table.luck) == (self.game, self.table.luck)


def soak(minutes):
    reached, games, stop = Counter(), 0, time.monotonic() + 60 * minutes
    while time.monotonic() < stop:
        name = ("junior", "disney", "disney", "harbour", "harbour")[games % 5]
        trial = BOARDS[name], 1000 + games, games % 2 == 1
        try:
            reached += Trial(*trial).play()
        except Exception as error:
            error.add_note(f"in Trial{trial}")
            raise
        games += 1
    for name, count in sorted(reached.items()):
        print(f"{count:>10,} {name}")
    actions = sum(reached[f"{name} {action_type}"] for name in BOARDS for action_type in ActionType)
    missed = everything() - set(reached)
    print(f"{games:,} games, {actions:,} actions; not reached: {sorted(missed) or 'nothing'}")
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(soak(float(sys.argv[1])))
