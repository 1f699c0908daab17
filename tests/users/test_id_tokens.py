"""Signing in with a token from a provider that misbehaves. tests/web has a real one."""

import base64
import hmac
import json
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import jwt
import pytest
from cryptography.hazmat.primitives.asymmetric import ec, ed25519, rsa
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from service.settings import SettingError, Settings
from tests.support.application import App
from tests.support.client import Api, first_move, ok, problem
from tests.support.processes import Server, eventually, free_port
from tests.support.users import Person

KEYS = {
    "RS256": rsa.generate_private_key(65_537, 2_048),
    "ES256": ec.generate_private_key(ec.SECP256R1()),
    "EdDSA": ed25519.Ed25519PrivateKey.generate(),
}
SECRET = b"a shared secret of thirty-two bytes"


def public(algorithm):
    key = jwt.get_algorithm_by_name(algorithm).to_jwk(KEYS[algorithm].public_key(), as_dict=True)
    return key | {"kid": algorithm}


class Provider(ThreadingHTTPServer):
    """`fault` may be a status, `hang`, `trickle`, or the bytes to answer with."""

    def __init__(self):
        super().__init__(("127.0.0.1", free_port()), _Handler)
        self.issuer = f"http://127.0.0.1:{self.server_port}/tenant/"
        shared = {"kty": "oct", "kid": "HS256", "k": base64.urlsafe_b64encode(SECRET).decode()}
        self.keys = [*map(public, KEYS), shared, {"kty": "unknown"}]
        self.about = {"jwks_uri": f"{self.issuer}keys"}
        self.paths, self.fault, self.closing = [], None, threading.Event()
        self.headers, self.moved = {"Location": "ftp://127.0.0.1/keys"}, {}

    def settings(self, **more):
        sign_in = {"issuer": self.issuer, "audience": "game"}
        return {"PASSGO_APPS": json.dumps([{"id": "studio", "sign_in": sign_in} | more])}

    def token(self, algorithm="RS256", key=None, kid=None, **claims):
        usual = {"iss": self.issuer, "aud": "game", "sub": "7", "exp": time.time() + 600}
        claims = {name: value for name, value in (usual | claims).items() if value is not None}
        header = {"kid": kid or algorithm, "jku": f"{self.issuer}elsewhere"}
        return jwt.api_jws.encode(
            json.dumps(claims).encode(), key or KEYS[algorithm], algorithm, header
        )


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        provider, fault = self.server, self.server.fault
        provider.paths.append(self.path)
        body = json.dumps({"keys": provider.keys} if "keys" in self.path else provider.about)
        with suppress(OSError):
            if fault == "hang":
                provider.closing.wait(60)
            target = provider.moved.get(self.path)
            self.send_response_only(fault if isinstance(fault, int) else 301 if target else 200)
            for header in ({"Location": target} if target else provider.headers).items():
                self.send_header(*header)
            self.end_headers()
            while fault == "trickle" and not provider.closing.wait(0.2):
                self.wfile.write(b" ")
            self.wfile.write(fault if isinstance(fault, bytes) else body.encode())


@pytest.fixture
def provider():
    with Provider() as running:
        threading.Thread(target=running.serve_forever, args=(0.01,), daemon=True).start()
        yield running
        running.closing.set()
        running.shutdown()


@pytest.fixture
def app(provider):
    with App(**provider.settings(), PASSGO_API_KEYS="not needed for this") as running:
        yield running


def sign_in(app, token, **more):
    return Api(app.url).post("/v1/sessions", {"app": "studio", "id_token": token} | more)


def test_a_good_token_signs_in_the_user_of_its_subject(app, provider):
    tokens = [
        *map(provider.token, KEYS),
        provider.token(aud=["other", "game"]),
        provider.token(aud=None, azp="game"),
        provider.token(aud=None, client_id="game"),
    ]
    users = [ok(sign_in(app, token, name="Ada"), 201)["user"] for token in tokens]
    assert users == [users[0] | {"name": "Ada", "external_id": "7"}] * 6
    assert provider.paths == ["/tenant/.well-known/openid-configuration", "/tenant/keys"]


def _signed_with_the_public_key(provider):
    pem = KEYS["RS256"].public_key().public_bytes(Encoding.PEM, PublicFormat.SubjectPublicKeyInfo)
    signed = provider.token("HS256", SECRET, "RS256").rpartition(".")[0]
    signature = jwt.utils.base64url_encode(hmac.digest(pem, signed.encode(), "sha256"))
    return f"{signed}.{signature.decode()}"


