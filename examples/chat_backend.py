"""Runs games in a chat, with no database and no rules: Pass Go reads what people type.

The chat posts each message to /chat as {"id", "room", "user", "text"}, and gets back
{"text", "picture"}. When a user is needed, the same is posted to CHAT_URL, with "room", "user" and
an "id", which is the same if a notice comes twice. No text is over 1,000 characters.

Settings: PASSGO_URL, PASSGO_KEY, WEBHOOK_SECRET, CHAT_URL and PORT.
"""

import hashlib
import os

import httpx
from flask import Flask, request
from standardwebhooks import Webhook, WebhookVerificationError

API = os.environ.get("PASSGO_URL", "http://localhost:8000") + "/v1"
HELP = """new [harbour | junior | disney], join, bot, start: set up a game in this room
board: see the game, and what you can do
roll, buy, bid 120, build orange 3, offer Bo 8 and $100 for 39, accept, end, resign: play
auto: have your next five turns played for you; manual: stop that"""
AUTO = {
    "roll_turns": 5,
    "end_turn": True,
    "claim_rent": True,
    "buy_reserve": 100,
    "bid_percent": 90,
    "bid_reserve": 100,
    "build_reserve": 300,
    "raise_money": True,
}

app = Flask(__name__)
passgo = httpx.Client(base_url=API, headers={"X-API-Key": os.environ["PASSGO_KEY"]})
webhook = Webhook(os.environ["WEBHOOK_SECRET"])


class RefusedError(Exception):
    """Its message is for the user."""


def call(method, path, body=None, key="", **query):
    reply = passgo.request(
        method, path, json=body, params=query, headers=key and {"Idempotency-Key": key}
    )
    if reply.is_client_error:
        raise RefusedError(reply.json()["detail"][:1_000])
    return reply.raise_for_status()


def show(game_id, seat):
    brief = call("GET", f"/games/{game_id}/board.txt", player=seat, brief=True)
    # The fragment keeps a chat from showing an older picture from its cache.
    picture = f"{API}/games/{game_id}/board.png#{brief.headers['ETag'][1:-1]}"
    return {"text": brief.text, "picture": picture}


def obey(room, user, text, key):
    """If the chat sends a message twice, `key` sees to it that it acts once."""
    me, words = {"name": user[:40], "external_id": user}, text.lower().split()
    # A room's games carry its name as a tag, and the newest comes first.
    games = call("GET", "/app/games", tag=room, limit=1).json()["items"]
    if words[:1] == ["new"] and (not games or games[0]["status"] == "finished"):
        body = {"ruleset": [*words, "harbour"][1], "tags": [room], "players": [me]}
        return show(call("POST", "/games", body, key).json()["game"]["id"], "p1")
    if not games or words in ([], ["help"]):
        return {"text": HELP}
    [game], path = games, f"/games/{games[0]['id']}"
    seat = next((each["id"] for each in game["players"] if each.get("external_id") == user), None)
    match words:
        case ["board"] | ["new", *_]:
            pass
        case ["join"]:
            seat = seat or call("POST", f"{path}/players", me, key).json()["player"]
        case _ if seat is None:
            raise RefusedError("You have no seat in this game. Say: join")
        case ["bot"]:
            call("POST", f"{path}/players", {"name": "Robot", "bot": "expert"}, key)
        case ["start"]:
            call("POST", f"{path}/start", None, key)
        case ["auto" | "manual" as mode]:
            call("PUT", f"{path}/players/{seat}/orders", AUTO if mode == "auto" else {})
        case _:
            call("POST", f"{path}/batches", {"text": text}, key, player=seat)
    return show(game["id"], seat)


@app.post("/chat")
def chat():
    message = request.json
    key = hashlib.sha256(repr((message["room"], message["id"])).encode()).hexdigest()
    try:
        return obey(message["room"], message["user"], message["text"], key)
    except RefusedError as refusal:
        return {"text": str(refusal)}


@app.post("/webhook")
def hear():
    try:
        data = webhook.verify(request.data, dict(request.headers))["data"]
    except WebhookVerificationError:
        return "", 401
    game, has_ended = data["game"], any(e["type"] == "game_finished" for e in data["events"])
    for player in game["players"]:
        is_needed = player["id"] in data["needed"] and player["id"] in game["attention"]
        if (is_needed or has_ended) and "external_id" in player:
            to = {"room": game["tags"][0], "user": player["external_id"]}
            notice = to | {"id": f"{request.headers['webhook-id']} {player['id']}"}
            # If this fails, so does the webhook, and Pass Go sends it again.
            notice |= show(game["id"], player["id"])
            httpx.post(os.environ["CHAT_URL"], json=notice).raise_for_status()
    return "", 204


if __name__ == "__main__":
    app.run(port=int(os.environ.get("PORT", 8001)))
