"""`passgo mcp`, through the official SDK's client."""

import asyncio
import re
from functools import partial

import pytest

from service.cli.mcp_seats import Seat, Seats
from tests.support.client import Api, ok
from tests.support.processes import PASSGO, clean_environment, free_port

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    return tmp_path


def seat_in(reply):
    return re.search(r"^seat: (\S+)$", reply, re.MULTILINE)[1]


def with_tools(url, use):
    from mcp import Client, StdioServerParameters

    command, *arguments = *PASSGO, "mcp", "--url", url
    program = StdioServerParameters(
        command=command, args=arguments, env=clean_environment(NO_PROXY="*")
    )

    async def run():
        async with Client(program, read_timeout_seconds=120) as client:

            async def call(tool, is_error=False, **fields):
                result = await client.call_tool(tool, fields)
                assert result.is_error == is_error, result.content
                return result.content[0].text

            await use(client, call)

    asyncio.run(run())


def test_a_whole_game_with_a_trade_is_played_from_the_replies_alone(redis_service):
    async def use(client, call):
        tools = {tool.name for tool in (await client.list_tools()).tools}
        assert tools == {"new_game", "join_game", "look", "play", "wait", "rules", "say"}
        assert "new_game" in await call("look", is_error=True, seat="../../x")
        said = [await call("new_game", name="Ada", preset="short", max_rounds=15)]
        call = partial(call, seat=seat_in(said[0]))
        assert "Dealt deeds (3)" in await call("rules")
        assert "Did you mean roll?" in await call("play", is_error=True, text="rol")
        refusal = await call("play", is_error=True, text="resign; resign")
        assert "None of your moves was made." in refusal
        assert "Nothing new" in await call("wait")
        while "offered like this" not in said[-1]:
            said.append(await call("play", text=first_move(said[-1])))
        offer = re.search(r"like this: offer Pip \$\d+ (.*)", said[-1])[1]
        said.append(await call("play", text=f"offer Pip $700 {offer}"))
        assert re.search("Pip (accepted|turned down) Ada's offer", said[-1])
        while not re.search("won the game|share the win", said[-1]):
            said.append(await call("play", text=first_move(said[-1])))
        assert re.search(r"For sale: .* price \$\d+.* Its group: ", "".join(said))
        assert re.search(r"Net worth.*: Ada \$\d+, Pip \$\d+", said[-1])
        assert not re.search("(seat|host)_[A-Za-z0-9_-]{32}", "".join(said)), "no token is shown"

    with_tools(redis_service.url, use)


def first_move(reply):
    choices = re.split("You can say:\n|What \\w+ can do:\n", reply)[1]
    return re.sub(r"SPACE \((\d+).*", r"\1", choices.splitlines()[0].rpartition(": ")[2])


def test_it_joins_a_persons_game_and_waits_for_them(redis_service):
    table = Api(redis_service.url).create("junior", 1, start=False, table_size=2)

    async def use(client, call):
        assert "join code" in await call("join_game", is_error=True, game_id=table.id)
        link = f"{redis_service.url}/?game={table.id}#join={table.created['join_code']}"
        call = partial(call, seat=seat_in(await call("join_game", game_id=link, name="Ada")))
        while table.game()["attention"] == ["p2"]:
            await call("play", text=first_move(await call("look")))
        assert "Call wait" in await call("wait", seconds=0)
        waiting = asyncio.create_task(call("wait"))
        while table.game()["attention"] == ["p1"]:
            await asyncio.to_thread(table.play, 1)
        assert "Roll the die: roll" in await waiting

    with_tools(redis_service.url, use)


def test_a_server_that_is_away_is_named():
    async def use(client, call):
        assert "cannot be reached" in await call("new_game", is_error=True)

    with_tools(f"http://127.0.0.1:{free_port()}", use)


def test_two_games_at_once_outlast_a_restart(redis_service, data_folder):
    seats, last = [], {}

    async def begin(client, call):
        for _ in range(2):
            reply = await call("new_game", ruleset="junior", seed="7", max_rounds=6)
            seats.append(seat := seat_in(reply))
            last[seat] = await call("play", seat=seat, text=first_move(reply))
            assert re.search("^game_id: [0-9a-f]{32}$", reply, re.MULTILINE)
        assert last[seats[0]] == last[seats[1]], "the same seed gives the same dice"

    async def finish(client, call):
        assert await call("say", seat=seats[0], text="Hello") == "Model said: Hello"
        assert "Hello" in await call("look", seat=seats[0])
        assert "Hello" not in await call("look", seat=seats[1])
        assert "Model resigned" in await call("play", seat=seats[0], text="resign")
        reply = await call("look", seat=seats[1])
        while not re.search("won the game|share the win", reply):
            reply = await call("play", seat=seats[1], text=first_move(reply))
        assert "resigned" not in reply

    async def elsewhere(client, call):
        assert "That seat is at" in await call("look", is_error=True, seat=seats[0])

    with_tools(redis_service.url, begin)
    with_tools(redis_service.url, finish)
    with_tools(f"http://127.0.0.1:{free_port()}", elsewhere)
    files = [path for path in data_folder.rglob("*") if path.is_file()]
    assert [path.stat().st_mode & 0o777 for path in files] == [0o600] * 2


def test_a_wrong_argument_is_named_and_tools_that_only_read_say_so(redis_service, data_folder):
    async def use(client, call):
        assert "no argument board" in await call("new_game", is_error=True, board="junior")
        assert "ruleset" in await call("new_game", is_error=True, ruleset="")
        assert "junior" in await call("new_game", is_error=True, ruleset="juniour")
        assert "name" in await call("new_game", is_error=True, name="x" * 99)
        assert "seed" in await call("new_game", is_error=True, people=1, seed=7)
        assert "#join=" in await call("new_game", people=1)
        tools = (await client.list_tools()).tools
        assert {t.name for t in tools if t.annotations.read_only_hint} == {"look", "wait", "rules"}

    with_tools(redis_service.url, use)
    assert len(list(data_folder.rglob("*.json"))) == 1


def test_it_is_told_of_a_boards_own_house_rules_and_of_moves_that_a_card_stopped(redis_service):
    api = Api(redis_service.url)
    definition = {"base": "harbour", "name": "Fast", "options": {"speed_die": True}}
    board = ok(api.post("/v1/rulesets", definition), 201)["id"]
    setup = {"dice": [1, 6], "speed_dice": ["bus"], "players": [{"id": "p1", "lapped": True}]}
    table, seats = api.create(board, setup=setup), Seats(redis_service.url)
    seat = seats.new_handle()
    seats.keep(seat, Seat(redis_service.url, table.id, "p1", table.tokens["p1"]))

    async def use(client, call):
        assert "Speed die (True)" in await call("rules", seat=seat)
        await call("play", seat=seat, text="roll")
        stopped = await call("play", seat=seat, text="move_to 7; resign")
        assert "any after it were not made" in stopped

    with_tools(redis_service.url, use)
