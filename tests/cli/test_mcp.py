"""`passgo mcp`, through the official SDK's client."""

import asyncio
import re

import pytest

from tests.support.client import Api
from tests.support.processes import PASSGO, clean_environment, free_port

pytestmark = pytest.mark.slow


def with_tools(url, use):
    from mcp import Client, StdioServerParameters

    command, *arguments = *PASSGO, "mcp", "--url", url
    program = StdioServerParameters(
        command=command, args=arguments, env=clean_environment(NO_PROXY="*")
    )

    async def run():
        async with Client(program) as client:

            async def call(tool, is_error=False, **fields):
                result = await client.call_tool(tool, fields)
                assert result.is_error == is_error, result.content
                return result.content[0].text

            await use(client, call)

    asyncio.run(run())


def test_a_whole_game_with_a_trade_is_played_from_the_replies_alone(redis_service):
    async def use(client, call):
        tools = {tool.name for tool in (await client.list_tools()).tools}
        assert tools == {"new_game", "join_game", "look", "play", "wait", "rules"}
        assert "new_game" in await call("look", is_error=True)
        said = [await call("new_game", name="Ada", preset="short", max_rounds=15)]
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
        assert not re.search("[A-Za-z0-9_-]{32}", "".join(said)), "no token is shown"

    with_tools(redis_service.url, use)


def first_move(reply):
    choices = re.split("You can say:\n|What Ada can do:\n", reply)[1]
    return re.sub(r"SPACE \((\d+).*", r"\1", choices.splitlines()[0].rpartition(": ")[2])


def test_it_joins_a_persons_game_and_waits_for_them(redis_service):
    table = Api(redis_service.url).create("junior", 1, start=False, table_size=2)

    async def use(client, call):
        assert "join code" in await call("join_game", is_error=True, game_id=table.id)
        link = f"{redis_service.url}/games/{table.id}"
        await call("join_game", game_id=link, join_code=table.created["join_code"], name="Ada")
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
