"""Games on a real store, in this process, with a clock that the test moves."""

from service import timing
from service.engine.core.actions import ActionType, GameAction
from service.games.access import Caller
from service.games.commands import creation, moves
from service.games.commands.requests import CreateGameRequest
from service.games.replay import history
from service.games.repository import GameRepository, Outcome
from service.games.views import present
from service.jobs.scheduler import attend
from service.shapes.schemas import schema_of

_read_action = schema_of(GameAction)().load


class Bench:
    def __init__(self, store):
        self.time = timing.now()
        self.repository = GameRepository(store, 0, lambda: self.time)

    def create(self, *bots, **fields):
        players = [{"name": "Player", "bot": bot} for bot in bots]
        self.create_from({"ruleset": "disney", "players": players, "start": True} | fields)

    def create_from(self, body):
        self.creator = Caller()
        made = creation.create(
            self.repository, self.creator, schema_of(CreateGameRequest)().load(body)
        )
        self.id, self._first = made.game.id, made.game
        return made

    @property
    def game(self):
        return self.repository.load(self.id)

    def shown(self, outcome):
        """A write's events and the Game, as a client gets them."""
        return outcome.write.events, present(outcome.game)

    def caller(self, holder, **more):
        return Caller(self.creator.new_token(self._first, 1, holder), **more)

    def write(self, change, caller, *args):
        return self.repository.write(
            self.id, caller, lambda transaction: change(transaction, caller, *args)
        )

    def act(self, player, action_type, retry=None, **fields):
        return self.write(
            moves.act,
            self.caller(player, retry=retry),
            GameAction(ActionType(action_type), **fields),
        )

    def post(self, player, action):
        return self.write(moves.act, self.caller(player), _read_action(action))

    def wait_until_due(self):
        before = self.game
        self.time = max(self.time, before.due)
        game = attend(self.repository, self.id)
        store, after = self.repository.store, before.last_event
        [write] = history.writes(store, self.id, "last_event", after, game.last_event)
        return Outcome(game, write)

    def after(self, milliseconds):
        """Let time pass, and return what the server then does by itself."""
        self.time += milliseconds
        store, before = self.repository.store, self.game.position.actions
        for game_id in store.due(self.time, 10):
            attend(self.repository, game_id)
        made = history.actions(store, self.id, before, self.game.position.actions)
        return [
            " ".join(map(str, filter(None, (a.player, a.action.type, a.action.space))))
            for a in made
        ]