def test_any_fault_in_a_token_is_refused_with_its_cause(app, provider):
    token, now = provider.token, time.time()
    unsigned = jwt.encode(jwt.decode(token(), options={"verify_signature": False}), None, "none")
    for wrong, cause in (
        (token(iss=provider.issuer.rstrip("/")), "issuer"),
        (token(iss="1"), "issuer"),
        (token(iss=None), "iss"),
        (token(aud="gam"), "audience"),
        (token(aud="game night"), "audience"),
        (token(aud="other", azp="game"), "audience"),
        (token(aud=None), "audience"),
        (token(exp=now - 70), "expired"),
        (token(exp=None), "exp"),
        (token(exp="soon"), "exp"),
        (token(exp=float("inf")), ""),
        (token(nbf=now + 70), "not yet valid"),
        (token(iat=now + 70), "not yet valid"),
        (token(aud=["other", "game"], azp="other"), "audience"),
        (token(aud="other", azp="game"), "audience"),
        (token(sts="pending"), "pending"),
        (token(events={"http://schemas.openid.net/event/backchannel-logout": {}}), "logout"),
        (token(sub=None), "sub"),
        (token(sub=""), "sub"),
        (token(sub=7), "Subject"),
        (token(sub="x" * 256), "sub"),
        (token(sub="\ud800"), "sub"),
        (token("HS256", SECRET), "algorithm"),
        (_signed_with_the_public_key(provider), "algorithm"),
        (unsigned, "algorithm"),
        (token(kid="HS256"), "key"),
        (token(kid="ES256"), "key"),
        (token("ES256", ec.generate_private_key(ec.SECP256R1())), "Signature"),
        (token()[:-9], ""),
        ("not.a.token", ""),
        ("é", ""),
    ):
        reply = sign_in(app, wrong)
        assert problem(reply) == (401, "wrong_id_token"), cause
        assert cause in reply.json()["detail"]
    assert len(provider.paths) == 2


def test_new_keys_are_fetched_but_nobody_can_make_us_hammer_the_provider(app, provider):
    provider.keys = [public("RS256")]
    ok(sign_in(app, provider.token()), 201)
    provider.keys = [public("ES256")]
    for _ in range(3):
        for number in range(20):
            assert sign_in(app, provider.token(kid=str(number))).status_code == 401
        app.after(5_000)
    assert provider.paths.count("/tenant/keys") == 3
    ok(sign_in(app, provider.token("ES256")), 201)
    assert problem(sign_in(app, provider.token())) == (401, "wrong_id_token")


@pytest.mark.parametrize("fault", [500, 302, b"<html>", b"{}", b" " * 300_000], ids=range(5))
def test_old_keys_serve_while_the_provider_is_down_and_with_none_it_is_503(app, provider, fault):
    provider.fault = fault
    for _ in range(5):
        assert problem(sign_in(app, provider.token())) == (503, "provider_unavailable")
    assert len(provider.paths) == 1
    provider.fault = None
    app.after(5_000)
    ok(sign_in(app, provider.token()), 201)
    provider.fault, asked = fault, len(provider.paths)
    app.after(3_590_000)
    ok(sign_in(app, provider.token()), 201)
    ok(sign_in(app, provider.token()), 201)
    assert len(provider.paths) == asked + 1
    app.after(10_000)
    assert problem(sign_in(app, provider.token())) == (503, "provider_unavailable")


@pytest.mark.parametrize(
    ("cache_control", "seconds"),
    [
        ("", 600),
        ("public, max-age=86400", 600),
        ("max-age=60", 60),
        ("max-age=0", 5),
        ("no-store", 5),
    ],
)
@pytest.mark.parametrize("left", [[], [public("ES256")]], ids=["none", "another"])
def test_a_withdrawn_key_signs_nobody_in_once_the_keys_are_stale(
    app, provider, cache_control, seconds, left
):
    provider.headers["Cache-Control"] = cache_control
    ok(sign_in(app, provider.token()), 201)
    provider.keys = left
    app.after(1000 * seconds - 3_000)
    ok(sign_in(app, provider.token()), 201)
    app.after(3_000)
    assert problem(sign_in(app, provider.token(sub="anybody"))) == (401, "wrong_id_token")


