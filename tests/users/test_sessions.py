import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from service.timing import DAY
from tests.support.application import App
from tests.support.client import Api, faults, ok, problem
from tests.support.users import WITH_APPS, Person, all_that_is_stored

ENDED = 401, "session_ended"
KEY = "a key of sixteen letters or more"


def code_of(person, **more):
    return ok(person.post("/v1/users/me/codes", **more), 201)["code"]


def test_a_guest_gets_a_name_and_a_token_that_is_not_stored(service, person, api):
    guest = person()
    assert re.fullmatch(r"\w+ \w+ \d+", guest.me()["name"])
    assert guest.token.startswith("user_")
    assert guest.token[-20:].encode() not in all_that_is_stored(service.settings)
    assert set(ok(api.get(guest.path))) == {"id", "name", "created_at", "stats"}
    assert set(guest.me()) - set(ok(api.get(guest.path))) == {"muted", "banned", "blocked"}
    assert (
        ok(guest.send("PATCH", "/v1/users/me", {"name": " Ada ", "muted": False}))["name"] == "Ada"
    )


def test_an_external_id_is_one_user_of_one_app(person, studio, api):
    first, again = person("Ada", "studio", "7"), person("Other", "studio", "7")
    assert first.me() == again.me()
    assert (first.me()["name"], first.me()["external_id"]) == ("Ada", "7")
    assert person("Ada", "rival", "7").id != first.id
    assert ok(studio.get("/v1/app/users", external_id="7"))["items"] == [first.me()]
    assert ok(studio.get("/v1/app/users", external_id="8"))["items"] == []
    assert problem(api.post("/v1/sessions", {"external_id": "7"})) == (401, "api_key_required")
    assert "external_id" not in ok(api.get(first.path, api_key="rival secret api key"))


@pytest.mark.parametrize("kind", ["redis"])
@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({"code": "A", "external_id": "7"}, "code"),
        ({"app": "studio"}, "id_token"),
        ({"id_token": "x"}, "app"),
        ({"app": "studio", "id_token": "x"}, "app"),
        ({"name": "\u202e"}, "name"),
    ],
)
def test_a_muddled_request_names_its_field(api, body, field):
    assert list(faults(api.post("/v1/sessions", body))) == [field]


def test_a_code_adds_a_device_once_and_for_ten_minutes(service, person, api):
    ada = person("Ada")
    code = code_of(ada)
    assert person(code=f" {code[:5].lower()}-{code[5:]} ").id == ada.id == ada.me()["id"]
    late = code_of(ada)
    service.after(600_000)
    for wrong in code, late, "nonsense", "é":
        assert problem(api.post("/v1/sessions", {"code": wrong})) == (401, "wrong_code")


@pytest.mark.server
def test_simultaneous_sign_ins_make_one_user_and_use_a_code_once(person, api):
    with ThreadPoolExecutor(8) as pool:
        [ada, *others] = pool.map(lambda _: person("Ada", "studio"), range(8))
        assert {each.me()["id"] for each in others} == {ada.id}
        body = {"code": code_of(ada)}
        replies = pool.map(lambda _: api.post("/v1/sessions", body).status_code, range(8))
    assert sorted(replies) == [201] + [401] * 7


def test_an_ended_session_is_refused_everywhere_and_on_every_worker(service, person, api):
    ada, phone = person("Ada", "studio"), person("Ada", "studio")
    with service.twin() as other:
        there = ada.on(other)
        ok(there.get("/v1/rulesets/junior"))
        ok(ada.send("DELETE", "/v1/sessions/current"), 204)
        assert problem(ada.get("/v1/games")) == ENDED
        service.after(5_000)
        assert problem(there.get("/v1/rulesets/junior")) == ENDED
    assert (
        problem(ada.post("/v1/games", {"ruleset": "junior"}, api_key="studio secret api key"))
        == ENDED
    )
    for made_up in "user_", f"user_{ada.id}", "user_" + "0" * 64, phone.token + "x":
        assert problem(api.get("/v1/games", token=made_up)) == ENDED
    code = code_of(phone)
    ok(api.send("DELETE", f"{ada.path}/sessions", api_key="studio secret api key"), 204)
    assert problem(phone.get("/v1/users/me")) == ENDED
    assert problem(api.post("/v1/sessions", {"code": code})) == (401, "wrong_code")


