"""Real nginx and Caddy in front of the service, set up as the manual says."""

import re
import socket

import httpx
import pytest

from tests.support.client import Api, messages, ok, problem, until_game
from tests.support.processes import ROOT, Process, Server, early_in_a_minute, program

MANUAL = (ROOT / "docs/operations.md").read_text()
RECENT_CADDY = str(ROOT / ".tools/caddy/bin/caddy")


class Proxy(Process):
    def __init__(self, kind, server, scheme="http"):
        super().__init__()
        self.url, self._kind = f"{scheme}://127.0.0.1:{self.port}", kind
        self._upstream = f"127.0.0.1:{server.port}"
        [text] = re.findall(r"```nginx\n(.*?)```", MANUAL, re.DOTALL)
        self._config = text.replace("127.0.0.1:8000", self._upstream)

    def start(self):
        file = self.folder / "config"
        if self._kind == "nginx":
            kinds = "client_body", "proxy", "fastcgi", "uwsgi", "scgi"
            own = "".join(f"{kind}_temp_path {self.folder};" for kind in kinds)
            config = self._config.replace("listen 80;", f"listen 127.0.0.1:{self.port};")
            config = config.replace("http {", f"http {{ access_log off; {own}")
            file.write_text(f"daemon off; master_process off; pid {self.folder}/pid;\n{config}")
            command = [program("nginx"), "-e", "stderr", "-c", file]
        else:
            on_loopback = "admin off\nauto_https disable_redirects\nskip_install_trust\n"
            on_loopback += "default_bind 127.0.0.1"
            file.write_text(f"{{\n{on_loopback}\n}}\n{(ROOT / 'Caddyfile').read_text()}")
            caddy = RECENT_CADDY if self._kind == "recent caddy" else "caddy"
            command = [program(caddy), "run", "--adapter=caddyfile", f"--config={file}"]
        return self.launch(
            command,
            lambda: httpx.get(f"{self.url}/healthz", trust_env=False, verify=False).is_success,
            (httpx.TransportError,),
            {"HOME": str(self.folder), "PASSGO_HOST": self.url, "PASSGO_UPSTREAM": self._upstream}
            | ({"PASSGO_ALSO_COMPRESS": "text/*"} if self._kind == "recent caddy" else {}),
        )


@pytest.fixture(scope="module", params=["nginx", "caddy"])
def proxy(request):
    settings = {"PASSGO_TRUSTED_PROXIES": "127.0.0.1", "PASSGO_RATE_LIMITS": "replays=2"}
    with Server(**settings) as server, Proxy(request.param, server) as proxy:
        yield proxy


def test_a_compressed_replys_etag_guards_a_move(proxy):
    api = Api(proxy.url)
    table = api.create(setup={"dice": [4, 6]})
    read = api.get(table.path, headers={"Accept-Encoding": "gzip"})
    assert read.headers["Content-Encoding"] == "gzip"
    ok(api.get(table.path, headers={"If-None-Match": read.headers["ETag"]}), 304)
    table.act("p1", "roll", if_match=read.headers["ETag"])
    assert problem(table.post("p1", "end_turn", if_match=read.headers["ETag"]))[0] == 412


def test_a_stream_is_not_held_back_and_a_record_comes_whole(proxy):
    table = Api(proxy.url).create(options={"max_rounds": 5})
    with table.stream() as stream:
        heard = until_game(stream, 1)
        while (game := table.play(1))["status"] == "playing":
            heard += until_game(stream, game["version"])
        heard += until_game(stream, game["version"])
        assert list(stream) == [("end", {})]
    assert ok(table.api.get(f"{table.path}/record"))["events"] == heard


@pytest.mark.parametrize("kind", ["nginx", "recent caddy"])
def test_a_stream_costs_under_a_kilobyte_a_move_and_each_comes_before_the_next(kind):
    with Server() as server, Proxy(kind, server) as proxy:
        table = Api(server.url).create(players=4, setup={"seed": "bytes"})
        table.play(150)
        path = f"{table.path}/stream?after={(game := table.game())['last_event']}"
        with Api(proxy.url).http.stream("GET", path, timeout=10) as reply:
            until_game(stream := messages(reply), game["version"])
            for _ in range(60):
                until_game(stream, table.play(1)["version"])
            print(size := reply.num_bytes_downloaded / 60, "bytes a move")
            assert size < 1_000


def test_each_client_has_its_own_limit_whatever_it_claims(proxy):
    path = Api(proxy.url).create().path
    early_in_a_minute()
    for address in "127.0.0.2", "127.0.0.3":
        client = httpx.Client(transport=httpx.HTTPTransport(local_address=address), trust_env=False)
        replies = [
            client.get(
                f"{proxy.url}{path}?at_action=0", headers={"X-Forwarded-For": f"192.0.2.{n}"}
            )
            for n in range(3)
        ]
        assert [reply.status_code for reply in replies] == [200, 200, 429]


def test_more_streams_than_nginx_takes_by_default(proxy):
    table = Api(proxy.url).create()
    request = f"GET {table.path}/stream HTTP/1.1\r\nHost: 127.0.0.1:{proxy.port}\r\n\r\n".encode()
    readers = [socket.create_connection(("127.0.0.1", proxy.port), 30) for _ in range(700)]
    for reader in readers:
        reader.sendall(request)
    assert {reader.recv(12) for reader in readers} == {b"HTTP/1.1 200"}
    assert table.play(1)["last_action"] == 1
    for reader in readers:
        reader.close()


def test_the_caddyfile_gives_tls_and_links_with_their_preview():
    with Server() as server, Proxy("caddy", server, "https") as proxy:
        table = Api(proxy.url).create()
        assert table.api.get(table.path).headers["Content-Encoding"] == "gzip"
        with table.stream() as stream:
            until_game(stream, 1)
            for _ in range(5):
                assert until_game(stream, table.play(1)["version"])
        page = table.api.http.get(f"/?game={table.id}").text
        assert f'content="{proxy.url}{table.path}/board.png"' in page
