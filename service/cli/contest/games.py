"""Playing one game of a contest. An entrant's mistake is counted, and play goes on."""

import pkgutil
import signal
import sys
from collections import Counter
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import msgspec

import passgo
from passgo._game import ask, plain_move
from passgo._history import languages
from service.cli.contest.program import NoAnswerError, Program
from service.cli.contest.settings import Contest, Entrant
from service.engine.classic.rules.auctions import AuctionWon
from service.engine.classic.rules.debts import WentBankrupt
from service.engine.classic.rules.deeds import DeedBought, DeedDealt, DeedTransferred
from service.engine.classic.rules.trades import TradeProposed
from service.engine.facts import events
from service.engine.facts.vocabulary import BANK
from service.engine.junior.boardwalk import BoothPlaced
from service.games.codec import encode
from service.rulesets.board import Board
from service.settings import SettingError
from service.text.ruleset.view import describe

_GAINS = DeedBought, DeedDealt, AuctionWon, BoothPlaced
_MAX_UNANSWERED = 3
"""In one game. After that an entrant is not waited for, and each of its decisions is a fault."""


class Result(NamedTuple):
    number: int
    entrants: list[int]
    """For each seat, as are the ranks."""
    ranks: list[int]
    starter: int
    ending: str
    rounds: int
    turns: int
    offers: int
    visits: dict[int, int]
    first_holders: dict[str, int]
    """For each group: the seat that first held it whole."""
    faults: Counter[int]
    first_faults: dict[int, str]
    record: bytes

    @property
    def wins(self) -> list[float]:
        """Each seat's share of the win."""
        return [(rank == 1) / self.ranks.count(1) for rank in self.ranks]


class _FaultError(Exception):
    pass


class Runner:
    def __init__(self, contest: Contest, programs: Mapping[int, Program]) -> None:
        """`programs` are by entrant. Raises `SettingError` for a function that cannot be had."""
        self._contest, self._programs = contest, programs
        self._functions = {
            index: passgo.bot(entrant.bot) if entrant.bot else _load(entrant, contest.seconds)
            for index, entrant in enumerate(contest.entrants)
            if not entrant.command
        }
        self._told: dict[int, int] = {}
        """The last event of this game that each entrant has been sent."""

    def play(self, number: int) -> Result:
        contest, self._told = self._contest, {}
        game, seating = contest.game(number), contest.seating(number)
        entrants = dict(zip(game.players, seating, strict=True))
        faults, unanswered, first_faults = Counter[int](), Counter[int](), dict[int, str]()
        while not game.finished:
            entrant = entrants[player := game.attention[0]]
            try:
                if entrant in unanswered and unanswered[entrant] >= _MAX_UNANSWERED:
                    raise NoAnswerError("it has stopped answering")
                self._move(game, player, entrant)
            except (NoAnswerError, _FaultError) as fault:
                faults[entrant] += 1
                unanswered[entrant] += isinstance(fault, NoAnswerError)
                first_faults.setdefault(entrant, str(fault))
                game.apply(player, plain_move(game, player))
        for player, entrant in entrants.items() if contest.tells_results else ():
            if entrant in self._programs:
                self._programs[entrant].tell(self._line(game, player, entrant))
        position, told = game._referee.position, game._history.facts()
        ranks = {standing.player: standing.rank for standing in position.result.standings}
        kinds = Counter(map(type, told))
        return Result(
            number,
            seating,
            [ranks[player] for player in entrants],
            position.starter,
            str(position.result.reason),
            position.round,
            kinds[events.TurnStarted],
            kinds[TradeProposed],
            dict(Counter([event.space for event in told if type(event) is events.Moved])),
            {g: game.players.index(who) for g, who in _first_holders(contest.board, told).items()},
            faults,
            first_faults,
            encode(game.record()) + b"\n" if contest.keeps_records else b"",
        )

    def _move(self, game: passgo.Game, player: str, entrant: int) -> None:
        if entrant in self._functions:
            action = ask(self._functions[entrant], game, player)
        else:
            action = _read(self._programs[entrant].ask(self._line(game, player, entrant)))
        try:
            game.apply(player, action)
        except TypeError as error:
            raise _FaultError(f"its answer is no action: {error}") from None
        except passgo.Refused as error:
            is_json = isinstance(action, Mapping)
            if error.code != "invalid_request":
                name = action["type"] if isinstance(action, Mapping) else action
                raise _FaultError(f"{name!s:.60} was refused: {error}") from None
            what = "no action" if is_json else f"not JSON, nor notation: {action!r:.60}"
            raise _FaultError(f"its answer is {what}: {error}") from None

    def _line(self, game: passgo.Game, player: str, entrant: int) -> bytes:
        line: dict[str, object] = {"player": player, "game": game.view()}
        if self._contest.sends_brief:
            line["brief"] = game.brief(player)
        if self._contest.tells_results:
            line["events"] = game._history.events(self._told.get(entrant, 0))
            self._told[entrant] = game._history.table.last_event
        if not self._programs[entrant].is_running:
            line["ruleset"] = describe(game._history.wording, languages())
        return encode(line) + b"\n"


def _read(answer: bytes) -> Any:
    """JSON, or else notation."""
    try:
        return msgspec.json.decode(answer, type=dict[str, Any] | str)
    except (ValueError, RecursionError):
        return answer.decode(errors="replace")


def _load(entrant: Entrant, seconds: float) -> passgo.Bot:
    sys.path.insert(0, "")
    try:
        function: Callable[..., Any] = pkgutil.resolve_name(entrant.function)
    except Exception as error:
        raise SettingError(f"--bot {entrant.name}: {type(error).__name__}: {error}") from None
    if not callable(function):
        raise SettingError(f"--bot {entrant.name}: {entrant.function} is not a function.")

    def give_up(*_: object) -> None:
        raise NoAnswerError("it did not answer in time")

    def guarded(game: passgo.Game, player: str) -> Any:
        signal.signal(signal.SIGALRM, give_up)
        signal.setitimer(signal.ITIMER_REAL, seconds)
        try:
            return function(game, player)
        except NoAnswerError:
            raise
        except (Exception, SystemExit) as error:
            raise _FaultError(f"it raised {error!r:.200}") from None
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)

    return guarded


def _first_holders(board: Board, told: list[Any]) -> dict[str, str]:
    """The estate that the last bankruptcy hands over came too late to count."""
    owners: dict[int, str] = {}
    first: dict[str, str] = {}
    kinds = list(map(type, told))
    end = max((at for at, k in enumerate(kinds) if k in (events.Rolled, WentBankrupt)), default=0)
    for kind, event in zip(kinds[:end], told, strict=False):
        if kind in _GAINS or kind is DeedTransferred:
            owners[event.space] = owner = event.player if kind in _GAINS else event.to
            if owner != BANK and all(owners.get(s) == owner for s in board.group_of[event.space]):
                first.setdefault(board.spaces[event.space].group, owner)
    return first