def test_a_session_lasts_thirty_days_from_its_last_use(service, person):
    used, idle = person("Ada", "studio"), person("Ada", "studio")
    for _ in range(3):
        service.after(29 * DAY)
        used.me()
    assert problem(idle.get("/v1/users/me")) == ENDED


def test_the_twenty_first_session_ends_the_stalest(service, person):
    first, second, *rest = (person("Ada", "studio") for _ in range(20))
    service.after(DAY)
    first.me()
    person("Ada", "studio")
    assert problem(second.get("/v1/users/me")) == ENDED
    assert all(each.me() for each in (first, *rest))


@pytest.mark.parametrize("way", ["guest", "key", "code"])
def test_a_retry_gets_the_same_session_and_never_revives_it(person, api, way):
    body = {"guest": {}, "key": {"external_id": "7"}, "code": {"code": code_of(person())}}[way]

    def ask(**more):
        return api.post("/v1/sessions", body | more, key=KEY, api_key="studio secret api key")

    first, again = ok(ask(), 201), ask()
    assert (again.json(), again.headers["Idempotent-Replayed"]) == (first, "true")
    assert problem(ask(name="Other")) == (422, "idempotency_key_reused")
    ok(api.send("DELETE", "/v1/sessions/current", token=first["token"]), 204)
    assert problem(ask()) == problem(api.get("/v1/users/me", token=first["token"])) == ENDED
    assert list(faults(api.post("/v1/sessions", body, key="short"))) == ["Idempotency-Key"]


def test_a_retry_gets_the_same_code_and_never_revives_it(person, api):
    ada = person()
    code = code_of(ada, key=KEY)
    assert person(code=code_of(ada, key=KEY)).id == ada.id
    assert code_of(ada, key=KEY) == code
    assert problem(api.post("/v1/sessions", {"code": code})) == (401, "wrong_code")


def test_where_keys_are_set_a_guest_needs_one_and_their_token_then_stands_in():
    with App(PASSGO_API_KEYS="user_door") as app:
        api = Api(app.url)
        assert problem(api.post("/v1/sessions")) == (401, "api_key_required")
        token = ok(api.post("/v1/sessions", token="user_door"), 201)["token"]
        ok(api.post("/v1/games", {"ruleset": "junior"}, token=token), 201)
        assert problem(api.post("/v1/sessions", token=token)) == (401, "api_key_required")


def test_limits_follow_the_user_and_the_address_of_those_whom_anybody_can_become():
    with App(PASSGO_RATE_LIMITS="creates=4,messages=2", **WITH_APPS) as app:
        members = [Person(app.url, str(n), "studio") for n in range(6)]
        tables = [member.host(options={"chat": True}) for member in (members[0], *members)]
        said = [members[0].say(table, phrase="hello").status_code for table in tables[:2] * 2]
        assert said == [201, 201, 429, 429]

        first, second = Person(app.url), Person(app.url)
        first.host()
        assert problem(Api(app.url).post("/v1/sessions", {"code": "GUESS"}))[0] == 401
        assert problem(second.match()) == (429, "rate_limited")
        assert problem(Api(app.url).post("/v1/sessions", {"code": "GUESS"}))[0] == 429
        Person(app.url, address="127.0.0.2").host()


def test_a_guests_bots_are_charged_to_their_address_too():
    body = {"ruleset": "junior", "start": True, "players": [{"bot": "steady"}] * 2}
    with App(PASSGO_RATE_LIMITS="work=500") as app:
        first, second = Person(app.url), Person(app.url)
        ok(first.post("/v1/games", body), 201)
        assert problem(second.post("/v1/games", body)) == (429, "rate_limited")
        assert (
            problem(Api(app.url, "127.0.0.2").post("/v1/games", body, token=first.token))[0] == 429
        )
