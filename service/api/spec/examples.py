"""Most of the spec's examples. They come from a short game that is really played, with no store.

An example that needs no game stands on its route.
"""

import copy
from functools import partial
from typing import Any

import msgspec
from msgspec.structs import replace

from service.api.http.problems import Problem, describe
from service.api.routes import events, games, players
from service.api.routes.actions import ActionList, ActionResult, BatchResult
from service.api.routes.advice import ChanceList
from service.api.routes.apps import AppGameList, ReportList, UserList
from service.api.routes.chat import MadeReport
from service.api.routes.events import EventList
from service.api.routes.games import CreatedGame, GameList
from service.api.routes.players import IssuedToken, PlayerList, UnavailableActionList
from service.api.routes.rulesets import RulesetCheck, RulesetList
from service.api.routes.sessions import NewSession, SignInCode
from service.api.routes.table import Invitation
from service.api.routes.users import UserGameList
from service.design import odds, warnings
from service.engine.facts.vocabulary import ActionType, Bot, GameAction
from service.games import advice, autoplay, reports, views
from service.games.codec import encode
from service.games.events import Said, worded
from service.games.live.inbox import Inbox
from service.games.log import Write
from service.games.model import Game, Report
from service.games.replay import records
from service.games.repository import Change, Outcome, open_table
from service.games.rights import Caller
from service.games.transaction import Transaction
from service.games.use_cases import boards, creation, moves, seats
from service.games.use_cases.chat import ReportRequest
from service.games.use_cases.creation import CreateGameRequest
from service.games.use_cases.invitations import InvitationRequest
from service.games.use_cases.seats import JoinGameRequest, SeatRequest
from service.hashes import Retry
from service.jobs import webhooks
from service.jobs.webhooks import WebhookData, WebhookMessage, WebhookType
from service.policies.orders import MaxBid, Orders
from service.rulesets import compiler
from service.rulesets.definition import RulesetDefinition, SpaceDefinition
from service.settings import Lifetime
from service.shapes import DescribedEnum
from service.shapes.errors import FieldError
from service.text import briefing
from service.text.facts import unavailable_actions
from service.text.languages import Languages
from service.text.ruleset import view as rulesets
from service.text.wording import Wording
from service.timing import DAY, moment
from service.users import views as user_views
from service.users.directory import Users
from service.users.model import FAR_OFF, USER_FORMAT, Stats, User
from service.users.views import Leader, Leaderboard

GAME_ID = "5f0c1e7a9b3d42c68e1a7d40b2c9f368"
_NOW = 1_800_000_000_000
_NO_STORE: Any = None
_NO_USERS = Users(_NO_STORE, (), Lifetime(), lambda: _NOW)


def play() -> tuple[dict[str, Any], dict[str, Any]]:
    """The bodies of requests and of replies, by operation id."""
    create = CreateGameRequest(
        "disney",
        (SeatRequest("Ada"), SeatRequest("Bo", bot=Bot.STEADY)),
        options={"starting_cash": 1500},
    )
    languages = Languages()
    disney, junior = (compiler.require(compiler.built_in, id, "") for id in ("disney", "junior"))
    wording = languages.wording(disney)
    described = rulesets.describe(languages.wording(junior), languages)
    definition = RulesetDefinition(
        base="junior", name="The Village Fête", spaces=(SpaceDefinition(2, "Coconut Shy"),)
    )
    slipped = RulesetDefinition(base="junior", spaces=(SpaceDefinition(2, price=10),))
    checked = languages.wording(compiler.compile_definition(slipped))
    game = creation.blank(disney, languages, create, _NOW)
    game.id, game.salt, game.luck.seed = GAME_ID, "example", "example 3"
    writes: list[Write] = []

    def write(change: Change) -> Outcome:
        transaction = Transaction(game, game.updated_at + 1000, _NO_USERS)
        change(transaction)
        autoplay.conclude(transaction)
        game.expires_at = game.expiry(Lifetime())
        writes.append(transaction.write)
        return Outcome(copy.deepcopy(game), transaction.write, "")

    keyed = Caller(retry=Retry("an example's key", "", ""))
    set_table = partial(creation.set_table, caller=keyed, request=create)
    made = games.created(keyed, write(partial(open_table, set_table)), wording)
    host, ada = Caller(made.host_token), Caller(made.seats[0].token)
    join = JoinGameRequest("Cy", "dumbo", entropy="three green apples", join_code=made.join_code)
    joined, _ = players.joined(
        keyed, write(lambda transaction: seats.join(transaction, keyed, join)), wording
    )
    write(lambda transaction: seats.leave(transaction, host, joined.player))
    started = write(lambda transaction: creation.start(transaction, host)).game
    roll = GameAction(ActionType.ROLL, started.position.decision)
    rolled = write(lambda transaction: moves.act(transaction, ada, roll))
    write(lambda transaction: moves.act(transaction, ada, GameAction(ActionType.RESIGN)))

    view = views.present(rolled.game, wording)
    last_roll = writes[-2]
    told, logged = last_roll.events(wording), last_roll.actions()
    record = records.outline(started, game)
    record.actions = [action for each in writes for action in each.actions()]
    record.events = [event for each in writes for event in each.events(wording)]
    stream = events.event_messages(map(encode, told), last_roll.after_event)
    rolled.game.tags, rolled.game.seats["p1"].external_id = ("room 7",), "user 1815"
    for_app = views.summarise_for_app(rolled.game)
    standing = Orders(end_turn=True, roll_turns=5, buy_reserve=200, max_bids=(MaxBid(39, 500),))
    requests = {
        "webhook": WebhookMessage(
            WebhookType.UPDATED, told[-1].at, WebhookData(for_app, told, ["p1"])
        ),
        "setOrders": standing,
        "createRuleset": definition,
        "checkRuleset": slipped,
        "createGame": create,
        "joinGame": join,
        "submitAction": roll,
    }
    answers = {
        "listRulesets": RulesetList([described]),
        "getRuleset": described,
        "createRuleset": rulesets.describe(
            languages.wording(compiler.compile_definition(definition)), languages
        ),
        "checkRuleset": RulesetCheck(
            checked.board.id,
            rulesets.describe(checked, languages),
            warnings.find(checked, slipped, languages),
        ),
        "getOdds": odds.describe(languages.wording(junior), junior.options),
        "getDefinition": junior.definition,
        "createGame": made,
        "listGames": GameList([views.summarise(rolled.game)]),
        "getGame": view,
        "startGame": views.present(started, wording),
        "getRecord": record,
        "forkGame": _fork(keyed, started, wording),
        "rematchGame": views.present(started, wording),
        "joinGame": joined,
        "listPlayers": PlayerList(view.players),
        "getPlayer": view.players[0],
        "updatePlayer": view.players[0],
        "replaceToken": IssuedToken(keyed.new_token(game, game.version, "p1")),
        "submitAction": ActionResult(logged[0].number, told, view),
        "submitBatch": BatchResult(1, told, view),
        "listActions": ActionList(logged),
        "getAction": logged[0],
        "listEvents": EventList(told),
        "streamGame": (stream + events.game_message(encode(view))).decode(),
        "updateGame": view,
        "findMatch": joined,
        "sendMessage": worded(wording, game.names, Said("p1", "Good luck!"), 9, 0, told[0].at),
        "listUnavailableActions": UnavailableActionList(
            unavailable_actions(wording, started.rules, started.position, started.player("p2"))
        ),
        "getHint": advice.hint(started, wording, "p1", None),
        "getChances": ChanceList(advice.chances(rolled.game)),
        "getOrders": standing,
        "setOrders": standing,
        "listAppGames": AppGameList([for_app]),
        "getBoardText": briefing.write(
            wording, rolled.game.position, view, [each.text for each in told], "p1"
        ),
    }
    more_requests, more_answers = _about_a_user(rolled.game, answers["sendMessage"])
    return _plain(requests | more_requests), _plain(answers | more_answers)


