"""A game, and the bots that play one. The rules are the server's own, in `service.engine`."""

import hashlib
import os
from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from functools import partial
from typing import Any, Self

from passgo import _arguments
from passgo._arguments import Json, Ruleset
from passgo._facts import Action, Event, Refused, plain
from passgo._history import History, fork_of, given
from service.engine.classic.rules.rent import ClaimRent
from service.engine.classic.rules.trades import RejectTrade
from service.engine.core import legality
from service.engine.core.legality import RefusedError
from service.engine.core.luck import LuckOfACopy
from service.engine.core.position import Player
from service.engine.core.rulebook import AnyAction
from service.engine.facts import vocabulary
from service.engine.facts.events import LastRound
from service.engine.facts.vocabulary import By, GameAction
from service.engine.referee import Referee, clock_choice
from service.games import commands
from service.games.replay import verifier
from service.games.use_cases.moves import BatchRequest, actions_of
from service.games.views import present
from service.policies.bots import BOTS
from service.policies.expert import advisor
from service.policies.memory import NOTED
from service.shapes.errors import InvalidError, suggest
from service.shapes.schemas import load
from service.text import briefing
from service.text.facts import explain
from service.text.notation.reading import Reader


class Game:
    """A game that has started. Its players are `p1`, `p2`...

    `ruleset` is the id of a built-in rule set, the path of a definition, or a definition.
    `players` is how many, or their names. The same `seed` gives the same dice and cards.
    `options`, `preset` and `setup` are as in the API. Options that need a clock do nothing.

    >>> game = Game("harbour", players=2, setup={"dice": [2, 4]})
    >>> print(*game.apply("p1", "roll"))
    Player 1 rolled 2 and 4. Player 1 moved to Winkle Walk.
    >>> [str(action) for action in game.legal_actions("p1")]
    ['buy 6', 'decline 6']
    """

    __slots__ = "_copies", "_is_memory_shared", "_memory", "_past", "_referee"

    def __init__(
        self,
        ruleset: Ruleset = "harbour",
        players: int | Sequence[str] = 4,
        seed: str | int | None = None,
        options: Json | None = None,
        preset: str | None = None,
        setup: Json | None = None,
    ) -> None:
        board, seed = _arguments.board_of(ruleset), _arguments.seed_of(seed)
        table = _arguments.table_of(board, players, seed, options, preset, setup)
        with _arguments.explained():
            self._open(History(partial(given, table)))

    def _open(self, history: History) -> None:
        self._past: History | None = history
        """A copy has none until it is needed."""
        self._referee = Referee(history.table.position, history.table.luck)
        self._memory, self._is_memory_shared, self._copies = history.table.memory, False, 0

    @classmethod
    def from_record(
        cls, record: Json | str | bytes | os.PathLike[str], at_action: int | None = None
    ) -> Self:
        """The game of a record, after that action or else at its end. Its luck is the record's."""
        read = _arguments.record_of(record)
        last = len(read.actions) if at_action is None else at_action
        _arguments.require("at_action", last, int, "a whole number")
        if not 0 <= last <= len(read.actions):
            raise ValueError(f"at_action: Must be from 0 to {len(read.actions)}.")
        table = verifier.table_of(read, verifier.board_of(read), read.fairness.seed or "")
        history = History(partial(given, table))
        called_after = {each.action_number for each in read.events if each.type == LastRound.type}
        for each in read.actions[:last]:
            if each.number - 1 in called_after:
                history.run(commands.CallLastRound(By.HOST))
            act = each.number, each.player, each.action, each.by, each.continues_batch
            history.run(commands.Act(*act))
        game = cls.__new__(cls)
        game._open(history)
        return game

    @property
    def players(self) -> list[str]:
        """In seat order, with those who are out."""
        return [player.id for player in self._referee.position.players]

    @property
    def finished(self) -> bool:
        return self._referee.position.result is not None

    @property
    def winners(self) -> list[str]:
        """Empty until the game is finished. Several share a tie."""
        result = self._referee.position.result
        return list(result.winners) if result else []

    @property
    def waiting_for(self) -> list[str]:
        """The players who hold the game up. In an auction, that is everybody who may still bid."""
        return [player.id for player in self._referee.position.awaited()]

    @property
    def attention(self) -> list[str]:
        """Whoever has an offer to answer or rent to claim, and then `waiting_for`.

        Always ask the first of them, and no offer or claim lapses unanswered.
        """
        position = self._referee.position
        if not position.has_side_business():
            return self.waiting_for
        answering = self._referee.rules.players_to_answer(position)
        return list(dict.fromkeys([*answering, *self.waiting_for]))

    def legal_actions(self, player: str) -> list[Action]:
        """All that the player may do now, but for `resign`, offers and bids above the lowest.

        Those that move the game on come first.
        """
        position = self._referee.position
        actions = self._referee.legal_actions(self._player(player))
        board, subject = position.board, position.steps[-1].subject() if actions else None
        return [Action(action, board, subject) for action in actions]

    def apply(self, player: str, action: Action | Json | str) -> list[Event]:
        """Make a move, and return all that follows from it. Raises `Refused`.

        The action is one of `legal_actions`, the API's JSON, or notation. Notation may have several
        moves, which are made all or none, and stop at a roll.
        """
        mover, position = self._player(player), self._referee.position
        try:
            if type(action) is not Action:
                return self._apply_written(mover, action)
            is_about_this = position.steps and action._subject == position.steps[-1].subject()
            if not is_about_this or action._board is not position.board:
                return self._apply_written(mover, str(action))
            legality.require_allowed(position, mover, action._action)
            return self._carry_out(mover, action._action)
        except RefusedError as error:
            why = explain(self._history.wording, error.refusal, error.position, player)
            raise Refused(why, error.refusal.code) from None
        except InvalidError as error:
            raise Refused(f"action: {error}") from None

    def _carry_out(self, player: Player, action: AnyAction, continues: bool = False) -> list[Event]:
        """An action that has just been checked. One that `continues` is not its batch's first."""
        referee, history = self._referee, self._history
        if type(action) in NOTED:
            if self._is_memory_shared:
                self._memory, self._is_memory_shared = deepcopy(self._memory), False
            self._memory.note(referee.position, player, action)
        told = referee.carry_out(player, action, continues=continues)
        move = history.note(player.id, action, continues, told)
        return [Event(event, history, move, index) for index, event in enumerate(told)]

    def _apply_written(self, player: Player, written: object) -> list[Event]:
        _arguments.require("action", written, (Mapping, str), "an Action, a dict or notation")
        if isinstance(written, Mapping):
            referee, posted = self._referee, load(GameAction, plain(dict(written)))
            action = legality.admit(referee.rules, referee.position, player, posted)
            return self._carry_out(player, action)
        if not (written and (batch := load(BatchRequest, {"text": written})).statements):
            raise Refused("action: Must have a move.")
        # Tried on a twin first, as a later move may be refused.
        twin, moves = self._referee.copy(), []
        mover = twin.position.player(player.id)
        for posted in actions_of(batch, Reader([self._history.wording], twin.position, mover)):
            moves.append(legality.admit(twin.rules, twin.position, mover, posted))
            if any(event.shows_luck for event in twin.carry_out(mover, moves[-1])):
                break
        return [e for n, move in enumerate(moves) for e in self._carry_out(player, move, n > 0)]

    def copy(self, seed: str | int | None = None) -> Self:
        """The same position with new luck, so that a search cannot see the dice to come.

        With no `seed`, each copy's luck is its own, and the same in every run of a seeded game.
        """
        referee = self._referee
        if seed is None:
            self._copies += 1
            seed = hashlib.sha256(b"copy %d %b" % (self._copies, referee.luck.key)).hexdigest()
        elif type(seed) is not str:
            seed = str(_arguments.seed_of(seed))
        position = referee.position
        luck = LuckOfACopy(seed, board=position.board, held=referee.rules.held_cards(position))
        luck.mix(())
        game = object.__new__(type(self))
        game._referee, game._past, game._copies = Referee(position.copy(), luck), None, 0
        game._memory = self._memory
        game._is_memory_shared = self._is_memory_shared = True
        return game

    def __copy__(self) -> Self:
        return self.copy()

    def view(self) -> dict[str, Any]:
        """The API's Game."""
        return dict(plain(present(self._history.table_at(self._referee), self._history.wording)))

    def brief(self, player: str) -> str:
        """The position in words, with the news and the player's moves, as the API's brief."""
        history, player = self._history, self._player(player).id
        news = history.news_for(player, briefing.MOST_NEWS)
        told = [event.text for event in news if event.reason != vocabulary.Reason.BUILDING]
        view = present(history.table_at(self._referee), history.wording)
        return briefing.write_brief(history.wording, view, told, player, paused=False)

    def chances(self) -> dict[str, float]:
        """Each player's chance of winning, as `expert` estimates it. They add up to 1."""
        return advisor.chances(self._referee.position)

    def record(self) -> dict[str, Any]:
        """The API's GameRecord, for `passgo verify` and `from_record`. A copy's is a fork's."""
        if not self.finished:
            raise Refused("The record has to wait until the game is over.", "not_finished")
        return dict(plain(self._history.record(self._referee)))

    def _repr_svg_(self) -> str:
        from service.pictures import svg  # It loads fonts, which only a notebook needs.

        return svg.draw(self._history.table_at(self._referee), self._history.wording)

    def __repr__(self) -> str:
        position = self._referee.position
        state = f"won by {self.winners}" if self.finished else f"waiting for {self.waiting_for}"
        return f"<Game of {position.board.id}, round {position.round}, {state}>"

    @property
    def _history(self) -> History:
        if self._past is None:
            start = self._referee.position.copy(), self._referee.luck.seed
            self._past = History(partial(fork_of, *start))
        return self._past

    def _player(self, player: str) -> Player:
        found: Player | None = self._referee.position.find(player)
        if found is None:
            raise ValueError(f"player: Must be one of {', '.join(self.players)}, not {player!r}.")
        return found