def test_tokens_as_real_providers_make_them_are_taken(provider):
    origin, pool = "https://play.example", "cognito-idp.eu-west-1.amazonaws.com/eu-west-1_abc"
    provider.moved["/old"] = "/tenant/keys"
    old_address = f"http://127.0.0.1:{provider.server_port}/old"
    settings = {"issuer": f"https://{pool}", "audience": origin, "jwks_url": old_address}
    token = partial(provider.token, iss=f"https://{pool}", aud=origin)
    with App(**provider.settings(sign_in=settings, keys=["a long enough key"])) as app:
        for each in (
            token(aud="an API of theirs", azp=origin, sts="active"),
            token(azp="their Android client"),
            token(iat=time.time() + 50, nbf=time.time() + 50),
            token(iss=f"https://issuer-{pool}"),
            token(sub="x" * 255),
        ):
            user = ok(sign_in(app, each), 201)["user"]
        found = Api(app.url).get(
            "/v1/app/users", external_id="x" * 255, api_key="a long enough key"
        )
        assert ok(found)["items"] == [user]
        assert sign_in(app, token(iss=f"https://issuer-{pool}d")).status_code == 401


@pytest.mark.slow
@pytest.mark.parametrize("fault", ["hang", "trickle"])
def test_a_slow_provider_holds_up_no_move(provider, fault):
    provider.fault = fault
    with Server(**provider.settings()) as server, ThreadPoolExecutor(20) as pool:
        table = Person(server.url).host(Person(server.url), start=True)
        waiting = [pool.submit(sign_in, server, provider.token()) for _ in range(20)]
        eventually(lambda: provider.paths)
        table.act(*first_move(table.game()))
        assert not any(each.done() for each in waiting)
        assert {problem(each.result(30)) for each in waiting} == {(503, "provider_unavailable")}
    assert len(provider.paths) == 1


def test_keys_can_be_named_and_a_name_is_ignored_without_free_text(provider):
    named = {"issuer": "not a URL", "audience": "game", "jwks_url": f"{provider.issuer}keys"}
    with App(**provider.settings(sign_in=named, free_text=False)) as app:
        assert (
            ok(sign_in(app, provider.token(iss="not a URL"), name="Ada"), 201)["user"]["name"]
            != "Ada"
        )
    assert provider.paths == ["/tenant/keys"]


@pytest.mark.parametrize(
    ("entry", "says"),
    [
        (
            {"sign_in": {"issuer": "http://example.com", "audience": "a"}},
            "issuer must begin with https",
        ),
        ({"sign_in": {"issuer": "http://127.0.0.1.example.com", "audience": "a"}}, "https"),
        ({"sign_in": {"issuer": "i", "audience": "a", "jwks_url": "file:///k"}}, "jwks_url must"),
        ({"sign_in": {"issuer": "https://example.com"}}, "audience"),
        ({"sign_in": {"issuer": "https://example.com", "audience": ""}}, "audience"),
        ({"keys": ["a long enough key"], "user_webhooks": True}, "needs a webhook_url"),
    ],
)
def test_a_bad_setting_names_its_fault(entry, says):
    with pytest.raises(SettingError, match=says):
        Settings.read({"PASSGO_APPS": json.dumps([{"id": "a"} | entry])})


def test_required_claims_are_held_to_and_a_claim_names_a_new_user(provider):
    required = {"hd": "oakfield.example", "groups": "pupils", "email_verified": True}
    settings = {"issuer": provider.issuer, "audience": "game", "name_claim": "given_name"}
    entry = {"guests": False, "free_text": False, "sign_in": settings | {"require": required}}
    with App(PASSGO_APPS=json.dumps([entry])) as app:

        def enter(**claims):
            token = provider.token(**required | claims)
            return Api(app.url).post("/v1/sessions", {"id_token": token, "name": "Typed"})

        for claim, wrong in (
            ("hd", None),
            ("hd", "x.oakfield.example"),
            ("groups", ["staff"]),
            ("email_verified", 1),
        ):
            assert f"claim {claim}" in ok(enter(**{claim: wrong}), 401)["detail"]
        assert ok(enter(given_name=" Ada ", groups=["a", "pupils"]), 201)["user"]["name"] == "Ada"
        assert ok(enter(given_name="Later"), 201)["user"]["name"] == "Ada"
        assert ok(enter(sub="8", given_name="x" * 99), 201)["user"]["name"] == "x" * 40
        for sub, unfit in ("9", "A\x1b[2J"), ("10", 7), ("11", None):
            assert ok(enter(sub=sub, given_name=unfit), 201)["user"]["name"][-3:].isdigit()
