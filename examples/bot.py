"""Plays a game against the server's bot, by long polls: python bot.py [URL]"""

import json
import sys
import time
import uuid
from http.client import HTTPException
from urllib.error import HTTPError
from urllib.request import Request, urlopen

API = (sys.argv[1] if sys.argv[1:] else "http://localhost:8000") + "/v1"


def call(path, body=None, token=""):
    """Every try has the same key, so however often it is sent, it acts once."""
    headers = {"Authorization": f"Bearer {token}", "Idempotency-Key": str(uuid.uuid4())}
    headers["Content-Type"] = "application/json"
    request = Request(API + path, body and json.dumps(body).encode(), headers)
    for _ in range(60):
        try:
            return json.load(urlopen(request, timeout=45))
        except HTTPError as error:
            if error.code not in (429, 502, 503, 504):
                return json.load(error)
            time.sleep(int(error.headers.get("Retry-After", 1)))
        except (OSError, HTTPException):
            time.sleep(0.5)
    sys.exit(f"{API} does not answer")


players = [{"name": "My bot"}, {"name": "Rival", "bot": "steady"}]
made = call("/games", {"ruleset": "disney", "players": players, "start": True})
path, token = f"/games/{made['game']['id']}", made["seats"][0]["token"]
while (game := call(f"{path}?wait=25&waiting_for=p1"))["status"] != "finished":
    offers = [trade["id"] for trade in game["trades"] if trade["to"] == "p1"]
    choices = [{"type": "reject_trade", "trade": offer} for offer in offers]
    choices += [
        legal["action"] for legal in game["players"][0]["legal_actions"] if legal["awaited"]
    ]
    if choices:  # Your strategy goes here. After a refusal, the loop just looks again.
        call(f"{path}/actions", choices[0], token)
print("Winners:", ", ".join(game["result"]["winners"]))
