"""The parser: from one statement, as somebody typed it, to the actions that it stands for.

It never guesses. What is unknown or unclear raises `NotationError`, which says what could be meant.
"""

import re
from collections.abc import Callable, Sequence
from difflib import get_close_matches
from typing import Any, NoReturn

from msgspec.structs import replace

from service import lanes
from service.engine.classic.position import ClassicPosition
from service.engine.classic.rules.deeds import OtherDeed
from service.engine.classic.rules.trade_checks import LacksTradedCard
from service.engine.classic.rules.trades import UnknownTrade
from service.engine.core import legality
from service.engine.core.legality import RefusedError
from service.engine.core.position import Player
from service.engine.facts import refusals
from service.engine.facts.vocabulary import ActionType, GameAction, TradeGoods
from service.engine.referee import RULEBOOKS
from service.shapes import message
from service.text.notation import verbs
from service.text.notation.finder import COULD_MEAN, Finder
from service.text.notation.verbs import VERBS_WITH_DEED, write
from service.text.notation.words import Words, with_plain_sums, words_of
from service.text.wording import Wording

_MOST_WORDS, _LONGEST_WORD = 150, 200
_LIKE_THIS = message("Say it like this: {choices}.")


class Reader:
    def __init__(self, wordings: Sequence[Wording], position: Any, player: Player) -> None:
        """The words of all the wordings are understood. The first is the reader's."""
        self._wordings, self._wording = list(dict.fromkeys(wordings)), wordings[0]
        self._catalogues = [each.catalogue for each in self._wordings]
        self._position, self._player, self._board = position, player, position.board
        self._rules = RULEBOOKS[self._board.rules]
        self._find = Finder(self._wordings, position, player)

    def read(self, statement: str) -> list[GameAction]:
        """Raises `NotationError`; or `RefusedError`, where no action could be what is meant."""
        legality.require_running(self._position)
        words = words_of(with_plain_sums(statement, [each.currency for each in self._wordings]))
        if len(words) > _MOST_WORDS or any(len(word) > _LONGEST_WORD for word in words):
            self._find.fail(message("That is too long for one move."))
        kind, length = verbs.begins_with(words, verbs.verbs_in(*self._catalogues))
        if kind is None:
            self._unknown_verb(words[0] if words else statement.strip())
        rest = words[length:]
        if kind not in self._rules.actions:
            self._refuse(refusals.NotInThisGame(kind))
        if kind is ActionType.PROPOSE_TRADE:
            self._check_no_spaced_sum(statement)
            return [self._offer(rest)]
        if kind is ActionType.BID:
            return [self._bid(rest)]
        has_level = len(rest) > 1 and rest[-1].isdecimal()
        if kind is ActionType.BUILD and has_level and not self._find.places.matching(rest):
            return self._build_up(rest[:-1], int(rest[-1]))
        return [self._simple(kind, rest)]

    def _simple(self, kind: ActionType, rest: Words) -> GameAction:
        """An action that is about one space, offer or claim at most."""
        subject = self._position.steps[-1].subject()
        if kind in VERBS_WITH_DEED:
            is_open = self._position.phase is self._rules.actions[kind].answers
            if rest and self._find.deed(rest) != subject and is_open:
                self._refuse(OtherDeed(subject))
            return GameAction(kind)
        if not kind.takes:
            return self._find.fail(_LIKE_THIS, [kind]) if rest else GameAction(kind)
        if kind is ActionType.PASS and not rest:
            return GameAction(kind, space=subject or 0)
        if not rest:
            return self._only(kind, lambda _: True)
        [field] = kind.takes
        if field != "space":
            if len(rest) == 1 and re.fullmatch(rf"{field[0]}\d{{1,9}}", rest[0]):
                return GameAction(kind, **{field: rest[0]})  # type: ignore[arg-type]
            other = self._find.other_player(rest)
            return self._only(kind, lambda action: other in self._parties(action))
        if kind is ActionType.MOVE_TO or (rest[0].isdecimal() and len(rest) == 1):
            return GameAction(kind, space=self._find.space(rest, self._find.spaces))
        spaces = self._find.one(rest, self._find.places, self._find.name_of_place)
        if len(spaces) > 1:
            return self._only(kind, lambda action: action.space in spaces)
        return GameAction(kind, space=spaces[0])

    def _only(self, kind: ActionType, fits: Callable[[Any], bool]) -> GameAction:
        """What was left unsaid can be left out where only one action is possible."""
        known = self._rules, self._position, self._player
        legal = [
            each for each in legality.legal_actions(*known) if each.type is kind and fits(each)
        ]
        if len(legal) > 1:
            choices = [self._with_its_name(each) for each in legal]
            self._find.fail(message("Which do you mean: {choices}?"), choices)
        if not legal:
            tried = legality.refused_actions(*known)
            reasons = [why for each, why in tried if each.type is kind and fits(each)]
            usual = UnknownTrade() if "trade" in kind.takes else refusals.WrongPhase()
            self._refuse(refusals.PlayerOut() if self._player.out else next(iter(reasons), usual))
        return legal[0].posted()

    def _parties(self, action: Any) -> list[str]:
        found = action.found_in(self._position)
        return [found.payer] if action.type is ActionType.CLAIM_RENT else [found.player, found.to]

    def _bid(self, rest: Words) -> GameAction:
        space = self._position.steps[-1].subject() or 0
        if not rest or not self._find.possible_sums(rest[-1]):
            lowest = self._only(ActionType.BID, lambda _: True)
            self._find.fail(_LIKE_THIS, [write(self._position, lowest)])
        space = self._find.deed(rest[:-1]) if len(rest) > 1 else space
        return GameAction(ActionType.BID, space=space, amount=self._find.amount(rest[-1]))

    def _build_up(self, named: Words, level: int) -> list[GameAction]:
        """Evenly, and on the dearest site first."""
        position: ClassicPosition = self._position
        if named[0].isdecimal() and not self._find.groups.matching(named):
            site = self._board.spaces[self._find.deed(named)]
            self._find.fail(_LIKE_THIS, [f"build {site.group or named[0]} {level}"])
        group = self._find.one(named, self._find.groups, self._find.name_of_place)
        if level not in position.levels[1:]:
            self._find.fail(
                COULD_MEAN, [f"{' '.join(named)} {n}" for n in position.levels[1:]], level
            )
        built = {space: deed.buildings for space, deed in position.deeds.items()}
        sites = [
            space
            for step in position.levels[1:]
            for space in reversed(group)
            if built.get(space, 0) < step <= level
        ]
        if not sites:
            self._find.fail(
                message("{choices} already has that many buildings."),
                [self._find.name_of_place(group)],
            )
        return [GameAction(ActionType.BUILD, space=space) for space in sites]

    def _offer(self, rest: Words) -> GameAction:
        length = (
            1
            if rest and self._position.find(rest[0])
            else self._find.name_length(rest, self._find.players)
        )
        if not rest:
            self._find.fail(_LIKE_THIS, ["offer p2 8 9 $100 for 39"])
        to, rest = self._find.other_player(rest[: length or 1]), rest[length:]
        sides, side = {"give": TradeGoods(), "receive": TradeGoods()}, "give"
        settles_debt, replaces = False, None
        while rest:
            lanes.give_way()
            joint, length = verbs.begins_with(rest, verbs.joining_words_in(*self._catalogues))
            if (run := self._find.name_length(rest, self._find.deeds)) > length:
                joint, length = None, run
            if joint in ("for", "receive") and side == "give":
                side = "receive"
            elif joint == "settles_debt":
                settles_debt = True
            elif joint == "replaces" and len(rest) > 1:
                replaces, length = rest[1][:40], 2
            elif joint not in ("and", side):
                giver, item = self._player.id if side == "give" else to, rest[: length or 1]
                item = [f"card:{self._only_card(giver)}"] if joint == "card" else item
                sides[side] = self._with(sides[side], item)
            rest = rest[length or 1 :]
        return GameAction(
            ActionType.PROPOSE_TRADE,
            to=to,
            give=sides["give"],
            receive=sides["receive"],
            settles_debt=settles_debt,
            replaces=replaces,
        )

    def _with(self, goods: TradeGoods, item: Words) -> TradeGoods:
        twice = message("Name each deed only once, and only one sum on each side.")
        if item[0].startswith("card:"):
            return replace(goods, jail_cards=(*goods.jail_cards, item[0][5:45]))
        if item[0].startswith("$") and self._find.possible_sums(item[0]):
            return (
                self._find.fail(twice)
                if goods.cash
                else replace(goods, cash=self._find.amount(item[0]))
            )
        if (space := self._find.deed(item)) in goods.spaces:
            self._find.fail(twice)
        if space not in self._board.group_of:
            why = message("Nobody can own {typed}. In an offer, write money like this: {choices}.")
            self._find.fail(why, [f"${space}"], self._find.name_of(space))
        return replace(goods, spaces=(*goods.spaces, space))

    def _only_card(self, holder: str) -> str:
        decks: list[str] = list(dict.fromkeys(self._position.player(holder).jail_cards))
        if len(decks) > 1:
            self._find.fail(COULD_MEAN, [f"card:{deck}" for deck in decks], "card")
        return decks[0] if decks else self._refuse(LacksTradedCard(holder))

    def _check_no_spaced_sum(self, statement: str) -> None:
        """In French, `1 200 €` is one sum. It could also be space 1, and 200 €."""
        if spaced := re.search(r"(?<![\w.,])(\d{1,2}) (\d{3})(?![\w.,])", statement):
            self._find.fail(
                COULD_MEAN, [f"${spaced[1]}{spaced[2]}", f"{spaced[1]} ${spaced[2]}"], spaced[0]
            )

    def _unknown_verb(self, word: str) -> NoReturn:
        known = [" ".join(each) for each in verbs.verbs_in(*self._catalogues)]
        legal = legality.legal_actions(self._rules, self._position, self._player)
        choices = get_close_matches(word[:60], known, 2, 0.7) or [
            write(self._position, each) for each in legal
        ]
        if not choices:
            self._find.fail(message("“{typed}” is not a move."), (), word)
        self._find.fail(message("“{typed}” is not a move. Did you mean {choices}?"), choices, word)

    def _with_its_name(self, action: Any) -> str:
        notation, space = write(self._position, action), getattr(action, "space", None)
        return notation if space is None else f"{notation} ({self._wording.spaces[space]})"

    def _refuse(self, refusal: refusals.Refusal) -> NoReturn:
        raise RefusedError(refusal, self._position, self._player.id)