Bot = Callable[[Game, str], Action | Json | str]
"""Any function that is given a game and a player of its `attention`, and returns an action."""


class _BuiltIn:
    def __init__(self, name: vocabulary.Bot) -> None:
        self._name = name

    def __call__(self, game: Game, player: str) -> Action:
        referee, me = game._referee, game._player(player)
        position, is_answering = referee.position, _is_answering(referee, player)
        if not (is_answering or (position.steps and position.steps[-1].awaits(me))):
            raise ValueError(f"player: {player} has nothing to decide. Ask one of `attention`.")
        policy = BOTS[self._name](game._memory, referee.luck.bot_choice)
        if action := policy.decide(position, me, not is_answering):
            return Action(action, position.board, position.steps[-1].subject())
        return plain_move(game, player)

    def __repr__(self) -> str:
        return f"passgo.bot({self._name.value!r})"


def _is_answering(referee: Referee, player: str) -> bool:
    position = referee.position
    return position.has_side_business() and player in referee.rules.players_to_answer(position)


def plain_move(game: Game, player: str) -> Action:
    """For one of `attention`: to claim their rent or turn an offer down, or the clock's move."""
    position, me = game._referee.position, game._player(player)
    action = None
    if _is_answering(game._referee, player):
        claims = [ClaimRent(claim.id) for claim in position.claims]
        refusals = [RejectTrade(offer.id) for offer in position.offers if offer.to == player]
        action = legality.first_allowed(position, me, [*claims, *refusals])
    action = action or clock_choice(position, me)
    return Action(action, position.board, position.steps[-1].subject())


def bot(name: str) -> Callable[[Game, str], Action]:
    """One of the server's bots: `expert`, `steady` or `random`. It sees only what is public."""
    _arguments.require("name", name, str, "a bot's name")
    if (word := name.strip().lower()) not in list(vocabulary.Bot):
        known = ", ".join(vocabulary.Bot)
        raise ValueError(f"name: Must be one of {known}.{suggest(word, vocabulary.Bot)}")
    return _BuiltIn(vocabulary.Bot(word))


def ask(any_bot: Bot, game: Game, player: str) -> Action | Json | str:
    """Anybody else's bot is given a copy, so it can neither see the luck nor change the game."""
    return any_bot(game if isinstance(any_bot, _BuiltIn) else game.copy(), player)
