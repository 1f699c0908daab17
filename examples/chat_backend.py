"""Runs games in a chat, with no database and no stream: Pass Go remembers everything.

The chat posts each message to /chat as {"id", "room", "user", "text"}, and gets back
{"text", "picture"}. When a user is needed, the same is posted to CHAT_URL, with "room" and "user".

Settings: PASSGO_URL, PASSGO_KEY, WEBHOOK_SECRET, CHAT_URL and PORT.
"""

import os

import httpx
from flask import Flask, request
from standardwebhooks import Webhook, WebhookVerificationError

API = os.environ.get("PASSGO_URL", "http://localhost:8000") + "/v1"
HELP = """new [harbour | junior | disney], join, bot, start: set up a game in this room
board: see the game, and what you can do
1, 2, 3...: do that; bid 120: bid more than the least
auto: have your next five turns played for you; manual: stop that
games: the rooms in which you are needed
resign: give up"""
AUTO = {
    "roll_turns": 5,
    "end_turn": True,
    "claim_rent": True,
    "buy_reserve": 100,
    "bid_percent": 90,
    "build_reserve": 300,
    "raise_money": True,
}

app = Flask(__name__)
passgo = httpx.Client(base_url=API, headers={"X-API-Key": os.environ["PASSGO_KEY"]})
webhook = Webhook(os.environ["WEBHOOK_SECRET"])


class RefusedError(Exception):
    """Its message is for the user."""


def call(method, path, body=None, **query):
    # If the chat sends a message twice, its id sees to it that it acts once.
    headers = (
        {"Idempotency-Key": f"chat message {request.json['id']:>16}"} if method == "POST" else {}
    )
    reply = passgo.request(method, path, json=body, params=query, headers=headers)
    if reply.is_client_error:
        raise RefusedError(reply.json()["detail"])
    return reply.raise_for_status()


def game_in(room):
    """A room's games carry its name as a tag, and the newest comes first."""
    games = call("GET", "/app/games", tag=room, limit=1).json()["items"]
    if not games:
        raise RefusedError("There is no game here yet. Say: new")
    return games[0]


def seat_of(game, user):
    return next((each["id"] for each in game["players"] if each.get("external_id") == user), None)


def show(game_id, seat):
    path = f"/games/{game_id}"
    briefing = call("GET", f"{path}/board.txt", player=seat)
    # The fragment keeps a chat from showing an older picture from its cache.
    return {
        "text": briefing.text,
        "picture": f"{API}{path}/board.png#{briefing.headers['ETag'][1:-1]}",
    }


def choose(game_id, seat, words):
    """The action that a number from the briefing, or a bid, stands for."""
    actions = [
        each["action"]
        for each in call("GET", f"/games/{game_id}/players/{seat}").json()["legal_actions"]
    ]
    bids = [action for action in actions if action["type"] == "bid"]
    match words:
        case ["resign"]:
            return {"type": "resign"}
        case ["bid", amount] if bids and amount.isdecimal():
            return bids[0] | {"amount": int(amount)}
        case [number] if number.isdecimal() and 1 <= int(number) <= len(actions):
            return actions[int(number) - 1]
    raise RefusedError(f"You cannot do that now. I understand:\n{HELP}")


def obey(room, user, words):
    me = {"name": user[:40], "external_id": user}
    match words:
        case ["new", *ruleset]:
            body = {"ruleset": (ruleset or ["harbour"])[0], "tags": [room], "players": [me]}
            return show(call("POST", "/games", body).json()["game"]["id"], "p1")
        case ["games"]:
            games = call("GET", "/app/games", external_id=user, attention=True).json()["items"]
            rooms = ", ".join(game["tags"][0] for game in games)
            return {
                "text": f"You are needed in: {rooms}" if rooms else "Nobody is waiting for you."
            }
        case ["help"] | []:
            return {"text": HELP}
    game = game_in(room)
    path, seat = f"/games/{game['id']}", seat_of(game, user)
    match words:
        case ["join"]:
            seat = seat or call("POST", f"{path}/players", me).json()["player"]
        case ["board"]:
            pass
        case _ if seat is None:
            raise RefusedError("You have no seat in this game. Say: join")
        case ["bot"]:
            call("POST", f"{path}/players", {"name": "Robot", "bot": "expert"})
        case ["start"]:
            call("POST", f"{path}/start")
        case ["auto" | "manual" as mode]:
            call("PUT", f"{path}/players/{seat}/orders", AUTO if mode == "auto" else {})
        case _:
            call("POST", f"{path}/actions", choose(game["id"], seat, words), player=seat)
    return show(game["id"], seat)


@app.post("/chat")
def chat():
    message = request.json
    try:
        return obey(message["room"], message["user"], message["text"].lower().split())
    except RefusedError as refusal:
        return {"text": str(refusal)}


@app.post("/webhook")
def hear():
    try:
        message = webhook.verify(request.data, dict(request.headers))
    except WebhookVerificationError:
        return "", 401
    game, events = message["data"]["game"], message["data"]["events"]
    # While there are later events to come, so is a later message.
    if events and events[-1]["seq"] == game["last_event"]:
        for player in game["players"]:
            is_concerned = player["id"] in game["attention"] or game["status"] == "finished"
            if is_concerned and "external_id" in player:
                to = {"room": game["tags"][0], "user": player["external_id"]}
                # If this fails, so does the webhook, and Pass Go sends it again.
                notice = to | show(game["id"], player["id"])
                httpx.post(os.environ["CHAT_URL"], json=notice).raise_for_status()
    return "", 204


if __name__ == "__main__":
    app.run(port=int(os.environ.get("PORT", 8001)))
