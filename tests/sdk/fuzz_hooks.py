"""Hooks for schemathesis: real tokens for the games that its links lead to, and more real games."""

import itertools
import os
from collections import defaultdict

import httpx
import schemathesis

from service.engine.referee import RULEBOOKS

_http = httpx.Client(base_url=os.environ["FUZZED_URL"], trust_env=False, verify=False)
_RULES = RULEBOOKS["classic"].actions
# Most types are refused in most positions, so those that are often legal come more often.
_ACTIONS = [*_RULES.values(), *[_RULES["roll"], _RULES["resign"]] * 10]
_tokens = {}
# Counted for each operation, so that each meets every stage in whatever order they are called.
_calls, _actions_sent = defaultdict(itertools.count), itertools.count()


def _note(made):
    seat = next((seat["token"] for seat in made["seats"] if "token" in seat), "none")
    _tokens[made["game"]["id"]] = made["host_token"], seat
    return made["game"]["id"]


def _new_user():
    session = _http.post("/v1/sessions", json={}).json()
    return session["user"]["id"], session["token"]


def _real_game(stage):
    """In its lobby, a move into play, or finished."""
    body = {"ruleset": "disney", "players": [{"name": "A"}, {"name": "B"}]}
    body["options"] = {"chat": True}
    if stage:
        body |= {
            "start": True,
            "setup": {"dice": [5, 5], "properties": [{"space": 1, "owner": "p1"}]},
        }
    game = _note(_http.post("/v1/games", json=body).json())
    seat = {"Authorization": f"Bearer {_tokens[game][1]}"}
    _http.post(f"/v1/games/{game}/messages", json={"text": "Hello"}, headers=seat)
    for action_type in ["roll", "resign"][:stage]:
        _http.post(f"/v1/games/{game}/actions", json={"type": action_type}, headers=seat)
    return game


@schemathesis.hook
def before_call(context, case, kwargs):
    call = next(_calls[case.operation.label])
    path, query = case.path_parameters or {}, case.query or {}
    if isinstance(wait := query.get("wait"), (int, float)) and 0 < wait <= 60:
        query["wait"] = 0.01
    if call % 4 == 0:
        return
    if "game_id" not in path:
        if case.path.startswith(("/v1/users", "/v1/sessions/", "/v1/leaderboards")):
            user, token = _new_user()
            path.update({"user_id": user} if "user_id" in path else {})
            case.headers["Authorization"] = f"Bearer {token}"
        return
    # A game that a link led to is nearly always in its lobby.
    if call % 5 < 2 or str(path["game_id"]) not in _tokens:
        real = {"game_id": _real_game(call % 3), "player_id": "p1", "number": 1, "seq": 4}
        path.update({name: real.get(name) or _new_user()[0] for name in path})
    if isinstance(case.body, dict) and call % 2:
        case.body |= {"user": _new_user()[0]} if "user" in case.body else {}
        case.body = {"player": "p2"} if case.path.endswith("/reports") else case.body
    host, seat = _tokens[path["game_id"]]
    if "/invitations/" in case.path and call % 2:
        path["user_id"] = _new_user()[0]
        invited = {"user": path["user_id"]}
        as_host = {"Authorization": f"Bearer {host}"}
        _http.post(f"/v1/games/{path['game_id']}/invitations", json=invited, headers=as_host)
    if case.path.endswith(("/actions", "/checks")) and isinstance(case.body, dict):
        # `type` is an open string in the spec, so hardly any action would reach the rules.
        action = _ACTIONS[next(_actions_sent) % len(_ACTIONS)]
        fuzzed = {name: case.body[name] for name in action.__struct_fields__ if name in case.body}
        case.body = {"type": str(action.type)} | fuzzed
    if case.path.endswith(("/actions", "/batches")) and call % 15 == 1:
        case.body = {"text": "resign"} if case.path.endswith("/batches") else {"type": "resign"}
        query.clear()
    by_seat = case.path.endswith(
        ("/actions", "/batches", "/checks", "/orders", "/messages", "/reports")
    )
    case.headers["Authorization"] = f"Bearer {seat if by_seat else host}"
    case.headers["X-Request-Id"] = "fuzzed"
    case.headers.pop("If-Match", None)


@schemathesis.hook
def after_call(context, case, response):
    if response.status_code == 201 and "host_token" in (made := response.json()):
        _note(made)
