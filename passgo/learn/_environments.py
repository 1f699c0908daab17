"""The two environments: PettingZoo's for a whole table, and Gymnasium's for one learner."""

from collections.abc import Sequence
from typing import Any, ClassVar

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.utils import seeding
from numpy.typing import NDArray
from pettingzoo import AECEnv

from passgo import _arguments
from passgo._arguments import Json, Ruleset
from passgo._facts import Refused
from passgo._game import Bot, Game, ask, bot
from passgo.learn._actions import Actions, Choices
from passgo.learn._observations import Observations
from service.engine.core import legality


class _Table:
    """What both environments have: a game, its observations and its numbered actions."""

    metadata: ClassVar[dict[str, Any]] = {
        "name": "passgo_v1",
        "render_modes": ["ansi"],
        "render_fps": 1,
        "is_parallelizable": False,
    }

    def __init__(
        self,
        ruleset: Ruleset = "harbour",
        players: int = 4,
        seed: int | None = None,
        options: Json | None = None,
        preset: str | None = None,
        setup: Json | None = None,
        *,
        offers_per_turn: int = 1,
        can_resign: bool = False,
        render_mode: str | None = None,
    ) -> None:
        _arguments.require("offers_per_turn", offers_per_turn, int, "a whole number")
        _arguments.require("seed", seed, int | None, "a whole number")
        if render_mode not in (None, "ansi"):
            raise ValueError("render_mode: Must be ansi, or None.")
        self._board = _arguments.board_of(ruleset)
        self._terms: Any = {"options": options, "preset": preset, "setup": setup}
        self.render_mode, self._first_seed = render_mode, seed
        self.game = Game(self._board, players, **self._terms)
        """The game under way. A bot that looks at it should be given a `copy()`."""
        position = self.game._referee.position
        count = len(position.players)
        self._observations = Observations(self._board, count, position.options.starting_cash)
        self._actions = Actions(self._board, count, offers_per_turn, can_resign)
        self.action_names = self._actions.names
        """What each number stands for, such as `build 39`."""
        self.observation_fields = self._observations.fields
        """Where each field lies in an observation."""
        self._choices: Choices | None = None
        """Of the player who is asked, once they are known."""

    def _box(self) -> spaces.Space[Any]:
        return spaces.Box(0, 1, (self._observations.size,), np.float32)

    def _new_game(self, random: np.random.Generator) -> None:
        seed = None if "seed" in (self._terms["setup"] or ()) else random.bytes(16).hex()
        self.game = Game(self._board, len(self.game.players), seed, **self._terms)
        self._choices = None

    def _seed(self, seed: int | None) -> int | None:
        """The constructor's is for the first reset."""
        first, self._first_seed = self._first_seed, None
        return first if seed is None else seed

    def _observation(self, player: str) -> NDArray[np.float32]:
        return self._observations.of(self.game._referee.position, self.game._player(player))

    def _mask_of(self, player: str) -> NDArray[np.int8]:
        """Only the player who is asked has any action."""
        if self.game.attention[:1] != [player]:
            return np.zeros(len(self.action_names), np.int8)
        return self._choices_of(player).mask

    def _choices_of(self, player: str) -> Choices:
        if self._choices is None:
            self._choices = self._actions.choices(self.game._referee, self.game._player(player))
        return self._choices

    def _play(self, player: str, number: Any) -> None:
        number = number.item() if isinstance(number, np.ndarray | np.integer) else number
        _arguments.require("action", number, int, "a whole number")
        if not 0 <= number < len(self.action_names):
            raise ValueError(f"action: Must be from 0 to {len(self.action_names) - 1}.")
        if not self._mask_of(player)[number]:
            raise Refused(f"action: {number}, which is {self.action_names[number]}, is masked.")
        me, listed = self.game._player(player), self._choices_of(player).listed
        self._choices = None
        action = listed.get(number) or self._actions.built(self.game._referee, me, number)
        legality.require_allowed(self.game._referee.position, me, action)
        self.game._carry_out(me, action)

    def _reward(self, player: str) -> float:
        return 1.0 if player in self.game.winners else -1.0

    def render(self) -> Any:
        """The brief of whoever is asked."""
        player = [*self.game.attention, *self.game.players][0]
        return self.game.brief(player) if self.render_mode else None

    def close(self) -> None:
        """There is nothing to close."""


