import pytest

from tests.support.application import App
from tests.support.client import Api, faults, ok, until_game


def texts(events):
    return [event["text"] for event in events]


@pytest.mark.server
def test_a_game_is_told_in_its_language_and_a_reader_may_choose_another(api):
    table = api.create("harbour", options={"language": "DE-at"}, setup={"dice": [4, 6]})
    assert table.game()["options"]["language"] == "de"
    rolled = table.post("p1", "roll", headers={"Accept-Language": "fr"})
    assert rolled.headers["Content-Language"] == "de"
    assert "Arrestzelle" in texts(rolled.json()["events"])[1]
    for asked, language, jail in (
        ("es-MX", "es", "Calabozo"),
        ("FR", "fr", "Cachot"),
        ("tlh", "de", "Arrestzelle"),
        ("<b>", "de", "Arrestzelle"),
    ):
        page = api.get(f"{table.path}/events", language=asked)
        assert page.headers["Content-Language"] == language
        assert jail in texts(page.json()["items"])[-1]
        with table.stream(language=asked) as stream:
            assert until_game(stream, 2) == page.json()["items"]


@pytest.mark.parametrize(
    "path", ["", "/players", "/players/p1", "/events", "/actions", "/actions/1", "/record"]
)
def test_every_route_of_a_game_takes_a_language_and_says_which_it_used(any_api, path):
    table = any_api.create(options={"language": "fr"})
    table.act("p1", "resign")
    replies = [any_api.get(table.path + path, **query) for query in ({}, {"language": "es"})]
    said = [(reply.status_code, reply.headers["Content-Language"]) for reply in replies]
    assert said == [(200, "fr"), (200, "es")]


def test_labels_and_refusals_are_in_the_readers_language(any_api):
    table = any_api.create(options={"language": "es"}, setup={})
    said = {
        language: (
            table.game(language=language)["players"][0]["legal_actions"][0]["label"],
            table.post("p2", "roll", language=language).json()["detail"],
            any_api.post(f"{table.path}/start", token=table.host, language=language).json()[
                "detail"
            ],
        )
        for language in ("", "es", "en", "de")
    }
    assert said[""] == said["es"]
    assert said["en"] == (
        "Roll the dice",
        "It is not your move. The game is waiting for Player 1 to roll.",
        "This game has already started.",
    )
    assert len({*said["es"], *said["en"], *said["de"]}) == 9


def test_a_games_language_must_be_one_that_is_spoken(any_api):
    body = {"ruleset": "junior", "options": {"language": "xx"}}
    assert faults(any_api.post("/v1/games", body)) == {
        "options.language": "Must be one of de, en, es, fr."
    }


def test_an_operator_adds_a_language_and_rewords_ours(tmp_path):
    for language, text in ("pt", "Lançar os dados"), ("en", "Throw!"):
        (tmp_path / f"{language}.po").write_text(f'msgid "Roll the dice"\nmsgstr "{text}"\n')
    with App(PASSGO_LOCALES=str(tmp_path)) as server:
        table = Api(server.url).create(options={"language": "pt"}, setup={})
        labels = [
            ok(table.api.get(f"{table.path}/players/p1", **query))["legal_actions"][0]["label"]
            for query in ({}, {"language": "en"})
        ]
    assert labels == ["Lançar os dados", "Throw!"]


JAILED = {"id": "p1", "in_jail": True}


@pytest.mark.parametrize(
    ("setup", "actions", "told"),
    [
        ({"dice": [4, 6]}, "roll", "Player 1 moved to Jail, and is just visiting."),
        (
            {"dice": [5] * 6},
            "roll roll roll",
            "Player 1 was sent to Jail for rolling three doubles in a row.",
        ),
        (
            {"dice": [1, 2], "players": [JAILED | {"jail_turns": 2}]},
            "roll",
            "Player 1 missed a third time, and had to pay the $50 fine.",
        ),
        ({"players": [JAILED]}, "pay_fine", "Player 1 chose to pay the $50 fine."),
        (
            {"players": [JAILED | {"jail_cards": ["show_time"]}]},
            "use_jail_card",
            "Player 1 used a jail card.",
        ),
    ],
)
def test_the_log_says_why_somebody_is_at_the_jail_or_leaves_it(any_api, setup, actions, told):
    table = any_api.create(setup=setup)
    for action in actions.split():
        events = table.act("p1", action)["events"]
    assert told in texts(events)


def test_junior_tells_the_true_story_of_a_booth_that_was_too_dear(any_api):
    setup = {"dice": [1], "players": [{"id": "p1", "cash": 2, "position": 29}]}
    *_, paid, ended = texts(any_api.create("junior", setup=setup).act("p1", "roll")["events"])
    assert "needed $5" in paid
    assert paid.endswith("but had only $2: the bank took it, and nothing was put up.")
    assert ended.startswith("Player 1 has run out of money, so the game is over. Player 2 is the")
