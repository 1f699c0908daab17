"""The server's own app: that of guests, and of games that are made with no app's key."""

import json

import pytest

from service.settings import SettingError, Settings
from tests.support.application import App
from tests.support.client import Api, ok, problem
from tests.support.users import APPS, CHAT, Person

KEY = {"api_key": "the own app's secret key"}
SVG = '<?xml version="1.0"?>\n<svg xmlns="http://www.w3.org/2000/svg"/>'


def own(**entry):
    return {"PASSGO_APPS": json.dumps([*APPS, {"keys": [KEY["api_key"]]} | entry])}


def test_its_key_is_an_apps_key_and_those_of_people_gain_nothing(new_store):
    with App(**new_store, **own(), PASSGO_API_KEYS="people") as app:
        api = Api(app.url)
        table = api.create(api_key="people", options=CHAT)
        guest = ok(api.post("/v1/sessions", api_key="people"), 201)["user"]
        assert [each["id"] for each in ok(api.get("/v1/app/games", **KEY))["items"]] == [table.id]
        ok(api.post(f"{table.path}/actions", {"type": "resign"}, player="p1", **KEY), 201)
        assert ok(api.send("PATCH", f"/v1/users/{guest['id']}", {"banned": True}, **KEY))["banned"]
        assert problem(api.get("/v1/app/games", api_key="people")) == (401, "api_key_required")
        assert problem(api.get("/metrics", **KEY))[0] == 401


def test_its_external_ids_lead_to_nobody_elses_games(new_store):
    with App(**new_store, **own()) as app:
        ada, api = Person(app.url, "Ada"), Api(app.url)
        studios = api.create(api_key="studio secret api key", start=False)
        ok(ada.sit(studios), 201)
        assert ok(api.get("/v1/app/games", external_id=ada.id, **KEY))["items"] == []
        twin = ok(api.post("/v1/sessions", {"external_id": ada.id}, **KEY), 201)
        assert ok(api.get("/v1/users/me/games", token=twin["token"]))["items"] == []


def test_with_no_guests_nobody_gets_in_without_a_key_or_an_account(new_store):
    with App(**new_store, **own()) as app:
        guest, table = Person(app.url), Api(app.url).create(start=False, listed=True)
        code = ok(guest.post("/v1/users/me/codes", {"lasting": True}), 201)["code"]
        (over := Api(app.url).create()).act("p1", "resign")
        with App(app.clock, **new_store, **own(guests=False)) as closed:
            api, seat = Api(closed.url), {"ruleset": "junior", "name": "X"}
            assert problem(guest.on(closed).get("/v1/users/me")) == (401, "session_ended")
            for body, more in ({}, {}), ({}, KEY), ({"code": code}, {}):
                assert problem(api.post("/v1/sessions", body, **more)) == (403, "members_only")
            for reply in (
                api.post("/v1/games", seat),
                api.post("/v1/matches", seat | {"table_size": 2}),
                api.post("/v1/rulesets", {"base": "junior"}),
                api.post(f"{table.path}/players", {"name": "X"}),
                api.post(f"{over.path}/forks", {"at_action": 0}),
                api.post(f"{over.path}/rematch", token=over.host),
            ):
                assert problem(reply) == (401, "api_key_required")
            token = ok(api.post("/v1/sessions", {"external_id": "7"}, **KEY), 201)["token"]
            ok(api.post(f"{table.path}/players", token=token), 201)
        assert guest.me()["id"] == guest.id


def test_where_it_is_private_somebody_who_has_not_signed_in_is_no_member():
    with App(**own(free_text=False)) as app:
        ada, api = Person(app.url, "Rude"), Api(app.url)
        table = ada.host(listed=True, name="Rude")
        assert (
            "Rude"
            not in ada.get(table.path).text + api.create(name="Rude").api.get("/v1/games").text
        )
        for reply in (
            api.get(table.path),
            api.get(ada.path),
            api.get("/v1/leaderboards/junior"),
            api.post(f"{table.path}/players", {"name": "X"}),
            api.post("/v1/matches", {"ruleset": "junior", "table_size": 2, "name": "X"}),
        ):
            assert problem(reply) == (403, "members_only")
        assert ok(api.get("/v1/games"))["items"] == []
        assert [each["id"] for each in ok(Person(app.url).get("/v1/games"))["items"]] == [table.id]


def test_the_site_is_for_anybody_to_read(tmp_path):
    (logo := tmp_path / "logo.svg").write_text(SVG)
    site = {"title": "Oakfield", "color": "#14532d", "footer": "Room 4"}
    sign_in = {"issuer": "https://id.example", "audience": "games"}
    entry = own(
        site=site | {"logo": str(logo)}, guests=False, sign_in=sign_in | {"require": {"hd": "x"}}
    )
    with App(**entry) as app, App() as plain:
        shown = ok((api := Api(app.url)).get("/v1/site"))
        assert shown == site | {
            "logo": "/v1/site/logo",
            "guests": False,
            "free_text": True,
            "rulesets": ["disney", "junior", "harbour"],
            "sign_in": sign_in | {"response_type": "code"},
        }
        picture = api.get(shown["logo"])
        assert (picture.text, picture.headers["Content-Type"]) == (SVG, "image/svg+xml")
        assert picture.headers["Content-Security-Policy"] == "default-src 'none'"
        assert ok(Api(plain.url).get("/v1/site")) == {
            "title": "Pass Go",
            "guests": True,
            "free_text": True,
            "rulesets": ["disney", "junior", "harbour"],
        }
        assert problem(Api(plain.url).get("/v1/site/logo"))[0] == 404


@pytest.mark.parametrize(
    ("entries", "says"),
    [
        ([{}, {}], "only one entry"),
        ([APPS[0] | {"guests": False}], "only for the server's own app"),
        ([APPS[0] | {"site": {"title": "X"}}], "only for the server's own app"),
        ([{"site": {"color": "green"}}], "color must be like"),
        ([{"site": {"title": " "}}], "title must be"),
        ([{"site": {"footer": "x" * 301}}], "footer must be"),
        ([{"site": {"colour": "#fff"}}], "site .with title, logo, color, footer"),
        ([{"site": {"logo": "nowhere.png"}}], "logo cannot be read .No such file"),
        ([{"site": {"logo": __file__}}], "logo is not a PNG"),
        ([{"site": {"logo": "/dev/zero"}}], "logo is over 256 KiB"),
        (
            [{"sign_in": {"issuer": "https://a.example", "audience": "a", "require": {"hd": ""}}}],
            "empty",
        ),
        (
            [{"sign_in": {"issuer": "https://a.example", "audience": "a", "require": {"hd": []}}}],
            "require",
        ),
    ],
)
def test_a_bad_entry_stops_start_up_with_its_cause(entries, says):
    with pytest.raises(SettingError, match=says):
        Settings.read({"PASSGO_APPS": json.dumps(entries)})


def test_a_page_asks_google_for_the_token_itself_and_may_call_no_other_site():
    sign_in = {"issuer": "https://accounts.google.com", "audience": "games"}
    with App(PASSGO_APPS=json.dumps([{"sign_in": sign_in}])) as app:
        api = Api(app.url)
        assert ok(api.get("/v1/site"))["sign_in"]["response_type"] == "id_token"
        policy = api.get("/").headers["Content-Security-Policy"]
        assert "connect-src 'self' https://accounts.google.com;" in policy