class Env(_Table, AECEnv):  # type: ignore[misc]
    """Its agents are the players, `p1`, `p2`... It asks them in the order of `attention`."""

    def __init__(self, *arguments: Any, **named: Any) -> None:
        _Table.__init__(self, *arguments, **named)
        self.possible_agents, count = self.game.players, len(self.action_names)
        self.action_spaces = {agent: spaces.Discrete(count) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                {"observation": self._box(), "action_mask": spaces.Box(0, 1, (count,), np.int8)}
            )
            for agent in self.possible_agents
        }
        self._random, _ = seeding.np_random()

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if (seed := self._seed(seed)) is not None:
            self._random, _ = seeding.np_random(seed)
        self._new_game(self._random)
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, Any] = {agent: {} for agent in self.agents}
        self.agent_selection = self.game.attention[0]

    def observe(self, agent: str) -> dict[str, Any]:
        return {"observation": self._observation(agent), "action_mask": self._mask_of(agent).copy()}

    def step(self, action: Any) -> None:
        """Raises `Refused` for a masked action."""
        if self.game.finished:
            self._was_dead_step(action)
            return
        self._play(self.agent_selection, action)
        if self.game.finished:
            self.rewards = {agent: self._reward(agent) for agent in self.agents}
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        else:
            self.agent_selection = self.game.attention[0]


class Solo(_Table, gymnasium.Env[NDArray[np.float32], int]):
    """One learner against bots. Its seat is drawn at each reset, and is `player`."""

    def __init__(
        self, *arguments: Any, opponents: Sequence[str | Bot] | None = None, **named: Any
    ) -> None:
        _arguments.require("opponents", opponents, list | tuple | None, "a list of bots")
        if opponents is not None and len(arguments) < 2:
            named.setdefault("players", len(opponents) + 1)
        _Table.__init__(self, *arguments, **named)
        others = len(self.game.players) - 1
        opponents = ["steady"] * others if opponents is None else opponents
        if len(opponents) != others:
            raise ValueError(f"opponents: There must be {others}, for {others + 1} players.")
        try:
            self._opponents = [each if callable(each) else bot(each) for each in opponents]
        except (TypeError, ValueError) as error:
            raise ValueError(f"opponents:{str(error).removeprefix('name:')}") from None
        self.observation_space = self._box()
        self.action_space = spaces.Discrete(len(self.action_names))  # type: ignore[assignment]
        self.player, self._bots = "p1", dict[str, Bot]()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[np.float32], dict[str, Any]]:
        gymnasium.Env.reset(self, seed=self._seed(seed))
        for _ in range(100):
            self._new_game(self.np_random)
            players = self.game.players
            # A setup says what each seat has, so there the learner is always p1.
            if not self._terms["setup"]:
                self.np_random.shuffle(players)
            self.player, self._bots = (
                players[0],
                dict(zip(players[1:], self._opponents, strict=True)),
            )
            self._let_the_bots_play()
            if not self._is_over:
                return self._observation(self.player), {}
        raise ValueError("ruleset: Its games are over before the learner has had a move.")

    def step(self, action: Any) -> tuple[NDArray[np.float32], float, bool, bool, dict[str, Any]]:
        """A masked action changes nothing, and `info["refused"]` says so."""
        try:
            self._play(self.player, action)
        except Refused as error:
            return (
                self._observation(self.player),
                0.0,
                self._is_over,
                False,
                {"refused": str(error)},
            )
        self._let_the_bots_play()
        reward = self._reward(self.player) if self._is_over else 0.0
        return self._observation(self.player), reward, self._is_over, False, {}

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are legal, as sb3-contrib's MaskablePPO asks for them."""
        return self._mask_of(self.player).astype(bool)

    @property
    def _is_over(self) -> bool:
        return self.game.finished or self.game._player(self.player).out

    def _let_the_bots_play(self) -> None:
        game = self.game
        while not self._is_over and (player := game.attention[0]) != self.player:
            game.apply(player, ask(self._bots[player], game, player))


def env(*arguments: Any, **named: Any) -> Env:
    """A PettingZoo AEC environment. It takes what `Game` takes, with a whole number as `seed`.

    An agent may make `offers_per_turn` offers, which is 1 unless you set it. `resign` is masked
    unless `can_resign` is true.
    """
    return Env(*arguments, **named)


def solo(*arguments: Any, opponents: Sequence[str | Bot] | None = None, **named: Any) -> Solo:
    """A Gymnasium environment, which takes what `env` takes. Each of the `opponents` is the name
    of one of our bots, or a function. They are all `steady` unless you say otherwise."""
    return Solo(*arguments, opponents=opponents, **named)
