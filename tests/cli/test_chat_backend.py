import itertools
import json
import re
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx
import pytest

from tests.support.apps import SECRETS, apps_setting, as_app
from tests.support.client import ok
from tests.support.processes import (
    ROOT,
    Process,
    Server,
    clean_environment,
    eventually,
    free_port,
)


class Backend(Process):
    def __init__(self):
        super().__init__()
        self.url, self.settings, self._ids = f"http://127.0.0.1:{self.port}", {}, itertools.count()
        self._http = httpx.Client(base_url=self.url, trust_env=False, timeout=60)

    def start(self):
        return self.launch(
            [sys.executable, ROOT / "examples/chat_backend.py"],
            lambda: self._http.post("/webhook").status_code == 401,
            (httpx.TransportError,),
            clean_environment(PORT=str(self.port), NO_PROXY="127.0.0.1", **self.settings),
        )

    def say(self, user, text, room="lounge"):
        message = {"id": next(self._ids), "room": room, "user": user, "text": text}
        return ok(self._http.post("/chat", json=message))


@pytest.fixture
def chat():
    """The chat's own server. Yields its URL, and what it has been told."""
    told = []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            told.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            self.send_response_only(204)
            self.end_headers()

    with ThreadingHTTPServer(("127.0.0.1", free_port()), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}", told
        server.shutdown()


@pytest.mark.slow
def test_a_whole_game_is_played_in_a_chat_through_a_restart(chat):
    (chat_url, told), backend = chat, Backend()
    with Server(PASSGO_APPS=apps_setting(studio=f"{backend.url}/webhook")) as server:
        backend.settings = {"PASSGO_URL": server.url, "PASSGO_KEY": "studio key"}
        backend.settings |= {"WEBHOOK_SECRET": SECRETS[0], "CHAT_URL": chat_url}
        with backend:
            say = backend.say
            assert say("ada", "board")["text"] == "There is no game here yet. Say: new"
            say("ada", "New")
            assert "You have no seat" in say("bo", "start")["text"]
            for user, text in ("bo", "join"), ("bo", "bot"), ("bo", "bot"), ("ada", "start"):
                shown = say(user, text)
            assert httpx.get(shown["picture"], trust_env=False).content.startswith(b"\x89PNG")
            notice = eventually(lambda: told and told[0])
            assert re.search(rf"What {notice['user']} can do:\n1\. ", notice["text"])
            assert say(notice["user"], "games")["text"] == "You are needed in: lounge"
            assert "I understand" in say(notice["user"], "99")["text"]
            say(notice["user"], "1")
            backend.kill()
            backend.start()

            app = as_app(server)
            for visit in itertools.count():
                [game] = ok(app.get("/v1/app/games"))["items"]
                if game["status"] == "finished":
                    break
                for player in game["players"][:2]:
                    if player["id"] in game.get("turn", {}).get("waiting_for", ()):
                        # Players who never trade can outlast any patience.
                        say(
                            player["name"],
                            "resign" if visit > 150 else "1" if visit % 3 else "auto",
                        )
            eventually(
                lambda: (
                    {each["user"] for each in told if "won the game" in each["text"]}
                    == {"ada", "bo"}
                ),
                60,
            )
            made = ok(app.get(f"/v1/games/{game['id']}/actions", limit=1000))["items"]
            assert {each["by"] for each in made} == {"app", "order", "bot"}
