"""Games on a real store, in this process, with a clock that the test moves."""

import math
from functools import partial

from service import timing
from service.engine.facts.vocabulary import ActionType, GameAction
from service.games.library import Claim, Library
from service.games.rate_limits import Limiter
from service.games.replay import history
from service.games.repository import GameRepository
from service.games.rights import Caller
from service.games.use_cases import creation, moves
from service.games.use_cases.creation import CreateGameRequest
from service.games.views import present
from service.jobs.clocks import attend
from service.policies.orders import Orders
from service.rulesets.compiler import compile_definition
from service.rulesets.definition import RulesetDefinition
from service.settings import Lifetime
from service.shapes.schemas import load, schema_of
from service.store.ports import CLOCKS
from service.text.languages import Languages
from service.users.directory import Users

LANGUAGES = Languages()
_read_action = schema_of(GameAction)().load


def repository_on(store, lifetime=0, now=timing.now, limits=None, apps=()):
    """As a worker has one. With a `lifetime` of 0, nothing expires."""
    users = Users(store, apps, lifetime or Lifetime(0), now)
    return GameRepository(users, Library(store, now), Limiter(store.counters, limits or {}, now))


class Bench:
    def __init__(self, store):
        self.time, self.app = timing.now(), ""
        self.repository = repository_on(store, now=lambda: self.time)

    def create(self, *bots, **fields):
        players = [{"name": "Player", "bot": bot} for bot in bots]
        self.create_from({"ruleset": "disney", "players": players, "start": True} | fields)

    def create_from(self, body, revision=None):
        """With a revision, under no later rules than that."""
        self.creator, request = Caller(app=self.app), load(CreateGameRequest, body)

        def make():
            board = self.repository.library.find(request.ruleset)
            game = creation.blank(board, LANGUAGES, request, self.time)
            game.position.revision = min(revision or math.inf, game.position.revision)
            return game

        fill = partial(creation.set_table, caller=self.creator, request=request)
        made = self.repository.create(self.creator, make, fill)
        self.id, self._first = made.game.id, made.game
        return made

    def post_ruleset(self, definition):
        library = self.repository.library
        board = compile_definition(load(RulesetDefinition, definition), library.find)
        library.keep(board, Claim.FOR_GOOD)
        return board

    @property
    def game(self):
        return self.repository.load(self.id)

    def shown(self, outcome):
        """A write's events and the Game, as a client gets them."""
        wording = LANGUAGES.wording(outcome.game.board, outcome.game.language)
        events = outcome.write.events(wording) if outcome.write else []
        return events, present(outcome.game, wording)

    def caller(self, holder, **more):
        return Caller(self.creator.new_token(self._first, 1, holder), **more)

    def write(self, change, caller, *args):
        return self.repository.write(
            self.id,
            caller,
            lambda transaction: change(transaction, caller, *args),
            is_pure=change is moves.act,
        )

    def act(self, player, action_type, retry=None, **fields):
        return self.write(
            moves.act,
            self.caller(player, retry=retry),
            GameAction(ActionType(action_type), **fields),
        )

    def post(self, player, action):
        return self.write(moves.act, self.caller(player), _read_action(action))

    def set_orders(self, player, wanted):
        return self.write(moves.replace_orders, self.caller(player), player, load(Orders, wanted))

    def wait_until_due(self):
        self.time = max(self.time, self.game.due)
        return attend(self.repository, self.id)

    def after(self, milliseconds):
        """Let time pass, and return what the server then does by itself."""
        self.time += milliseconds
        store, before = self.repository.store, self.game.position.actions
        for game_id in store.jobs.due(CLOCKS, self.time, 10):
            attend(self.repository, game_id)
        made = history.actions(store.games, self.id, before, self.game.position.actions)
        return [
            " ".join(map(str, filter(None, (a.player, a.action.type, a.action.space))))
            for a in made
        ]