def _about_a_user(game: Game, said: Any) -> tuple[dict[str, Any], dict[str, Any]]:
    user = User(format=USER_FORMAT, id=GAME_ID[::-1], name="Ada", created_at=_NOW)
    user.app, user.external_id, user.stats = (
        game.app,
        "user 1815",
        {"disney": Stats(9, 4, 0, 6, 1_085)},
    )
    shown, theirs = user_views.present(user, in_private=True), views.summarise_for_user(user, game)
    report = Report(_NOW, "p2", "p1", "Ada", user.id, user.external_id, said.seq, said.message)
    reported = reports.present_report(reports.of_game(game, report), to_app=True)
    erased = webhooks.ErasedUser(user.id, user.external_id)
    requests = {
        "userWebhook": webhooks.UserWebhookMessage(
            webhooks.UserWebhookType.ERASED, moment(_NOW), erased
        ),
        "inviteUser": InvitationRequest(user.id),
        "reportPlayer": ReportRequest("p1", said.seq),
    }
    answers = dict.fromkeys(("getUser", "updateUser"), shown) | {
        "signIn": NewSession(f"user_{user.id}{'x' * 32}", moment(_NOW + 30 * DAY), shown),
        "createSignInCode": SignInCode("K7QW2MXP4DT4HC9RZB2NW6JE3YAF", moment(_NOW + FAR_OFF)),
        "listUserGames": UserGameList([theirs]),
        "listUserRulesets": boards.UserRulesetList(
            [boards.UserRuleset(f"rs_{GAME_ID}", "The Village Fête", moment(_NOW))]
        ),
        "getInbox": Inbox(GAME_ID[16:] * 2, [theirs], []),
        "getLeaderboard": Leaderboard([Leader(1, user.id, user.name, 1_085, 6)]),
        "inviteUser": Invitation(user.id),
        "getInvitation": Invitation(user.id),
        "listMessages": EventList([said]),
        "reportPlayer": MadeReport("p1", said.seq),
        "getAppGame": views.summarise_for_app(game),
        "findAppUser": UserList([shown]),
        "listReports": ReportList([reported]),
        "updateReport": replace(reported, status=reports.ReportStatus.CLOSED),
    }
    return requests, answers


def _fork(caller: Caller, source: Game, wording: Wording) -> CreatedGame:
    game = creation.blank_fork(copy.deepcopy(source), _NOW)
    game.id, game.salt, game.luck.seed = GAME_ID[::-1], "fork", "fork"
    transaction = Transaction(game, _NOW, _NO_USERS)
    open_table(partial(creation.set_fork, caller=caller), transaction)
    autoplay.conclude(transaction)
    return games.created(caller, Outcome(game, transaction.write, ""), wording)


def problem(code: DescribedEnum) -> Any:
    example: Problem = describe(code, code.meaning)
    if example.status == 422:
        example.errors = [FieldError("ruleset", "This field is required.")]
        example.detail = "ruleset: This field is required."
    return _plain(example)


def _plain(value: object) -> Any:
    return msgspec.json.decode(msgspec.json.encode(value))
